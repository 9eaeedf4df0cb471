"""The turn order, with the GM's controls for whichever row is open."""

from itertools import compress

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Place
from rulebook.systems.ddj.table import Table
from rulebook.view import parts, tabletop
from rulebook.view.call import Call
from rulebook.view.ddj import sheet

OPEN = "open"
_ROW = Markup(
    '<li id="{uid}-{id}" aria-current="{current}"><button name="action" value="open/{id}" '
    'aria-expanded="{open}" class="{state}"><b class="initiative">{initiative}</b> '
    '<span>{name} <small>{tags}</small></span> <span class="numbers">{hp}/{max_hp} HP '
    "<small>AP {armour}</small></span></button>{controls}</li>"
)


def toggle_row(call: Call, fighter_id: str) -> None:
    call.values[OPEN] = "" if call.values.get(OPEN) == fighter_id else fighter_id


def _controls(call: Call, table: Table, fighter: Fighter, place: Place) -> Markup:
    words, path = call.words, f"edit/{fighter.id}"
    pressed = str(place.ambush).lower()
    drawn = h.fragment[
        h.div(".fields")[
            tabletop.bound(call, sheet.CURRENT_HP, path, fighter.hp),
            tabletop.bound(call, sheet.AP, path, fighter.armour),
        ],
        h.div(".chips")[
            parts.button(words("ddj.in_ambush"), f"ambush/{fighter.id}", aria_pressed=pressed),
            bool(table.fight.round)
            and [
                parts.button(words("ddj.earlier"), f"earlier/{fighter.id}"),
                parts.button(words("ddj.later"), f"later/{fighter.id}"),
                parts.button(words("ddj.give_turn"), f"turn/{fighter.id}"),
            ],
            parts.button(words("ddj.leave_fight"), f"leave/{fighter.id}"),
        ],
    ]
    return Markup(drawn)


def draw(call: Call, table: Table) -> Node:
    words, fight, opened = call.words, table.fight, call.values.get(OPEN, "")
    tied = fight.tied
    tags = [words(f"ddj.tag_{tag}") for tag in ("ambush", "tied", "down")]
    rows = (
        _ROW.format(
            uid=call.uid,
            id=fighter.id,
            current=str(fighter.id == fight.current).lower(),
            open=str(fighter.id == opened).lower(),
            state="" if fighter.hp else "down",
            initiative=place.initiative or "–",
            name=fighter.name,
            tags=", ".join(compress(tags, (place.ambush, place.id in tied, fighter.hp == 0))),
            hp=fighter.hp,
            max_hp=fighter.max_hp,
            armour=fighter.armour,
            controls=_controls(call, table, fighter, place) if fighter.id == opened else "",
        )
        for place, fighter in zip(fight.order, table.combatants, strict=True)
    )
    return [
        h.input(type="hidden", name=OPEN, value=opened),
        h.ol(".order", aria_label=words("ddj.order"))[Markup().join(rows)],
    ]
