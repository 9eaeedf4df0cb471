"""A character's XP, and which rewards it has earned. `levelling` puts them on the sheet."""

from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Annotated, NamedTuple

from rulebook.bounds import AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems.commands import require
from rulebook.systems.ddj.levels import LEVELS, XP, Level, Reward, added_up, level_for
from rulebook.systems.tracking import Counters

LevelNumber = Annotated[int, Range(1, 999)]  # a saved sheet outlives a change to the levels
Points = Annotated[int, Range(-999_999, 999_999)]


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


class Passing(StrEnum):
    """What a change of XP does with one level's rewards. Only the first three touch the sheet."""

    GAINED = "gained"
    LOST = "lost"
    RESTORED = "restored"
    KEPT = "kept"  # they are on the sheet already
    LOST_BY_HAND = "lost_by_hand"  # they were not given here, so the GM takes them off
    RESTORED_BY_HAND = "restored_by_hand"


Levels = Annotated[tuple[LevelNumber, ...], AtMost(999, "items")]


@dataclass(frozen=True)
class Ledger:
    """The rewards of every level up to the current one are on the sheet, but for open picks."""

    xp: Annotated[int, XP] = 0
    highest_level: LevelNumber = 1
    picks: Annotated[tuple[Pick, ...], AtMost(999, "items")] = ()
    _: KW_ONLY
    points: Points = 0  # given by levels, less those taken back
    typed_in: Levels = ()  # first reached by typing XP: nothing was granted, nothing is to pick
    kept: Levels = ()  # lost with nothing taken back, so regaining them gives nothing
    untaken: Counters = ()  # what a lost level could not take back, by the sheet's field

    @property
    def level(self) -> Level:
        return level_for(self.xp)

    @property
    def reached(self) -> int:
        """No level up to this one is granted again."""
        return max(self.highest_level, self.level.number)

    def is_suspended(self, level: int) -> bool:
        return level > self.level.number and level not in self.kept

    def at(self, xp: int) -> "Ledger":
        """After an award or a loss. Ruling: a lost level takes back only what it gave here."""
        old, new = self.level.number, level_for(xp).number
        kept = {*self.kept, *(number for number in self.typed_in if number <= old)}
        return replace(
            self,
            xp=xp,
            highest_level=max(self.reached, new),
            kept=tuple(sorted(number for number in kept if number > new)),
        )

    def corrected(self, xp: int) -> "Ledger":
        """Ruling: levels that typed XP reaches for the first time count as on the sheet already.

        Typing a lower total withdraws those marks, so that a slip of the finger costs no reward.
        """
        after, old, new = self.at(xp), self.level.number, level_for(xp).number
        if new >= old or old not in self.typed_in:
            return replace(after, typed_in=(*self.typed_in, *range(self.reached + 1, new + 1)))
        top = max(new, *(n for n in range(self.reached + 1) if n not in self.typed_in))
        return replace(
            after,
            highest_level=top,
            typed_in=tuple(number for number in self.typed_in if number <= top),
            kept=tuple(number for number in after.kept if number <= top),
        )

    def passing(self, level: int, after: "Ledger") -> Passing:
        """Of a level that lies between this ledger's XP and that of `after`."""
        if after.xp < self.xp:
            return Passing.LOST_BY_HAND if level in self.typed_in else Passing.LOST
        if level in self.kept:
            return Passing.RESTORED_BY_HAND if level in self.typed_in else Passing.KEPT
        if level <= self.reached:
            return Passing.RESTORED
        return Passing.KEPT if level in after.typed_in else Passing.GAINED

    def picking(self, pick: Pick) -> "Ledger":
        if pick.place != (pick.level, pick.line):
            raise RulesError("unknown_choice")
        require(any((line.level, line.number) == pick.place for line in self.open_picks))
        others = [p for p in self.picks if (p.place or (p.level, p.line)) != pick.place]
        return replace(self, picks=tuple(sorted([*others, pick])))

    @property
    def unknown_picks(self) -> list[Pick]:
        """Rewards that their level no longer offers. They are kept until picked over."""
        return [pick for pick in self.picks if pick.place is None]

    def lines_of(self, level: Level) -> list[Line]:
        picked = {pick.place: pick.reward for pick in self.picks if pick.level == level.number}
        lines = []
        for index, options in enumerate(level.lines):
            kind = picked.get((level.number, index)) if len(options) > 1 else options[0].kind
            granted = next((option for option in options if option.kind == kind), None)
            lines.append(Line(level.number, index, options, granted))
        return lines

    @property
    def lines(self) -> list[Line]:
        """Those of the levels that are held."""
        return [line for level in LEVELS[: self.level.number] for line in self.lines_of(level)]

    @property
    def open_picks(self) -> list[Line]:
        return [ln for ln in self.lines if ln.granted is None and ln.level not in self.typed_in]

    @property
    def made_picks(self) -> list[Line]:
        held = (line for line in self.lines if line.level not in self.typed_in)
        return [line for line in held if line.granted and len(line.options) > 1]

    def totals(self) -> list[Reward]:
        return added_up(line.granted for line in self.lines if line.granted)
