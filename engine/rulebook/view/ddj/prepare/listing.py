"""What the lists of encounters and of NPCs share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.prepared import Encounter, Npc
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.ddj import sample
from rulebook.view.sharing import sending


@dataclass(frozen=True)
class Shown:
    record_id: str = ""  # of the encounter or NPC that is open
    reached_from: str = ""  # the encounter that an open NPC leads back to


def show(call: Call[Table], record_id: str) -> None:
    call.set_state(replace(call.state(Shown), record_id=record_id))
    call.scroll_to = record_id


def opener(words: Words, record_id: str, name: str, *lines: Node, shown: bool) -> Node:
    label = sample.is_one(record_id) and h.small(".sample")[words("table.sample")]
    button = h.button(name="action", value=f"show/{record_id}", aria_expanded=str(shown).lower())
    return button[h.bdi[name or "?"], " ", label, [[" ", h.small[line]] for line in lines if line]]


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
