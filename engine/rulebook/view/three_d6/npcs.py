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
from rulebook.view.widgets import icons, tokens
from rulebook.view.widgets.icons import Icon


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
        editor.draw(call, npc, tokens.of_npc(npc.name, is_enemy=False)),
        parts.fold(call.words("3d6.tracked", name=npc.name), tracking.draw(call, npc)),
        editor.notes(call, npc),
        parts.buttons(parts.button(call.words("3d6.copy_npc"), f"copy/{npc.id}")),
        members.remove_button(call, npc),
    ]


def _entry(call: Call[Table], npc: Character) -> Node:
    is_open, traits = npc.id == call.state(Unfolded).who, (*npc.attributes, *npc.skills)
    numbers = " · ".join(f"{trait.name} {call.words.number(trait.value)}" for trait in traits)
    return h.li[
        h.button(
            ".line", name="action", value=f"open/{npc.id}", aria_expanded=str(is_open).lower()
        )[
            tokens.of_npc(npc.name, is_enemy=False),
            h.span(".name")[h.bdi[npc.name or "?"], " ", h.small[numbers]],
            icons.drawn(Icon.DONE if is_open else Icon.EDIT),
        ],
        is_open and _sheet(call, npc),
    ]


def draw(call: Call[Table]) -> Node:
    words, entries = call.words, [_entry(call, npc) for npc in call.table.npcs]
    return [
        parts.derived(h.ul(".lines")[entries] if entries else parts.note(words("3d6.about_npcs"))),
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
