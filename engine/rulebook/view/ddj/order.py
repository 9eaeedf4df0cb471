"""The turn order, with the GM's controls for whichever row is open."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Place
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import sheet
from rulebook.view.table import sheet_fields

OPEN = "open"
_row = lru_cache(maxsize=512, typed=True)(
    Markup('<li id="{}-{}" aria-current="{}">{}{}</li>').format
)


def toggle_row(call: Call, fighter_id: str) -> None:
    call.values[OPEN] = "" if call.values.get(OPEN) == fighter_id else fighter_id


def _controls(call: Call, table: Table, fighter: Fighter, place: Place) -> Markup:
    words, path = call.words, f"edit/{fighter.id}"
    pressed = str(place.ambush).lower()
    return parts.rendered(
        h.div(".fields")[
            sheet_fields.show(call, sheet.CURRENT_HP, path, fighter.hp),
            sheet_fields.show(call, sheet.AP, path, fighter.armour),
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
    )


@lru_cache(maxsize=512)  # a tap changes one or two rows of many
def _summary(words: Words, fighter: Fighter, place: Place, tied: bool, opened: bool) -> Markup:
    tags = {"ambush": place.ambush, "tied": tied, "down": fighter.hp == 0}
    content = parts.rendered(
        h.b(".initiative")[place.initiative or "–"],
        " ",
        h.span[
            fighter.name, " ", h.small[", ".join(words(f"ddj.tag_{t}") for t in tags if tags[t])]
        ],
        " ",
        h.span(".numbers")[f"{fighter.hp}/{fighter.max_hp} HP ", h.small[f"AP {fighter.armour}"]],
    )
    style = "" if fighter.hp else "down"
    return parts.button(content, f"open/{fighter.id}", style, aria_expanded=str(opened).lower())


def draw(call: Call, table: Table) -> Node:
    words, fight, opened = call.words, table.fight, call.values.get(OPEN, "")
    tied = fight.tied
    rows = (
        _row(
            call.uid,
            fighter.id,
            str(fighter.id == fight.current).lower(),
            _summary(words, fighter, place, place.id in tied, place.id == opened),
            _controls(call, table, fighter, place) if place.id == opened else "",
        )
        for place, fighter in zip(fight.order, table.combatants, strict=True)
    )
    return [
        h.input(type="hidden", name=OPEN, value=opened),
        h.ol(".order", aria_label=words("ddj.order"))[Markup().join(rows)],
    ]
