"""What the lists of encounters and of NPCs share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.prepared import Encounter, Npc
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.widgets.icons import Icon

_EXCERPT = 400  # characters: more than its lines hold


@dataclass(frozen=True)
class Shown:
    record_id: str = ""  # of the encounter or NPC that is open
    reached_from: str = ""  # the encounter that an open NPC leads back to


def show(call: Call[Table], record_id: str) -> None:
    call.set_state(replace(call.state(Shown), record_id=record_id))
    call.scroll_to = record_id


def opener(words: Words, record_id: str, face: Node, name: str, *lines: Node, shown: bool) -> Node:
    label = members.is_sample(record_id) and h.i(".sample")[words("table.sample")]
    below = [[" ", h.small[line]] for line in lines if line]
    button = h.button(
        ".line", name="action", value=f"show/{record_id}", aria_expanded=str(shown).lower()
    )
    return button[face, h.span(".name")[h.bdi[name or "?"], " ", label, below]]


def vitals(words: Words, npc: Npc) -> list[str]:
    has_any = npc.max_hp or npc.armour
    return [f"{npc.max_hp} HP", f"AP {npc.armour}"] if has_any else [words("pasting.no_fighter")]


def excerpt(notes: str) -> Node:
    """The first lines, for a screen wide enough to show them in a list."""
    return notes and h.span(".excerpt")[notes[:_EXCERPT]]


def back(call: Call[Table], to: str = "") -> Node:
    return parts.button(call.words("prepare.back"), f"show/{to}", "bare", data_icon=Icon.BACK)


def hand_over(
    call: Call[Table], encounters: Sequence[Encounter] = (), npcs: Sequence[Npc] = ()
) -> Node:
    """An encounter travels with the NPCs that it names."""
    named = [pack.id for encounter in encounters for pack in encounter.packs]
    chosen = {
        "bestiary": dict.fromkeys([*(npc.id for npc in npcs), *named]),
        "encounters": [encounter.id for encounter in encounters],
    }
    return h.div(".hand-over")[sending.records_button(call, chosen, "ddj/table/")]
