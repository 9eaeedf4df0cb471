"""The 3d6 game."""

from rulebook.systems.three_d6.checks import (
    DIFFICULTIES,
    check_chance,
    opposed_chances,
    opposed_outcome,
    roll_action,
    succeeds,
)
from rulebook.systems.three_d6.time import SCALE, attempts, convert

__all__ = [
    "DIFFICULTIES",
    "SCALE",
    "attempts",
    "check_chance",
    "convert",
    "opposed_chances",
    "opposed_outcome",
    "roll_action",
    "succeeds",
]
