"""Using an item or ability from the sheet: it is spent, rolls and heals in one step to undo."""

from dataclasses import replace
from enum import StrEnum

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.stored.record import Record, Throw
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Does, Entry
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.item_commands import UseEntry
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.sheet import rolls
from rulebook.view.ddj.things import facts
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import amount_pad, instruments, real_dice

_TITLES = {Does.HEALS: "tracking.healing", Does.HARMS: "tracking.damage"}


class Way(StrEnum):
    PLAIN = "plain"  # whatever it rolls is told to the GM
    ON_SELF = "on_self"
    FOR_CHECK = "for_check"


def _ways(call: Call[Table], entry: Entry) -> dict[Way, str]:
    """With their captions, the likeliest first."""
    words, ways = call.words, {}
    if entry.runs_out and (bonus := facts.bonus(words, entry)):
        ways[Way.FOR_CHECK] = words("things.use_for", check=bonus)
    if entry.formula and entry.does is not Does.NOTHING:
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
    formula = parse_one(entry.formula)
    rolled = roll_formula(formula, real_dice.amount(call, formula.text))
    if entry.does is Does.NOTHING:
        record = replace(Record.of(rolled), throws=(Throw.of(rolled, owner.name),))
        return own_sheet.rolled(call, replace(record, label=entry.name))
    amount = max(0, min(rolled.total, amount_pad.AMOUNT.high))
    record = Record(
        (Throw.of(rolled, owner.name, counts_as=amount),), _TITLES[entry.does], entry.name
    )
    if way is not Way.ON_SELF:
        return own_sheet.rolled(call, replace(record, verdict="ddj.tell_gm"))
    command = (Heal if entry.does is Does.HEALS else Wound)((owner.id,), amount)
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
    left = call.words("things.left", count=entry.left - 1)
    return [h.p(".headline")[h.bdi[entry.name]], h.p[left]]


ACTIONS: dict[str, Action[Table]] = {"use": takes(_use, str, str, Way)}
