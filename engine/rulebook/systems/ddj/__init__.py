"""The d20 game DDJ."""

from rulebook.systems.ddj.attack import Attack, DamageKind, Exchange, HouseRules, hits
from rulebook.systems.ddj.checks import check_chance, contest_chance, roll_check, succeeds
from rulebook.systems.ddj.levels import LEVELS, level_for

__all__ = [
    "LEVELS",
    "Attack",
    "DamageKind",
    "Exchange",
    "HouseRules",
    "check_chance",
    "contest_chance",
    "hits",
    "level_for",
    "roll_check",
    "succeeds",
]
