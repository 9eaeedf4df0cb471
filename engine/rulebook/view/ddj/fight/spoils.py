"""Ending a fight, and the XP and loot that it then offers."""

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.errors import RulesError
from rulebook.systems.commands import Command
from rulebook.systems.ddj.fight import Spoils
from rulebook.systems.ddj.fight_commands import CloseSpoils, EndFight, HandOutXp
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.fight import panels, turn
from rulebook.view.ddj.things import loot
from rulebook.view.fields import Number
from rulebook.view.widgets import tokens
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.names import listed

_XP, _GETS_XP = "xp", "gets-xp-"


def _amount(xp: int) -> Number:
    return Number(
        _XP,
        "ddj.xp_each",
        str(xp),
        allowed=Range(1, XP.high),
        step=10,
        unit=common.XP_UNIT,
        remembered=False,
    )


def _gets_xp(call: Call[Table], spoils: Spoils, hero: str) -> bool:
    """Those who fought to the end, until the GM says otherwise."""
    return call.values.get(_GETS_XP + hero, "on" * (hero in spoils.heroes)) == "on"


def _settle(call: Call[Table], command: Command[Table], subject: str = "") -> None:
    """An earlier fight's offer may come up next, with its own amount and heroes."""
    call.do(command, subject)
    call.values = {n: text for n, text in call.values.items() if not n.startswith((_XP, _GETS_XP))}


def _to_xp(call: Call[Table], key: str, anchor: str = "#xp") -> Node:
    return h.a(".button", href=anchor)[call.words(key)]


def _end(call: Call[Table]) -> Node:
    before = call.table
    call.do(EndFight())
    panels.choose(call, "")
    no_offer = not call.table.fight.spoils and parts.buttons(_to_xp(call, "fight.to_xp"))
    ended = turn.effects_ended(call.words, before, call.table)
    return [h.p(".whose.line")[call.words("fight.over")], ended, no_offer]


def _hand_out(call: Call[Table]) -> Node:
    words, before = call.words, call.table
    spoils = before.fight.spoils
    if spoils is None or not spoils.xp:
        raise RulesError("wrong_moment")
    xp = call[_amount(spoils.xp)]
    heroes = tuple([c.id for c in before.characters if _gets_xp(call, spoils, c.id)])
    _settle(call, HandOutXp(heroes, xp), f"{words.signed(xp)} XP")
    table = call.table
    by_level: dict[int, list[str]] = {}
    for old, new in zip(before.characters, table.characters, strict=True):
        if new.ledger.level != old.ledger.level:
            by_level.setdefault(new.ledger.level.number, []).append(new.name)
    risen = [
        f"{words('ddj.level_gained', number=number)}: {listed(names)}."
        for number, names in by_level.items()
    ]
    return [
        h.p(".whose.line")[words("fight.xp_given", xp=xp)],
        bool(risen)
        and [
            parts.note(" ".join(risen)),
            parts.buttons(_to_xp(call, "fight.to_levels", "#rewards")),
        ],
    ]


def draw(call: Call[Table], spoils: Spoils) -> Node:
    words = call.words
    boxes = [
        h.label(".line")[
            tokens.of_hero(c),
            h.bdi(".name")[c.name],
            h.input(type="checkbox", name=_GETS_XP + c.id, checked=_gets_xp(call, spoils, c.id)),
        ]
        for c in call.table.characters
    ]
    unclaimed = call.table.fight.unclaimed
    earlier = sum(each.xp for each in unclaimed)
    to_come = "fight.earlier_spoils" if earlier else "fight.earlier_loot"
    give = parts.button(words("ddj.give_xp"), "award", "primary")
    copy = h.button(type="button", data_copy_text=spoils.loot)[words("fight.copy_loot")]
    is_owed = bool(spoils.xp and boxes)
    closing = "fight.without_xp" if is_owed else "fight.spoils_done"
    return h.div(".spoils")[
        is_owed
        and h.div(".plate")[
            h.div(".entry", data_enter="award")[call.show(_amount(spoils.xp)), give],
            h.div(".ticks", role="group", aria_label=words("table.for_whom"))[boxes],
        ],
        spoils.loot
        and h.div(".plate")[
            h.p(".heading", data_icon=Icon.LOOT)[words("fields.loot")],
            loot.draw(call, spoils.fight, spoils.loot),
        ],
        bool(unclaimed) and parts.note(words(to_come, xp=earlier)),
        parts.buttons(spoils.loot and copy, parts.button(words(closing), "settled")),
    ]


def _loot_of(call: Call[Table], fight: str) -> str:
    spoils = call.table.fight.spoils
    return spoils.loot if spoils and spoils.fight == fight else ""


ACTIONS: dict[str, Action[Table]] = {
    **loot.actions(_loot_of),
    "end": _end,
    "award": _hand_out,
    "settled": lambda call: _settle(call, CloseSpoils()),
}
