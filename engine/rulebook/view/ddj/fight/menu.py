"""The panel under “More”: what a fight or a turn needs only now and then."""

import htpy as h
from htpy import Attribute, Node

from rulebook.systems.ddj import projection
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight_commands import LetDownedAct
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, house
from rulebook.view.ddj.fight import starting, turn
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.ddj.players import chat
from rulebook.view.fields import Switch
from rulebook.view.widgets.icons import Icon

_DOWNED = Switch("downed", "fight.downed_act", remembered=False, action="downed")
_KEYS = {
    "A": "fight.key_attack",
    "N": "fight.key_next",
    "1–9": "fight.key_aim",
    "D": "ddj.dodge",
    "H": "fight.key_hp",
    "M": "fight.more",
    "R": "fight.key_reroll",
    "T": "fight.key_type",
    "X": "fight.close",
}


def save_downed(call: Call[Table]) -> None:
    call.do(LetDownedAct(call[_DOWNED]))


def notes(table: Table) -> Node:
    return [
        [h.p(".heading")[h.bdi[starting.title(each)]], h.p(".prose.jotted")[each.notes]]
        for each in table.encounters_met
        if each.notes
    ]


def _choices(call: Call[Table]) -> Node:
    words, fight = call.words, call.table.fight
    text = fight.round and chat.order_text(words, projection.scene(call.table))

    def opening(caption: str, panel: Panel, icon: Icon) -> Node:
        return parts.button(words(caption), f"panel/{panel}", data_icon=icon)

    def plain(caption: str, icon: Icon, **attributes: Attribute) -> Node:
        return h.button(type="button", data_icon=icon, **attributes)[words(caption)]

    return h.div(".choices")[
        turn.reroll_button(words, call.table),
        opening("fight.add", Panel.ADD, Icon.ADD),
        bool(fight.order)
        and [
            parts.button(words("ddj.end_fight"), "end", data_icon=Icon.DONE),
            opening("fight.type_initiative", Panel.INITIATIVE, Icon.D20),
        ],
        plain("fight.dice", Icon.DICE, data_opens="dice"),
        h.a(".button", href="../screen/", target="_blank", data_icon=Icon.SHOWN)[
            words("ddj.screen_title")
        ],
        bool(text) and plain("fight.copy_order", Icon.COPY, data_copy_text=text),
        plain("fight.keep_awake", Icon.MOON, data_keep_awake=True, aria_pressed="false"),
    ]


def panel(call: Call[Table], target: Fighter | None) -> Node:
    words, table = call.words, call.table
    fight = table.fight
    return [
        _choices(call),
        bool(fight.round) and turn.in_detail(call, target),
        notes(table),
        h.p(".heading")[words("fight.settings")],
        bool(fight.order) and common.saved_field(call, _DOWNED, "on" * fight.downed_act),
        house.table_switches(call),
        h.dl(".shortcuts", aria_label=words("fight.keys"))[
            [[h.dt[h.kbd[key]], h.dd[words(does)]] for key, does in _KEYS.items()]
        ],
    ]
