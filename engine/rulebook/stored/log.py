"""The roll log and the tools' remembered values. The page writes both; the engine reads them."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.bounds import AtMost, Range
from rulebook.stored.record import Record
from rulebook.systems.roster import Id

LOG_LENGTH = 1_000
VALUE = AtMost(500)
VALUES = AtMost(1_000, "items")


@dataclass(frozen=True)
class Entry:
    number: Annotated[int, Range(1, 10**12)]
    time: Annotated[int, Range(0, 8 * 10**15)]  # milliseconds since 1970
    tap: Id  # shared by the rolls of one tap
    undone: bool
    record: Record


@dataclass(frozen=True)
class Log:
    version: int
    rolls: Annotated[tuple[Entry, ...], AtMost(LOG_LENGTH, "items")] = ()

    def merged(self, other: "Log") -> "Log":
        taps = {entry.tap for entry in self.rolls}
        added = [entry for entry in other.rolls if entry.tap not in taps]
        rolls = sorted([*self.rolls, *added], key=lambda entry: entry.time)[-LOG_LENGTH:]
        first = min(rolls[0].number, 10**9) if rolls else 1  # leaves room to count on
        return replace(self, rolls=tuple(replace(e, number=n) for n, e in enumerate(rolls, first)))


@dataclass(frozen=True)
class Value:
    key: Annotated[str, VALUE]
    text: Annotated[str, VALUE]


@dataclass(frozen=True)
class Values:
    version: int
    values: Annotated[tuple[Value, ...], VALUES] = ()

    def merged(self, other: "Values") -> "Values":
        keys = {value.key for value in self.values}
        added = [value for value in other.values if value.key not in keys]
        return replace(self, values=(*added, *self.values)[-VALUES.limit :])
