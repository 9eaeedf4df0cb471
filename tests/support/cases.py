"""Inputs with their right answers."""

from pathlib import Path

CASES_FOLDER = Path(__file__).parents[1] / "cases"
