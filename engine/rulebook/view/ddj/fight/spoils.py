"""Ending a fight, and the XP and loot that it then offers."""

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.systems.commands import require
from rulebook.systems.ddj.fight import Spoils
from rulebook.systems.ddj.fight_commands import CloseSpoils, EndFight, HandOutXp
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.fight import panels, turn
from rulebook.view.fields import Number
from rulebook.view.widgets.names import listed


def _amount(xp: int) -> Number:
    return Number(
        "xp",
        "ddj.xp_each",
        str(xp),
        allowed=Range(1, XP.high),
        step=10,
        unit=common.XP_UNIT,
        remembered=False,
    )


def _to_xp(call: Call[Table], key: str) -> Node:
    return h.a(".button", href="#xp")[call.words(key)]


def _end(call: Call[Table]) -> Node:
    before = call.table
    call.change(before.apply(EndFight()), "ddj.fight_ended")
    panels.choose(call, "")
    no_offer = not call.table.fight.spoils and parts.buttons(_to_xp(call, "fight.to_xp"))
    ended = turn.effects_ended(call.words, before, call.table)
    return [h.p(".whose")[call.words("fight.over")], ended, no_offer]


def _hand_out(call: Call[Table]) -> Node:
    words, before = call.words, call.table
    offered = before.fight.spoils.xp if before.fight.spoils else 0
    require(offered)
    xp = call[_amount(offered)]
    table = before.apply(HandOutXp(xp))
    call.change(table, "ddj.xp_changed", f"{words.signed(xp)} XP")
    by_level: dict[int, list[str]] = {}
    for old, new in zip(before.characters, table.characters, strict=True):
        if new.ledger.level != old.ledger.level:
            by_level.setdefault(new.ledger.level.number, []).append(new.name)
    risen = [
        f"{words('ddj.level_gained', number=number)}: {listed(names)}."
        for number, names in by_level.items()
    ]
    return [
        h.p(".whose")[words("fight.xp_given", xp=xp)],
        bool(risen) and [h.p[" ".join(risen)], parts.buttons(_to_xp(call, "fight.to_levels"))],
    ]


def draw(call: Call[Table], spoils: Spoils) -> Node:
    words = call.words
    names = listed(c.name for c in call.table.characters if c.id in spoils.heroes)
    earlier = sum(each.xp for each in call.table.fight.unclaimed)
    give = parts.button(words("ddj.give_xp"), "award", "primary")
    copy = h.button(type="button", data_copy_text=spoils.loot)[words("fight.copy_loot")]
    is_owed = bool(spoils.xp and names)
    closing = "fight.without_xp" if is_owed else "fight.spoils_done"
    return h.div(".spoils")[
        is_owed
        and [
            h.div(".entry", data_enter="award")[call.show(_amount(spoils.xp)), give],
            parts.note(names),
        ],
        spoils.loot and [h.p(".subtitle")[words("fields.loot")], h.p(".jotted")[spoils.loot]],
        bool(earlier) and parts.note(words("fight.earlier_spoils", xp=earlier)),
        parts.buttons(spoils.loot and copy, parts.button(words(closing), "settled")),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "end": _end,
    "award": _hand_out,
    "settled": lambda call: call.change(call.table.apply(CloseSpoils()), "fight.spoils"),
}
