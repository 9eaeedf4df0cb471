"""A rest for everyone who is here. No rule says what it restores, so the GM does."""

from zlib import crc32

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems.ddj.character import HP
from rulebook.systems.ddj.health_commands import DropEffect, Heal
from rulebook.systems.ddj.item_commands import RefillUses
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action
from rulebook.view.call import Call
from rulebook.view.fields import Number, Switch
from rulebook.view.widgets import names

_FOLD = "rest"
_HEALS = Number("rest_hp", "things.rest_heals", "0", allowed=HP, remembered=False)
_FULLY = Switch("rest_fully", "things.rest_fully", remembered=False)
_STEP = "things.rest"


def _box(effect: str) -> str:
    """Effects of one name end together, whoever has them."""
    return f"rest-ends-{crc32(effect.casefold().encode(errors='replace'))}"


def _form(call: Call[Table]) -> Node:
    words, party = call.words, call.table.present
    effects = {_box(effect.name): effect.name for c in party for effect in c.effects}
    boxes = [
        h.label(".switch")[
            h.input(type="checkbox", name=box, checked=call.values.get(box) == "on"), h.bdi[name]
        ]
        for box, name in effects.items()
    ]
    refilled = dict.fromkeys(e.name for c in party for e in c.abilities if e.refills and e.used)
    ends = words("things.rest_ends")
    return h.div(data_enter="rest")[
        parts.fields(call, _HEALS, _FULLY),
        bool(boxes) and [parts.note(ends), h.div(".ticks", role="group", aria_label=ends)[boxes]],
        bool(refilled) and parts.note(words("things.rest_refills", names=names.listed(refilled))),
        parts.buttons(parts.button(words("things.take_rest"), "rest", "primary")),
    ]


def fold(call: Call[Table]) -> Node:
    return parts.lazy_fold(call, _FOLD, call.words(_STEP), lambda: _form(call))


def _rest(call: Call[Table]) -> Node:
    words, before = call.words, call.table
    fully, amount = call[_FULLY], call[_HEALS]
    for hero in before.present:
        if healing := max(0, hero.max_hp - hero.hp) if fully else amount:
            call.do(Heal((hero.id,), healing), what=_STEP)
        for effect in hero.effects:
            if call.values.get(_box(effect.name)) == "on":
                call.do(DropEffect(hero.id, effect.id), what=_STEP)
        call.do(RefillUses((hero.id,)), what=_STEP)
    if call.table == before:
        raise RulesError("rest_changes_nothing")
    # With the form emptied, a second tap is no second rest.
    call.values = {name: text for name, text in call.values.items() if not name.startswith(_FOLD)}
    health = " · ".join(f"{names.in_line(c.name)} {c.hp}/{c.max_hp}" for c in call.table.present)
    return [h.p(".headline")[words("things.rested")], h.p[health]]


ACTIONS: dict[str, Action[Table]] = {"rest": _rest}
