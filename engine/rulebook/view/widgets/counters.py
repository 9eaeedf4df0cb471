"""Counters such as arrows and coins: a stepper each, and the form that adds one."""

from collections.abc import Callable
from typing import Generic, NamedTuple

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.stored.campaign import T
from rulebook.systems import roster, tracking
from rulebook.systems.tracking import Counter
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved

_NAME = Text(
    "counter", "tracking.counter", longest=NAME, hint="tracking.counter_hint", remembered=False
)
_VALUE = Number("value", "tracking.how_many", allowed=tracking.COUNT)


class Counters(NamedTuple, Generic[T]):
    """A game says how to read and write the counters of an owner, given by id."""

    read: Callable[[T, str], tuple[Counter, ...]]
    write: Callable[[T, str, tuple[Counter, ...]], T]

    @property
    def actions(self) -> dict[str, Action[T]]:
        return {
            "add_counter": takes(self._add, str),
            "count": takes(self._count, str, str, str),
            "drop_counter": takes(self._drop, str, str),
        }

    def draw(self, call: Call[T], owner: str, *, editing: bool = True) -> Node:
        """Without `editing`, none can be added or removed."""

        def row(counter: Counter) -> Node:
            label = call.words("table.remove", name=counter.name)
            drop = parts.button("✕", f"drop_counter/{owner}/{counter.id}", aria_label=label)
            return h.div(".counter", role="group", aria_label=counter.name)[
                h.bdi[counter.name],
                sheet_fields.show(call, self._saved(owner, counter)),
                editing and drop,
            ]

        action = f"add_counter/{owner}"
        return [
            h.div(".counters")[[row(counter) for counter in self.read(call.table, owner)]],
            editing
            and h.div(".entry", data_enter=action)[
                call.show(_NAME), parts.button(call.words("tracking.add"), action)
            ],
        ]

    def _saved(self, owner: str, counter: Counter) -> Saved[T]:
        def written(table: T, value: int) -> T:
            counters = tracking.counter_set(self.read(table, owner), counter.id, value)
            return self.write(table, owner, counters)

        return sheet_fields.on_table(f"count/{owner}/{counter.id}", _VALUE, counter.value, written)

    def _add(self, call: Call[T], owner: str) -> None:
        counter = Counter(call.new_id(), call[_NAME])
        counters = tracking.with_counter(self.read(call.table, owner), counter)
        call.change(self.write(call.table, owner, counters), "tracking.counter", counter.name)
        call.fill(_NAME.name, "")

    def _count(self, call: Call[T], owner: str, counter_id: str, _: str) -> Node:
        counter = roster.find(self.read(call.table, owner), counter_id)
        saved = [self._saved(owner, counter)]
        return sheet_fields.edit(call, saved, "tracking.counted", counter.name)

    def _drop(self, call: Call[T], owner: str, counter_id: str) -> None:
        counters = self.read(call.table, owner)
        name = roster.find(counters, counter_id).name
        table = self.write(call.table, owner, roster.without(counters, counter_id))
        call.change(table, "tracking.counter_dropped", name)
