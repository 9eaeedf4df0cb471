"""The effects and counters of any 3d6 sheet."""

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.sheet_commands import AddEffect, CountDown, DropEffect, SetCounters
from rulebook.systems.three_d6.table import Table
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.widgets import effects
from rulebook.view.widgets.counters import Counters

COUNTERS: Counters[Table] = Counters(
    lambda table, owner: table.sheet(owner).counters,
    lambda table, owner, counters: table.apply(SetCounters(owner, counters)),
)


def _add_effect(call: Call[Table], owner: str) -> None:
    effect = effects.typed(call)
    call.change(call.table.apply(AddEffect(owner, effect)), "tracking.effect", effect.name)


def _count_down(call: Call[Table], owner: str, effect_id: str) -> None:
    name = roster.find(call.table.sheet(owner).effects, effect_id).name
    call.change(call.table.apply(CountDown(owner, effect_id)), "tracking.counted_down", name)


def _drop_effect(call: Call[Table], owner: str, effect_id: str) -> None:
    name = roster.find(call.table.sheet(owner).effects, effect_id).name
    call.change(call.table.apply(DropEffect(owner, effect_id)), "tracking.effect_dropped", name)


def draw(call: Call[Table], character: Character) -> Node:
    words = call.words
    return [
        h.p(".subtitle")[words("tracking.counters")],
        COUNTERS.draw(call, character.id),
        h.p(".subtitle")[words("tracking.effects")],
        effects.chips(words, character.id, character.effects),
        effects.form(call, character.id, "3d6.countdown"),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "add_effect": takes(_add_effect, str),
    "count_down": takes(_count_down, str, str),
    "drop_effect": takes(_drop_effect, str, str),
    **COUNTERS.actions,
}
