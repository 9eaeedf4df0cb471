"""A character's XP, and the rewards that it has earned.

Ruling: rewards are a record beside the sheet and never change it. Those of a lost level are
suspended, and return with the level exactly as they were picked.
"""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from rulebook.bounds import AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems.commands import require
from rulebook.systems.ddj.levels import LEVELS, XP, Level, Reward, added_up, level_for, xp_after

LevelNumber = Annotated[int, Range(1, 999)]  # a saved sheet outlives a change to the levels


@dataclass(frozen=True, order=True)
class Pick:
    level: LevelNumber
    line: int
    reward: Annotated[str, AtMost(60)]

    @property
    def place(self) -> tuple[int, int] | None:
        """The level and line that offer this reward today, if any still does."""
        lines = LEVELS[self.level - 1].lines if self.level <= len(LEVELS) else ()
        offering = [n for n, line in enumerate(lines) if self.reward in dict(line)]
        if not offering:
            return None
        return self.level, self.line if self.line in offering else offering[0]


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
    picks: Annotated[tuple[Pick, ...], AtMost(999, "items")] = ()

    @property
    def level(self) -> Level:
        return level_for(self.xp)

    def with_xp(self, xp: int) -> "Ledger":
        reached = max(self.highest_level, self.level.number, level_for(xp).number)
        return replace(self, xp=xp, highest_level=reached)

    def awarded(self, change: int) -> "Ledger":
        xp = xp_after(self.xp, change)
        XP.check(xp)
        return self.with_xp(xp)

    def picking(self, pick: Pick) -> "Ledger":
        if pick.place != (pick.level, pick.line):
            raise RulesError("unknown_choice")
        require(pick.level <= self.level.number)
        others = [p for p in self.picks if (p.place or (p.level, p.line)) != pick.place]
        return replace(self, picks=tuple(sorted([*others, pick])))

    @property
    def unknown_picks(self) -> list[Pick]:
        """Rewards that their level no longer offers. They are kept until picked over."""
        return [pick for pick in self.picks if pick.place is None]

    @property
    def lines(self) -> list[Line]:
        picked = {pick.place: pick.reward for pick in self.picks}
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
