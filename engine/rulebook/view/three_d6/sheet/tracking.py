"""The effects and counters of any 3d6 sheet."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock_commands import SetBeat
from rulebook.systems.three_d6.sheet_commands import AddEffect, CountDown, DropEffect, SetCounters
from rulebook.systems.three_d6.table import Table
from rulebook.systems.tracking import Beat, Effect
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Choice
from rulebook.view.widgets import effects
from rulebook.view.widgets.counters import Counters

COUNTERS: Counters[Table] = Counters(
    lambda table, owner: table.sheet(owner).counters,
    lambda table, owner, counters: table.apply(SetCounters(owner, counters)),
)


def _beat(table: Table) -> Choice:
    options = {beat.value: f"fields.{beat}" for beat in Beat}
    default = table.clock.beat
    return Choice("beat", "fields.beat", default, options=options, remembered=False, wide=True)


def _add_effect(call: Call[Table], owner: str) -> None:
    table, beat = call.table, Beat(call[_beat(call.table)])
    effect = effects.typed(call)
    if effect.countdown:
        effect = replace(effect, beat=None if beat is Beat.HAND else beat)
        table = table.apply(SetBeat(beat))
    call.change(table.apply(AddEffect(owner, effect)), "tracking.effect", effect.name)


def _tag(words: Words, effect: Effect) -> Markup:
    is_timed = effect.beat not in (None, Beat.HAND) and effect.countdown
    left = words(f"3d6.count_{effect.beat}", count=effect.countdown or 0) if is_timed else ""
    return effects.tag(effect, left)


def tags(words: Words, lasting: Iterable[Effect]) -> Markup:
    return Markup(" ").join(_tag(words, effect) for effect in lasting)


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
        effects.chips(words, character.id, character.effects, partial(_tag, words)),
        effects.form(call, character.id, "3d6.countdown", _beat(call.table)),
        parts.note(words("3d6.about_beat")),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "add_effect": takes(_add_effect, str),
    "count_down": takes(_count_down, str, str),
    "drop_effect": takes(_drop_effect, str, str),
    **COUNTERS.actions,
}
