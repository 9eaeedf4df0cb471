"""Commands for a sheet's counters, in any game that has them."""

from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.tracking import Counter


def _with_counters(table: Any, owner: str, counters: tuple[Counter, ...]) -> Any:
    return table.updated(replace(table.sheet(owner), counters=counters))


class AddCounter(NamedTuple):
    owner: str
    counter: Counter

    def applied(self, table: Any, _: FaceSource) -> Any:
        counters = tracking.with_counter(table.sheet(self.owner).counters, self.counter)
        return _with_counters(table, self.owner, counters)


class Count(NamedTuple):
    """A counter stops at 0."""

    owner: str
    counter: str
    by: int

    def applied(self, table: Any, _: FaceSource) -> Any:
        counters = table.sheet(self.owner).counters
        value = max(0, roster.find(counters, self.counter).value + self.by)
        return _with_counters(
            table, self.owner, tracking.counter_set(counters, self.counter, value)
        )


class DropCounter(NamedTuple):
    owner: str
    counter: str

    def applied(self, table: Any, _: FaceSource) -> Any:
        counters = roster.removed(table.sheet(self.owner).counters, self.counter)
        return _with_counters(table, self.owner, counters)
