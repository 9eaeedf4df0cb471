"""The game clock: normal time, combat phases, and what counts down with them."""

import htpy as h
from htpy import Node

from rulebook.bounds import NAME, Range
from rulebook.systems import roster, tracking
from rulebook.systems.commands import Command
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.clock import Clock, LongAction, Moment
from rulebook.systems.three_d6.clock_commands import (
    Advance,
    MarkActed,
    RemoveLongAction,
    ResetClock,
    SetCombat,
    StartLongAction,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.game import Tool
from rulebook.view.three_d6 import clock_people
from rulebook.view.three_d6.common import duration, step_field
from rulebook.view.widgets import instruments

ACTION = Text("long_action", "3d6.long_action", longest=NAME, hint="3d6.long_hint", wide=True)
AMOUNT = Number("amount", "3d6.amount", "1", allowed=Range(1, 9_999))
STEP = step_field("step", "3d6.step", "twenty_minutes")


def _commit(call: Call[Table], command: Command[Table], subject: str = "") -> Node:
    before = call.table
    table = call.do(command, subject)
    words = call.words
    news = [words("3d6.finished", name=a.name) for a in table.clock.finished_since(before.clock)]
    for was, now in zip(before.sheets, table.sheets, strict=True):
        if was is not now:
            left = {effect.id for effect in now.effects}
            ended = (effect.name for effect in was.effects if effect.id not in left)
            news += (words("3d6.effect_over", name=now.name, effect=name) for name in ended)
    return [h.p(".unseen")[_reading(call, table.clock)], [h.p(".news")[line] for line in news]]


def advance(call: Call[Table], step: str) -> Node:
    seconds = time.seconds(1, step)
    return _commit(call, Advance(seconds), duration(call.words, seconds))


def set_combat(call: Call[Table], *, on: bool) -> Node:
    mode = call.words("3d6.combat" if on else "3d6.normal")
    return _commit(call, SetCombat(on), mode)


def tick(call: Call[Table], actor_id: str, acted: int) -> Node:
    actor = roster.find(call.table.actors, actor_id)
    return _commit(call, MarkActed(actor.id, bool(acted)), actor.name)


def start_action(call: Call[Table]) -> Node:
    with ACTION.at_fault():
        tracking.require_name(name := call[ACTION])
    seconds = time.seconds(call[AMOUNT], call[STEP])
    call.fill(ACTION.name, "")
    return _commit(call, StartLongAction(call.new_id(), name, seconds), name)


def drop_action(call: Call[Table], action_id: str) -> Node:
    action = roster.find(call.table.clock.long_actions, action_id)
    return _commit(call, RemoveLongAction(action.id), action.name)


def _reading(call: Call[Table], clock: Clock) -> str:
    if moment := clock.moment:
        return call.words("3d6.moment", **moment._asdict(), phases=time.PHASES_IN_ROUND)
    return call.words("3d6.elapsed", time=duration(call.words, clock.now))


def _steps(call: Call[Table]) -> Node:
    steps = [
        parts.button(f"+ {call.words(f'3d6.step_{step}')}", f"advance/{step}")
        for step in time.EXACT_STEPS
    ]
    return h.div(".time-steps")[steps]


def _phase(call: Call[Table], table: Table, moment: Moment) -> Node:
    phases = range(1, time.PHASES_IN_ROUND + 1)
    return h.div(".phase")[
        h.div(".minute", aria_hidden="true")[
            h.span[[h.i(class_=None if phase <= moment.phase else "ahead") for phase in phases]]
        ],
        parts.note(call.words("3d6.acted", acted=len(table.clock.acted), all=len(table.actors))),
    ]


def _long_action(call: Call[Table], clock: Clock, action: LongAction) -> Node:
    words, left = call.words, clock.time_left(action)
    state = words("3d6.time_left", time=duration(words, left)) if left else words("3d6.done")
    label = words("table.remove", name=action.name)
    return h.li[
        h.span[h.b[h.bdi[action.name]], " ", state],
        parts.button("×", f"drop/{action.id}", "quiet", aria_label=label),
    ]


def _more(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    can_reset = table.is_open(ResetClock())
    return instruments.popup(
        f"{call.uid}-more",
        words("3d6.more"),
        h.p(".subtitle")[words("3d6.new_long_action")],
        h.div(data_enter="start")[parts.fields(call, ACTION, AMOUNT, STEP)],
        parts.buttons(parts.button(words("3d6.start_action"), "start")),
        parts.buttons(
            h.button(type="button", data_opens="dice")[words("3d6.other_dice")],
            parts.button(words("3d6.reset"), "reset", "quiet", disabled=not can_reset),
        ),
    )


def draw(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    clock, moment = table.clock, table.clock.moment
    next_phase = parts.button(
        words("3d6.next_phase"), "advance/phase", "primary", data_key="n", aria_keyshortcuts="n"
    )
    return [
        h.div(".clock-face")[
            parts.derived(
                h.div(".chips.pairs")[
                    parts.button(
                        words("3d6.normal"), "normal", aria_pressed=str(not moment).lower()
                    ),
                    parts.button(
                        words("3d6.combat"), "combat", aria_pressed=str(bool(moment)).lower()
                    ),
                ],
                h.p(".headline")[_reading(call, clock)],
                moment and _phase(call, table, moment),
            )
        ],
        h.div(".board")[
            parts.derived(
                clock_people.rows(call),
                h.ul(".rows")[[_long_action(call, clock, action) for action in clock.long_actions]],
            )
        ],
        h.div(".desk")[
            instruments.result_slot(call, words("3d6.clock_hint")),
            parts.derived(not moment and _steps(call)),
            h.div(".buttons")[moment and next_phase, clock_people.adder(call), _more(call)],
        ],
    ]


TOOL: Tool[Table] = Tool(
    "3d6.clock",
    draw,
    {
        "advance": takes(advance, str),
        "tick": takes(tick, str, int),
        "start": start_action,
        "drop": takes(drop_action, str),
        "combat": lambda call: set_combat(call, on=True),
        "normal": lambda call: set_combat(call, on=False),
        "reset": lambda call: _commit(call, ResetClock()),
        **clock_people.ACTIONS,
    },
    at_table=True,
    ahead=True,
)
