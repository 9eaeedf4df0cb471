"""A check and a contest once rolled. They hold only faces; every verdict follows from them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Protocol, Self

from rulebook.dice import FaceSource, Roll, ScriptedFaces
from rulebook.errors import RulesError
from rulebook.systems.ddj import checks
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import MAIN_SIDES, Stat
from rulebook.systems.ddj.entries import Entry


class Checker(Protocol):
    """A character or an NPC."""

    def modifier(self, stat: Stat) -> int: ...


@dataclass(frozen=True)
class Check:
    """One die plus a modifier. Without a difficulty it has no verdict of its own."""

    preset: str  # a stat, a named check, or nothing
    who: str
    modifier: int
    difficulty: int | None
    sides: int
    face: int
    helped_by: str = field(default="", kw_only=True)  # the bonuses in its modifier, by name

    @classmethod
    def roll(
        cls,
        preset: str,
        who: str,
        modifier: int,
        source: FaceSource,
        difficulty: int | None = None,
        sides: int = MAIN_SIDES,
    ) -> Self:
        sides = checks.sides_for(preset, sides)
        (face,) = checks.roll_check(modifier, sides, source).faces
        return cls(preset, who, modifier, difficulty, sides, face)

    @property
    def rolled(self) -> Roll:
        return checks.roll_check(self.modifier, self.sides, ScriptedFaces([self.face]))

    @property
    def total(self) -> int:
        return self.face + self.modifier

    @property
    def succeeded(self) -> bool:
        return self.difficulty is not None and checks.succeeds(self.total, self.difficulty)

    @property
    def may_reroll(self) -> bool:
        return checks.may_reroll(self.rolled)

    def rerolled(self, source: FaceSource) -> Self:
        checks.require_rerollable(self.rolled)
        return replace(self, face=source(self.sides))


def added_by(who: Checker, stat: Stat) -> int:
    """Every check and both sides of a contest take their modifier from here."""
    return who.modifier(stat)


def bonuses(who: Checker, preset: str) -> list[Entry]:
    """The items and abilities that the GM has said add to this check."""
    return who.helping(preset) if isinstance(who, Character) else []


def modifier_for(who: Checker, preset: str) -> int:
    """What someone adds to a check, or to a contest that they start."""
    stat = checks.CONTESTS[preset][0] if preset in checks.CONTESTS else checks.STAT_OF.get(preset)
    if stat is None:
        raise RulesError("unknown_choice")
    return added_by(who, stat) + sum(entry.bonus for entry in bonuses(who, preset))


def modifier_against(who: Checker, contest: str) -> int:
    """What the target of a contest adds."""
    return added_by(who, checks.CONTESTS[contest][1])


class Contestant(StrEnum):
    OWN = "own"  # whoever started it
    OTHER = "other"


@dataclass(frozen=True)
class Contest:
    own: Check
    other: Check

    @classmethod
    def roll(
        cls,
        preset: str,
        own: tuple[str, int],
        other: tuple[str, int],
        source: FaceSource,
        other_source: FaceSource | None = None,
    ) -> Self:
        """Each side is a name and a modifier."""
        if preset not in checks.CONTESTS:
            raise RulesError("unknown_choice")
        return cls(
            Check.roll(preset, *own, source), Check.roll(preset, *other, other_source or source)
        )

    def of(self, contestant: Contestant) -> Check:
        return self.own if contestant is Contestant.OWN else self.other

    @property
    def won(self) -> bool:
        return checks.wins_contest(self.own.total, self.other.total)

    @property
    def gap(self) -> int:
        return abs(self.own.total - self.other.total)

    def rerolled(self, contestant: Contestant, source: FaceSource) -> Self:
        return replace(self, **{str(contestant): self.of(contestant).rerolled(source)})
