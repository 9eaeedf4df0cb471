"""A player's potion or bomb for somebody else. The GM picks whom it reaches, and types nothing."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.sharing.live.seats import Undealt
from rulebook.systems import roster
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.entries import Does
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.cast import Cast
from rulebook.view.ddj.things import rolling
from rulebook.view.live import roles
from rulebook.view.widgets import amount_pad, instruments

_DOES = {title: does for does, title in rolling.TITLES.items()}


def _amount(roll: Undealt) -> int:
    return rolling.amount_of(roll.record.throws[0].rolled.total)


def _targets(table: Table, roll: Undealt) -> list[Fighter]:
    """The likeliest first. Its owner is there too, since the player can't take a slip back."""
    does = _DOES[roll.record.title]
    found = rolling.targets(table, roll.character, does)
    return sorted(found, key=lambda f: (f.id == roll.character, does is Does.HARMS and not f.hp))


def card(call: Call[Table], roll: Undealt) -> Node:
    if (record := roll.record).title not in _DOES:
        return None
    words, whose = call.words, f"{record.throws[0].who} · {record.label}"
    what = f"{words(record.title)} {words.number(_amount(roll))}"
    targets = [
        parts.button(each.name, f"live-deal/{roll.id}/{each.id}", "", f"{each.hp}/{each.max_hp}")
        for each in _targets(call.table, roll)
    ]
    return [
        h.p(".name")[h.small[h.bdi[whose]], h.b[what]],
        instruments.popup(
            f"live-deal-{roll.id}",
            f"{words('things.to_whom')}…",
            h.p(".subtitle")[h.bdi[whose], ": ", what],
            h.div(".chips")[targets],
            parts.buttons(
                parts.button(words("things.to_nobody"), f"live-undealt/{roll.id}", "bare")
            ),
        ),
    ]


def deal(call: Call[Table], roll_id: str, target: str) -> None:
    host = roles.host(call)
    roll = roster.get(host.undealt, roll_id)
    if roll is None or roll.dealt_in or roll.record.title not in _DOES:
        raise RulesError("wrong_moment")
    name, title = roster.find(_targets(call.table, roll), target).name, roll.record.title
    amount = _amount(roll)
    call.do(rolling.on(_DOES[title], target, amount), f"{amount} · {name}")
    amount_pad.log(call, amount, title, name)
    call.announce(Cast(at=(target,), amount=amount))
    roles.keep(call, host, undealt=roster.put(host.undealt, replace(roll, dealt_in=call.tap)))
