"""The GM's own characters: made in a moment, and given a full sheet if they stay."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.npc_commands import AddNpc, RemoveNpc
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.party import members
from rulebook.view.three_d6 import common, quick_npc, unfolded
from rulebook.view.three_d6.sheet import editor, tracking
from rulebook.view.three_d6.unfolded import Unfolded


def add(call: Call[Table]) -> None:
    npc = quick_npc.typed(call)
    call.do(AddNpc(npc), npc.name)


def copy(call: Call[Table], npc_id: str) -> None:
    npc = roster.find(call.table.npcs, npc_id)
    name = common.next_name(npc.name, call.table.npcs)
    twin = replace(npc, id=call.new_id(), name=name, effects=())
    call.do(AddNpc(twin), name)


def remove(call: Call[Table], npc_id: str) -> Node:
    name = roster.find(call.table.npcs, npc_id).name
    call.do(RemoveNpc(npc_id), name)
    return parts.note(call.words("table.removed", name=name))


def _sheet(call: Call[Table], npc: Character) -> Node:
    return h.div(id=f"{call.uid}-{npc.id}")[
        editor.draw(call, npc),
        tracking.draw(call, npc),
        parts.buttons(parts.button(call.words("3d6.copy_npc"), f"copy/{npc.id}")),
        members.remove_button(call, npc),
    ]


def draw(call: Call[Table]) -> Node:
    words, npcs = call.words, call.table.npcs
    opened = next((npc for npc in npcs if npc.id == call.state(Unfolded).who), None)
    chips = [
        parts.button(npc.name or "?", f"open/{npc.id}", aria_pressed=str(npc is opened).lower())
        for npc in npcs
    ]
    return [
        parts.derived(
            h.div(".chips.pairs")[chips] if npcs else parts.note(words("3d6.about_npcs")),
            opened is not None and _sheet(call, opened),
        ),
        parts.output(call),
        parts.fold(words("3d6.new_npc"), quick_npc.form(call)),
    ]


TOOL = Tool(
    "3d6.npcs",
    draw,
    {
        quick_npc.VERB: add,
        "open": takes(unfolded.toggle, str),
        "copy": takes(copy, str),
        "remove": takes(remove, str),
        **editor.ACTIONS,
    },
    at_table=True,
    ahead=True,
)
