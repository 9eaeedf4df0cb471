"""What a roll leaves behind: data, from which either language draws the same card."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from rulebook.bounds import AtMost, Range
from rulebook.dice import Roll, replay
from rulebook.dice.limits import MAX_LENGTH

LABEL = AtMost(MAX_LENGTH)

Key = Annotated[str, LABEL]  # of a string, which this edition may not have: see `Words.stored`
Label = Annotated[str, LABEL]
Amount = Annotated[int, Range(-(10**MAX_LENGTH), 10**MAX_LENGTH)]

_replayed = lru_cache(maxsize=256)(replay)  # a throw is checked, copied and drawn within one tap


class Tone(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    TIE = "tie"
    PLAIN = "plain"

    @classmethod
    def of(cls, succeeded: bool) -> "Tone":
        return cls.SUCCESS if succeeded else cls.FAILURE


@dataclass(frozen=True)
class Throw:
    formula: str
    faces: tuple[int, ...]
    who: Label = ""
    role: Key = ""  # stands in where nobody is named
    mark: Key = ""
    counts_as: Amount | None = field(default=None, kw_only=True)  # where a rule changed the total
    called: Amount | None = field(default=None, kw_only=True)  # a total typed in place of faces

    def __post_init__(self) -> None:
        _replayed(self.formula, self.faces, self.called)

    @classmethod
    def of(
        cls,
        rolled: Roll,
        who: str = "",
        role: str = "",
        mark: str = "",
        *,
        counts_as: int | None = None,
    ) -> "Throw":
        formula = rolled.formula.text_with_target
        return cls(
            formula, rolled.faces, who, role, mark, counts_as=counts_as, called=rolled.called
        )

    @property
    def rolled(self) -> Roll:
        return _replayed(self.formula, self.faces, self.called)


@dataclass(frozen=True)
class Figure:
    """A named number: a difficulty, an AP, a margin, the damage dealt."""

    name: Key
    value: Amount

    @classmethod
    def margin(cls, total: int, difficulty: int, tone: Tone) -> tuple["Figure", ...]:
        return cls("ui.against", difficulty), cls(f"ui.{tone}_by", abs(total - difficulty))


@dataclass(frozen=True)
class OpenRoll:
    """A roll as players may know it: no difficulty or AP, and only a hero's dice."""

    title: Key
    about: Label
    heros_throw: Throw | None = None
    amount: Amount | None = None  # of damage or healing
    verdict: Key = ""
    tone: Tone = Tone.PLAIN
    note: Key = field(default="", kw_only=True)  # one that gives nothing away
    second_heros_throw: Throw | None = field(default=None, kw_only=True)

    def as_record(self) -> "Record":
        throws = tuple(filter(None, (self.heros_throw, self.second_heros_throw)))
        notes = (self.note,) if self.note else ()
        return Record(throws, self.title, self.about, self.verdict, self.tone, notes=notes)


UNTOLD = OpenRoll("table.untold", "")  # where even what was rolled, or for whom, is a secret


@dataclass(frozen=True)
class Record:
    """The verdict is kept, not recomputed, so a later ruling never rewrites a past roll."""

    throws: Annotated[tuple[Throw, ...], AtMost(2, "items")]
    title: Key = ""
    label: Label = ""
    verdict: Key = ""
    tone: Tone = Tone.PLAIN
    figures: Annotated[tuple[Figure, ...], AtMost(4, "items")] = ()
    notes: Annotated[tuple[Key, ...], AtMost(8, "items")] = ()
    # Its audience: UNTOLD for the GM alone, this much for the players, None if anyone may have all.
    for_players: OpenRoll | None = field(default=None, kw_only=True)
    token: Label = field(default="", kw_only=True)  # the roller's colour and emblem, for the log

    @classmethod
    def of(cls, rolled: Roll) -> "Record":
        notes = () if rolled.formula.groups else ("ui.no_dice",)
        record = cls((Throw.of(rolled),), label=rolled.label, notes=notes)
        if rolled.formula.target is None:
            return record
        tone = Tone(str(rolled.verdict))
        _, margin = Figure.margin(rolled.total, rolled.formula.target, tone)
        return replace(record, verdict=f"ui.{tone}", tone=tone, figures=(margin,))
