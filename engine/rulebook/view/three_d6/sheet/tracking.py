"""The effects and counters of any 3d6 sheet."""

from collections.abc import Iterable
from functools import partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.sheet_commands import AddEffect, CountDown, DropEffect
from rulebook.systems.three_d6.table import Table
from rulebook.systems.tracking import Beat, Effect
from rulebook.view import parts
from rulebook.view.actions import Action
from rulebook.view.call import Call
from rulebook.view.fields import Choice
from rulebook.view.widgets import counters, effects


def _beat(table: Table) -> Choice:
    options = {beat.value: f"fields.{beat}" for beat in Beat}
    default = table.clock.beat
    return Choice("beat", "fields.beat", default, options=options, remembered=False, wide=True)


def _adding(call: Call[Table], owners: tuple[str, ...], effect: Effect) -> AddEffect:
    return AddEffect(owners[0], effect, Beat(call[_beat(call.table)]))


def _tag(words: Words, effect: Effect) -> Markup:
    is_timed = effect.beat not in (None, Beat.HAND) and effect.countdown
    left = words(f"3d6.count_{effect.beat}", count=effect.countdown or 0) if is_timed else ""
    return effects.tag(effect, left)


def tags(words: Words, lasting: Iterable[Effect]) -> Markup:
    return Markup(" ").join(_tag(words, effect) for effect in lasting)


def draw(call: Call[Table], character: Character) -> Node:
    words = call.words
    return [
        h.div(".plate")[
            h.p(".subtitle")[words("tracking.counters")],
            counters.draw(call, character.id, character.counters),
        ],
        h.div(".plate")[
            h.p(".subtitle")[words("tracking.effects")],
            effects.chips(words, character.id, character.effects, partial(_tag, words)),
            h.div(".unfolding")[
                effects.form(call, character.id, "3d6.countdown", _beat(call.table))
            ],
        ],
        parts.note(words("3d6.about_beat")),
    ]


ACTIONS: dict[str, Action[Table]] = {
    **effects.Actions(Table.sheet, _adding, CountDown, DropEffect).by_verb,
    **counters.ACTIONS,
}
