"""Prepare: the lists of encounters and NPCs, and whichever of them is open."""

import htpy as h
from htpy import Node

from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import sample
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import encounters, listing, npcs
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


def draw(call: Call[Table]) -> Node:
    words, table, shown = call.words, call.table, call.state(Shown).record_id
    encounter = next((each for each in table.encounters if each.id == shown), None)
    npc = next((each for each in table.bestiary if each.id == shown), None)
    before = call.state(Shown).reached_from if npc else ""
    detail: Node = parts.note(words("prepare.hint"))
    if opened := encounter or npc:
        back = parts.button(words("prepare.back"), f"show/{before}", "quiet")
        start = encounter is not None and starting.button(
            words, encounter, "primary", joining=table.is_fighting
        )
        detail = h.div(".opened", id=f"{call.uid}-{opened.id}")[
            h.div(".opened-head", data_show=call.scroll_to == opened.id)[back, start],
            encounter is not None and encounters.editor(call, encounter),
            npc is not None and npcs.editor(call, npc),
        ]
    return [
        parts.derived(
            h.div(".shelves", data_opened=bool(opened))[
                h.div(".shelf")[
                    encounters.listed(call, shown),
                    npcs.listed(call, shown),
                    not opened
                    and bool(table.encounters or table.bestiary)
                    and [
                        parts.note(words("prepare.send_all")),
                        listing.hand_over(call, table.encounters, table.bestiary),
                    ],
                    h.a(".button.receive", href="#paste")[words("prepare.receive")],
                ],
                h.div(".detail")[detail],
            ]
        ),
        parts.output(call),
    ]


TOOL: Tool[Table] = Tool(
    "ddj.prepare",
    draw,
    {
        **encounters.ACTIONS,
        **npcs.ACTIONS,
        **sending.sends(),
        "show": takes(_show, str),
        "begin": takes(_begin, str, int),
        "sample": sample.load_encounters,
    },
    at_table=True,
    ahead=True,
)
