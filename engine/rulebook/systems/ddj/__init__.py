"""The d20 game DDJ."""

from importlib import import_module
from typing import TYPE_CHECKING

from rulebook.systems.ddj.attack import Attack, DamageKind, Exchange, HouseRules, hits
from rulebook.systems.ddj.checks import check_chance, contest_chance, roll_check, succeeds
from rulebook.systems.ddj.levels import LEVELS, level_for

if TYPE_CHECKING:
    from rulebook.systems.ddj.forecasting import forecast
    from rulebook.systems.ddj.profile import Profile
else:

    def __getattr__(name: str) -> object:
        """Most pages never forecast, so they don't import it."""
        if name not in ("Profile", "forecast"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.forecasting"), name)


__all__ = [
    "LEVELS",
    "Attack",
    "DamageKind",
    "Exchange",
    "HouseRules",
    "Profile",
    "check_chance",
    "contest_chance",
    "forecast",
    "hits",
    "level_for",
    "roll_check",
    "succeeds",
]
