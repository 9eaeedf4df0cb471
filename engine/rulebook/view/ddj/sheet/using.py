"""Using an item or ability from the sheet: it is spent, rolls and heals in one step to undo."""

from enum import StrEnum

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Does, Entry
from rulebook.systems.ddj.item_commands import UseEntry
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.cast import Cast
from rulebook.view.ddj.sheet import rolls
from rulebook.view.ddj.things import facts, rolling
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import instruments


class Way(StrEnum):
    PLAIN = "plain"  # whatever it rolls is told to the GM
    ON_SELF = "on_self"
    FOR_CHECK = "for_check"


def _ways(call: Call[Table], entry: Entry) -> dict[Way, str]:
    """With their captions, the likeliest first."""
    words, ways = call.words, {}
    if entry.runs_out and (bonus := facts.bonus(words, entry)):
        ways[Way.FOR_CHECK] = words("things.use_for", check=bonus)
    if rolling.changes_hp(entry):
        both = [(Way.ON_SELF, words("things.on_self")), (Way.PLAIN, words("things.on_another"))]
        return ways | dict(both if entry.does is Does.HEALS else both[::-1])
    return ways | {Way.PLAIN: words("things.use")}


def chips(call: Call[Table], owner: Character) -> list[Node]:
    """What is spent asks first, so a stray tap costs nothing."""
    words = call.words

    def chip(entry: Entry) -> Node:
        name, left = entry.name or words(f"ddj.{entry.kind}"), facts.left(words, entry)
        buttons = [
            parts.button(caption, f"use/{owner.id}/{entry.id}/{way}", "" if place else "primary")
            for place, (way, caption) in enumerate(_ways(call, entry).items())
        ]
        return instruments.popup(
            f"{call.uid}-use-{owner.id}-{entry.id}",
            [h.bdi[name], " ", h.small[left or entry.formula]],
            h.p(".subtitle")[h.bdi[" · ".join(filter(None, [name, facts.roll(words, entry)]))]],
            entry.about and parts.note(entry.about),
            h.div(".evenly")[buttons] if entry.left else parts.note(words("things.no_uses")),
            style="usable",
        )

    return [chip(entry) for entry in owner.usable if entry.quantity]


def _rolled(call: Call[Table], owner: Character, entry: Entry, way: Way) -> Node:
    record, amount = rolling.thrown(call, owner, entry)
    if not rolling.changes_hp(entry):
        return own_sheet.rolled(call, record)
    if way is not Way.ON_SELF:
        card = own_sheet.rolled(call, record)
        call.announce(Cast(amount=amount))  # the GM picks whom it reaches
        return [card, h.p(".headline")[call.words("things.tell_whom")]]
    command = rolling.on(entry.does, owner.id, amount)
    hp = call.do(command, entry.name, what="commands.UseEntry").character(owner.id).hp
    return [own_sheet.rolled(call, record), h.p(".headline")[f"{owner.hp} → {hp} HP"]]


def _use(call: Call[Table], owner_id: str, entry_id: str, way: Way) -> Node:
    owner = call.table.character(owner_id)
    entry = roster.find(owner.usable, entry_id)
    require(way in _ways(call, entry))
    if entry.runs_out:
        call.do(UseEntry(owner_id, entry_id), entry.name)
    if way is Way.FOR_CHECK:
        return rolls.make_check(call, owner_id, entry.check, entry)
    if entry.formula:
        return _rolled(call, owner, entry, way)
    return rolling.spent(call.words, entry)


ACTIONS: dict[str, Action[Table]] = {"use": takes(_use, str, str, Way)}
