"""What concerns the fight as a whole, and is needed seldom."""

import htpy as h
from htpy import Node

from rulebook.systems.ddj import projection
from rulebook.systems.ddj.fight_commands import LetDownedAct
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, house
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.ddj.players import chat
from rulebook.view.fields import Switch

_DOWNED = Switch("downed", "fight.downed_act", remembered=False, action="downed")
_KEYS = {
    "A": "fight.key_attack",
    "N": "fight.key_next",
    "1–9": "fight.key_aim",
    "D": "ddj.dodge",
    "H": "fight.key_hp",
    "M": "fight.key_more",
    "R": "fight.key_reroll",
    "T": "fight.key_type",
    "X": "fight.close",
}


def save_downed(call: Call[Table]) -> None:
    call.do(LetDownedAct(call[_DOWNED]))


def notes(table: Table) -> Node:
    return [
        [h.p(".subtitle")[h.bdi[starting.title(each)]], h.p(".note.jotted")[each.notes]]
        for each in table.encounters_met
        if each.notes
    ]


def panel(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    fight = table.fight
    text = fight.round and chat.order_text(words, projection.scene(table))
    return [
        parts.buttons(
            parts.button(words("fight.add"), f"panel/{Panel.ADD}"),
            bool(fight.order)
            and parts.button(words("fight.type_initiative"), f"panel/{Panel.INITIATIVE}"),
            bool(text) and h.button(type="button", data_copy_text=text)[words("fight.copy_order")],
            h.a(".button", href="../screen/", target="_blank")[words("ddj.screen_title")],
            h.button(type="button", data_opens="dice")[words("fight.dice")],
            h.button(type="button", data_keep_awake=True, aria_pressed="false")[
                words("fight.keep_awake")
            ],
            bool(fight.order) and parts.button(words("ddj.end_fight"), "end"),
        ),
        h.dl(".shortcuts", aria_label=words("fight.keys"))[
            [[h.dt[h.kbd[key]], h.dd[words(does)]] for key, does in _KEYS.items()]
        ],
        notes(table),
        bool(fight.order) and common.saved_field(call, _DOWNED, "on" * fight.downed_act),
        house.table_switches(call),
    ]
