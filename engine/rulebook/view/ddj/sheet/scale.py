"""Something for a GM to go by when setting numbers. The rules give none, so these are samples."""

from itertools import groupby

import htpy as h
from htpy import Node

from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.ddj import sample


def _span(numbers: list[int]) -> str:
    return f"{min(numbers)}\N{EN DASH}{max(numbers)}"


def draw(call: Call[Table]) -> Node:
    words, party = call.words, sample.party(call)
    weapons = {(weapon.dice, weapon.name) for each in party for weapon in each.weapons}
    by_dice = groupby(sorted(weapons, key=lambda pair: (len(pair[0]), pair)), lambda pair: pair[0])
    steps = [
        h.span[h.b(".numeral")[dice], " ", ", ".join(name for _, name in alike)]
        for dice, alike in by_dice
    ]
    armour, hp = _span([c.armour for c in party]), _span([c.max_hp for c in party])
    return h.div(".callout.samples")[
        h.p[h.strong[words("sheet.scale")]],
        h.p(".evenly")[[[step, " "] for step in steps]],
        h.p[words("sheet.scale_note", armour=armour, hp=hp)],
    ]
