"""Prepare: the lists of encounters and NPCs, and whichever of them is open."""

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.ddj.prepared import Encounter
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.adventure.pasting import is_open as is_pasting
from rulebook.view.call import Call
from rulebook.view.ddj import sample
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import encounters, listing, npcs, pasting
from rulebook.view.ddj.prepare.listing import Shown
from rulebook.view.game import Tool
from rulebook.view.sharing import sending


def _show(call: Call[Table], record_id: str) -> None:
    table, before = call.table, call.state(Shown).record_id
    is_detour = any(npc.id == record_id for npc in table.bestiary) and any(
        encounter.id == before for encounter in table.encounters
    )
    call.set_state(Shown(reached_from=before if is_detour else ""))
    listing.show(call, record_id)


def _begin(call: Call[Table], encounter_id: str, joining: int) -> None:
    starting.begin(call, encounter_id, joining)
    call.effects.go = "#fight"


def _opened(call: Call[Table], encounter: Encounter) -> Node:
    joining, again = call.table.is_fighting, encounter.id in call.table.fight.encounters
    start = starting.button(call.words, encounter, "primary", joining=joining, again=again)
    return h.div(".opened", id=f"{call.uid}-{encounter.id}")[
        h.div(".opened-head.line", data_show=call.scroll_to == encounter.id)[
            listing.back(call), start
        ],
        encounters.editor(call, encounter),
    ]


def _exchange(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    return parts.fold(
        words("prepare.exchange"),
        bool(table.encounters or table.bestiary)
        and [
            parts.note(words("prepare.send_all")),
            listing.hand_over(call, table.encounters, table.bestiary),
        ],
        parts.buttons(h.a(".button", href="#paste")[words("prepare.receive")]),
        uid=f"{call.uid}-exchange",
    )


def draw(call: Call[Table]) -> Node:
    if is_pasting(call):
        return [pasting.panel(call), parts.output(call)]
    table, shown = call.table, call.state(Shown).record_id
    encounter = roster.get(table.encounters, shown)
    lists = h.div(".shelves", data_opened=encounter is not None)[
        h.div(".shelf")[encounters.listed(call, shown)],
        _opened(call, encounter) if encounter else h.div[npcs.listed(call, shown)],
    ]
    is_open = encounter is not None or any(npc.id == shown for npc in table.bestiary)
    paste = parts.buttons(pasting.opener(call))
    return [parts.derived(paste, lists, not is_open and _exchange(call)), parts.output(call)]


TOOL: Tool[Table] = Tool(
    "ddj.prepare",
    draw,
    {
        **encounters.ACTIONS,
        **npcs.ACTIONS,
        **pasting.ACTIONS,
        **sending.sends(),
        "show": takes(_show, str),
        "begin": takes(_begin, str, int),
        "sample": sample.load_encounters,
    },
    at_table=True,
    ahead=True,
)
