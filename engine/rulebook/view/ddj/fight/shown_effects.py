"""Which of an NPC's effects the players see: none, until the GM picks it."""

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.health_commands import ShowEffect
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call


def show(call: Call[Table], fighter_id: str, effect_id: str, shown: int) -> None:
    name = roster.find(call.table.fighter(fighter_id).effects, effect_id).name
    what = "" if shown else "players.effect_hidden"
    call.do(ShowEffect(fighter_id, effect_id, bool(shown)), name, what=what)


def buttons(words: Words, fighter: Fighter) -> Node:
    if isinstance(fighter, Character) or not fighter.effects:
        return None
    title = words("players.show_effects")
    toggles = [
        parts.button(
            effect.name,
            f"show_effect/{fighter.id}/{effect.id}/{int(not effect.shown)}",
            aria_pressed=str(effect.shown).lower(),
        )
        for effect in fighter.effects
    ]
    return [h.p(".subtitle")[title], h.div(".chips", role="group", aria_label=title)[toggles]]
