"""A character's XP, and the rewards that it has earned.

Ruling: rewards are a record beside the sheet and never change it. Those of a lost level are
suspended, and return with the level exactly as they were picked.
"""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from rulebook.bounds import Range
from rulebook.errors import RulesError
from rulebook.systems.ddj.levels import LEVELS, XP, Level, Reward, added_up, level_for, xp_after

LevelNumber = Annotated[int, Range(1, len(LEVELS))]


@dataclass(frozen=True, order=True)
class Pick:
    level: LevelNumber
    line: int
    reward: str

    def __post_init__(self) -> None:
        lines = dict(enumerate(LEVELS[self.level - 1].lines))
        if self.reward not in [option.kind for option in lines.get(self.line, ())]:
            raise RulesError("unknown_choice")


class Line(NamedTuple):
    level: int
    number: int  # within its level, from 0
    options: tuple[Reward, ...]
    granted: Reward | None  # None until the player picks
    suspended: bool


@dataclass(frozen=True)
class Ledger:
    xp: Annotated[int, XP] = 0
    highest_level: LevelNumber = 1
    picks: tuple[Pick, ...] = ()

    def __post_init__(self) -> None:
        if len({(pick.level, pick.line) for pick in self.picks}) < len(self.picks):
            raise RulesError("picked_twice")

    @property
    def level(self) -> Level:
        return level_for(self.xp)

    def with_xp(self, xp: int) -> "Ledger":
        reached = max(self.highest_level, self.level.number, level_for(xp).number)
        return replace(self, xp=xp, highest_level=reached)

    def awarded(self, change: int) -> "Ledger":
        return self.with_xp(xp_after(self.xp, change))

    def picking(self, pick: Pick) -> "Ledger":
        if pick.level > self.level.number:
            raise RulesError("wrong_moment")
        others = [p for p in self.picks if (p.level, p.line) != (pick.level, pick.line)]
        return replace(self, picks=tuple(sorted([*others, pick])))

    @property
    def lines(self) -> list[Line]:
        picked = {(pick.level, pick.line): pick.reward for pick in self.picks}
        current = self.level.number
        lines = []
        for level in LEVELS[: max(self.highest_level, current)]:
            for index, options in enumerate(level.lines):
                kind = picked.get((level.number, index)) if len(options) > 1 else options[0].kind
                granted = next((option for option in options if option.kind == kind), None)
                lines.append(Line(level.number, index, options, granted, level.number > current))
        return lines

    @property
    def open_picks(self) -> list[Line]:
        return [line for line in self.lines if line.granted is None and not line.suspended]

    def totals(self, *, suspended: bool = False) -> list[Reward]:
        lines = self.lines
        return added_up(ln.granted for ln in lines if ln.granted and ln.suspended == suspended)
