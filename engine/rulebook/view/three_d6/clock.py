"""The game clock: normal time, combat phases, and long actions that count down."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.bounds import NAME, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.clock import Clock, Extra, LongAction, Moment
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.game import Tool
from rulebook.view.table import tabletop
from rulebook.view.three_d6.common import duration, step_field

ACTION = Text("long_action", "3d6.long_action", longest=NAME, hint="3d6.long_hint", wide=True)
AMOUNT = Number("amount", "3d6.amount", "1", allowed=Range(1, 9_999))
STEP = step_field("step", "3d6.step", "twenty_minutes")
EXTRA = Text("extra", "3d6.extra", longest=NAME, wide=True)


def _set(call: Call, clock: Clock, what: str) -> Node:
    before = call.table.clock
    call.change(replace(call.table, clock=clock), what)
    finished = [a for a in before.long_actions if before.now < a.ends_at <= clock.now]
    return [
        h.p(".unseen")[_reading(call, clock)],
        [h.p(".card.success")[call.words("3d6.finished", name=a.name)] for a in finished],
    ]


def advance(call: Call, step: str) -> Node:
    return _set(call, call.table.clock.advanced(time.seconds(1, step)), "3d6.time_passed")


def tick(call: Call, actor_id: str) -> Node:
    table: Table = call.table
    return _set(call, table.clock.ticked(roster.find(table.actors, actor_id).id), "3d6.ticked")


def _name(call: Call, field: Text) -> str:
    if not (name := call[field]):
        raise RulesError("name_missing")
    call.values[field.name] = ""
    return name


def start_action(call: Call) -> Node:
    seconds = time.seconds(call[AMOUNT], call[STEP])
    clock = call.table.clock.starting(call.new_id(), _name(call, ACTION), seconds)
    return _set(call, clock, "3d6.action_started")


def drop_action(call: Call, action_id: str) -> Node:
    clock = call.table.clock
    actions = roster.without(clock.long_actions, action_id)
    return _set(call, replace(clock, long_actions=actions), "3d6.action_dropped")


def add_extra(call: Call) -> Node:
    clock = call.table.clock
    extras = (*clock.extras, Extra(call.new_id(), _name(call, EXTRA)))
    return _set(call, replace(clock, extras=extras), "3d6.extra_added")


def drop_extra(call: Call, extra_id: str) -> None:
    table: Table = call.table
    extra = roster.find(table.clock.extras, extra_id)
    call.change(table.without_character(extra.id), "3d6.extra_dropped")


def _reading(call: Call, clock: Clock) -> str:
    if moment := clock.moment:
        return call.words("3d6.moment", **moment._asdict(), phases=time.PHASES_IN_ROUND)
    return call.words("3d6.elapsed", time=duration(call.words, clock.now))


def _normal_time(call: Call) -> Node:
    steps = [
        parts.button(f"+ {call.words(f'3d6.step_{step}')}", f"advance/{step}")
        for step in time.EXACT_STEPS
    ]
    return h.div(".chips")[steps]


def _combat_time(call: Call, table: Table, moment: Moment) -> Node:
    words, clock = call.words, table.clock
    phases = range(1, time.PHASES_IN_ROUND + 1)
    actors = [
        parts.button(a.name, f"tick/{a.id}", "tick", aria_pressed=str(a.id in clock.acted).lower())
        for a in table.actors
    ]
    return [
        h.div(".minute", aria_hidden="true")[
            h.span[[h.i(class_=None if phase <= moment.phase else "ahead") for phase in phases]]
        ],
        parts.note(words("3d6.acted", acted=len(clock.acted), all=len(actors))),
        h.div(".chips")[actors],
        parts.buttons(
            parts.button(words("3d6.next_phase"), "advance/phase", "primary", data_once=True)
        ),
        parts.fold(
            words("3d6.extras"),
            h.div(data_enter="extra")[parts.fields(call, EXTRA)],
            parts.buttons(
                parts.button(words("3d6.add_extra"), "extra"),
                [
                    parts.button(words("table.remove", name=e.name), f"unextra/{e.id}", "quiet")
                    for e in clock.extras
                ],
            ),
        ),
    ]


def _long_action(call: Call, clock: Clock, action: LongAction) -> Node:
    words, left = call.words, clock.time_left(action)
    state = words("3d6.time_left", time=duration(words, left)) if left else words("3d6.done")
    label = words("table.remove", name=action.name)
    return h.li[
        h.span[h.b[action.name], " ", state],
        parts.button("×", f"drop/{action.id}", "quiet", aria_label=label),
    ]


def draw(call: Call) -> Node:
    words, table = call.words, call.table
    clock, moment = table.clock, table.clock.moment
    return [
        tabletop.enter_does_nothing(),
        h.div(".odds")[
            h.div(".chips")[
                parts.button(words("3d6.normal"), "normal", aria_pressed=str(not moment).lower()),
                parts.button(words("3d6.combat"), "combat", aria_pressed=str(bool(moment)).lower()),
            ],
            h.p(".headline")[_reading(call, clock)],
            h.div[_combat_time(call, table, moment) if moment else _normal_time(call)],
            h.ul(".rows")[[_long_action(call, clock, action) for action in clock.long_actions]],
        ],
        parts.output(call),
        parts.fold(
            words("3d6.new_long_action"),
            h.div(data_enter="start")[parts.fields(call, ACTION, AMOUNT, STEP)],
            parts.buttons(parts.button(words("3d6.start_action"), "start")),
        ),
        parts.buttons(
            parts.button(words("3d6.reset"), "reset", "quiet", disabled=not table.is_in_play),
            tabletop.undo_button(call),
        ),
    ]


TOOL = Tool(
    "3d6.clock",
    draw,
    {
        "undo": tabletop.undo,
        "advance": advance,
        "tick": tick,
        "start": start_action,
        "drop": drop_action,
        "extra": add_extra,
        "unextra": drop_extra,
        "combat": lambda call: _set(call, call.table.clock.in_combat(), "3d6.mode_changed"),
        "normal": lambda call: _set(call, call.table.clock.in_normal_time(), "3d6.mode_changed"),
        "reset": lambda call: _set(call, Clock(), "3d6.clock_reset"),
    },
    at_table=True,
)
