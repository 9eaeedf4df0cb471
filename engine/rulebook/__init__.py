"""The rules engine of the 3d6 game and DDJ."""

from rulebook.dice import odds, roll
from rulebook.errors import RulesError

__all__ = ["RulesError", "odds", "roll"]
