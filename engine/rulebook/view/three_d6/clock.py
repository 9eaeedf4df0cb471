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
from rulebook.view.widgets import icons, instruments
from rulebook.view.widgets.icons import Icon

ACTION = Text("long_action", "3d6.long_action", longest=NAME, hint="3d6.long_hint", wide=True)
AMOUNT = Number("amount", "3d6.amount", "1", allowed=Range(1, 9_999))
STEP = step_field("step", "3d6.step", "twenty_minutes")
_COMMON_STEPS = ("five_minutes", "twenty_minutes", "hour")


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
    return [
        h.p(".unseen")[_reading(call, table.clock)],
        bool(news) and h.p(".news")[" · ".join(news)],
    ]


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
    call.reset(ACTION)
    call.scroll_to = action_id = call.new_id()
    return _commit(call, StartLongAction(action_id, name, seconds), name)


def drop_action(call: Call[Table], action_id: str) -> Node:
    action = roster.find(call.table.clock.long_actions, action_id)
    return _commit(call, RemoveLongAction(action.id), action.name)


def _reading(call: Call[Table], clock: Clock) -> str:
    if moment := clock.moment:
        return call.words("3d6.moment", **moment._asdict(), phases=time.PHASES_IN_ROUND)
    return call.words("3d6.elapsed", time=duration(call.words, clock.now))


def _steps(call: Call[Table]) -> Node:
    def button(step: str) -> Node:
        return parts.button(f"+ {call.words(f'3d6.step_{step}')}", f"advance/{step}")

    others = instruments.popup(
        f"{call.uid}-steps",
        call.words("3d6.other_step"),
        h.p(".subtitle")[call.words("3d6.other_step_title")],
        h.div(".chips.pairs")[[button(s) for s in time.EXACT_STEPS if s not in _COMMON_STEPS]],
    )
    return h.div(".evenly")[map(button, _COMMON_STEPS), others]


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
    is_new = call.scroll_to == action.id
    return h.li(class_=["line", {"callout": not left}], id=f"clock-{action.id}", data_show=is_new)[
        icons.drawn(Icon.EFFECT if left else Icon.DONE),
        h.span(".name")[h.bdi[action.name], " ", h.small[state]],
        parts.button(icons.drawn(Icon.CLOSE), f"drop/{action.id}", "quiet", aria_label=label),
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
    mode = "normal" if moment else "combat"
    switch = parts.button(words(f"3d6.to_{mode}"), mode, id=f"{call.uid}-{mode}")
    soonest = sorted(clock.long_actions, key=clock.time_left)
    return [
        h.div(".clock-face")[
            parts.derived(
                h.div(".line")[h.p(".headline.name")[_reading(call, clock)], switch],
                moment and _phase(call, table, moment),
            )
        ],
        h.div(".board")[
            parts.derived(
                h.ul(".lines.under-way")[[_long_action(call, clock, each) for each in soonest]],
                clock_people.rows(call),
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
