"""The game clock: normal time, combat phases, and long actions that count down."""

import htpy as h
from htpy import Node

from rulebook.bounds import NAME, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.clock import Clock, Extra, LongAction, Moment
from rulebook.systems.three_d6.clock_commands import (
    AddExtra,
    Advance,
    RemoveExtra,
    RemoveLongAction,
    ResetClock,
    SetCombat,
    StartLongAction,
    ToggleActed,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.game import Tool
from rulebook.view.three_d6.common import duration, step_field

ACTION = Text("long_action", "3d6.long_action", longest=NAME, hint="3d6.long_hint", wide=True)
AMOUNT = Number("amount", "3d6.amount", "1", allowed=Range(1, 9_999))
STEP = step_field("step", "3d6.step", "twenty_minutes")
EXTRA = Text("extra", "3d6.extra", longest=NAME, wide=True)


def _commit(call: Call[Table], command: Command[Table], what: str, subject: str = "") -> Node:
    before = call.table
    table = before.apply(command)
    call.change(table, what, subject)
    finished = table.clock.finished_since(before.clock)
    return [
        h.p(".unseen")[_reading(call, table.clock)],
        [h.p(".card.success")[call.words("3d6.finished", name=a.name)] for a in finished],
    ]


def advance(call: Call[Table], step: str) -> Node:
    seconds = time.seconds(1, step)
    return _commit(call, Advance(seconds), "3d6.time_passed", duration(call.words, seconds))


def set_combat(call: Call[Table], *, on: bool) -> Node:
    mode = call.words("3d6.combat" if on else "3d6.normal")
    return _commit(call, SetCombat(on), "3d6.mode_changed", mode)


def tick(call: Call[Table], actor_id: str) -> Node:
    actor = roster.find(call.table.actors, actor_id)
    return _commit(call, ToggleActed(actor.id), "3d6.ticked", actor.name)


def _name(call: Call[Table], field: Text) -> str:
    with field.at_fault():
        if not (name := call[field]):
            raise RulesError("name_missing")
    call.fill(field.name, "")
    return name


def start_action(call: Call[Table]) -> Node:
    seconds, name = time.seconds(call[AMOUNT], call[STEP]), _name(call, ACTION)
    return _commit(call, StartLongAction(call.new_id(), name, seconds), "3d6.action_started", name)


def drop_action(call: Call[Table], action_id: str) -> Node:
    action = roster.find(call.table.clock.long_actions, action_id)
    return _commit(call, RemoveLongAction(action.id), "3d6.action_dropped", action.name)


def add_extra(call: Call[Table]) -> Node:
    extra = Extra(call.new_id(), _name(call, EXTRA))
    return _commit(call, AddExtra(extra), "3d6.extra_added", extra.name)


def drop_extra(call: Call[Table], extra_id: str) -> Node:
    extra = roster.find(call.table.clock.extras, extra_id)
    return _commit(call, RemoveExtra(extra.id), "3d6.extra_dropped", extra.name)


def _reading(call: Call[Table], clock: Clock) -> str:
    if moment := clock.moment:
        return call.words("3d6.moment", **moment._asdict(), phases=time.PHASES_IN_ROUND)
    return call.words("3d6.elapsed", time=duration(call.words, clock.now))


def _normal_time(call: Call[Table]) -> Node:
    steps = [
        parts.button(f"+ {call.words(f'3d6.step_{step}')}", f"advance/{step}")
        for step in time.EXACT_STEPS
    ]
    return h.div(".chips")[steps]


def _combat_time(call: Call[Table], table: Table, moment: Moment) -> Node:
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
        parts.buttons(parts.button(words("3d6.next_phase"), "advance/phase", "primary")),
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


def _long_action(call: Call[Table], clock: Clock, action: LongAction) -> Node:
    words, left = call.words, clock.time_left(action)
    state = words("3d6.time_left", time=duration(words, left)) if left else words("3d6.done")
    label = words("table.remove", name=action.name)
    return h.li[
        h.span[h.b[h.bdi[action.name]], " ", state],
        parts.button("×", f"drop/{action.id}", "quiet", aria_label=label),
    ]


def draw(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    clock, moment = table.clock, table.clock.moment
    can_reset = table.is_open(ResetClock())
    return [
        parts.derived(
            h.div(".chips")[
                parts.button(words("3d6.normal"), "normal", aria_pressed=str(not moment).lower()),
                parts.button(words("3d6.combat"), "combat", aria_pressed=str(bool(moment)).lower()),
            ],
            h.p(".headline")[_reading(call, clock)],
            h.div[_combat_time(call, table, moment) if moment else _normal_time(call)],
            h.ul(".rows")[[_long_action(call, clock, action) for action in clock.long_actions]],
        ),
        parts.output(call),
        parts.fold(
            words("3d6.new_long_action"),
            h.div(data_enter="start")[parts.fields(call, ACTION, AMOUNT, STEP)],
            parts.buttons(parts.button(words("3d6.start_action"), "start")),
        ),
        parts.buttons(parts.button(words("3d6.reset"), "reset", "quiet", disabled=not can_reset)),
    ]


TOOL: Tool[Table] = Tool(
    "3d6.clock",
    draw,
    {
        "advance": takes(advance, str),
        "tick": takes(tick, str),
        "start": start_action,
        "drop": takes(drop_action, str),
        "extra": add_extra,
        "unextra": takes(drop_extra, str),
        "combat": lambda call: set_combat(call, on=True),
        "normal": lambda call: set_combat(call, on=False),
        "reset": lambda call: _commit(call, ResetClock(), "3d6.clock_reset"),
    },
    at_table=True,
)
