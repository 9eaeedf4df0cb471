"""Counters such as arrows and coins: a stepper each, and the form that adds one."""

from collections.abc import Iterable
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.stored.campaign import T
from rulebook.systems import roster, tracking
from rulebook.systems.tracking import Counter
from rulebook.systems.tracking_commands import AddCounter, Count, DropCounter
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved

_NAME = Text(
    "counter", "tracking.counter", longest=NAME, hint="tracking.counter_hint", remembered=False
)
_VALUE = Number("value", "tracking.how_many", allowed=tracking.COUNT)


def _counters(call: Call[Any], owner: str) -> tuple[Counter, ...]:
    return tuple(call.table.sheet(owner).counters)


def _counter(call: Call[T], owner: str, counter_id: str) -> Counter:
    return roster.find(_counters(call, owner), counter_id)


def _saved(owner: str, counter: Counter) -> Saved:
    path = f"count/{owner}/{counter.id}"
    return saved_fields.total(path, _VALUE, counter.value, lambda by: Count(owner, counter.id, by))


def draw(call: Call[T], owner: str, counters: Iterable[Counter], *, editing: bool = True) -> Node:
    """Without `editing`, none can be added or removed."""

    def row(counter: Counter) -> Node:
        label = call.words("table.remove", name=counter.name)
        drop = parts.button("✕", f"drop_counter/{owner}/{counter.id}", aria_label=label)
        return h.div(".counter.line", role="group", aria_label=counter.name)[
            h.bdi[counter.name], saved_fields.show(call, _saved(owner, counter)), editing and drop
        ]

    action = f"add_counter/{owner}"
    return [
        h.div(".counters")[[row(counter) for counter in counters]],
        editing
        and h.div(".entry.unfolding", data_enter=action)[
            call.show(_NAME), parts.button(call.words("tracking.add"), action)
        ],
    ]


def _add(call: Call[T], owner: str) -> None:
    name = call[_NAME]
    own = tracking.id_from(name)
    is_second = roster.get(_counters(call, owner), own)
    call.do(AddCounter(owner, Counter(call.new_id() if is_second else own, name)), name)
    call.reset(_NAME)


def _count(call: Call[T], owner: str, counter_id: str, _: str) -> Node:
    counter = _counter(call, owner, counter_id)
    return saved_fields.edit(call, [_saved(owner, counter)], counter.name)


def _drop(call: Call[T], owner: str, counter_id: str) -> None:
    call.do(DropCounter(owner, counter_id), _counter(call, owner, counter_id).name)


ACTIONS: dict[str, Action[Any]] = {
    "add_counter": takes(_add, str),
    "count": takes(_count, str, str, str),
    "drop_counter": takes(_drop, str, str),
}
