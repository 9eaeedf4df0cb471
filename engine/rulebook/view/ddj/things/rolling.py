"""What comes of using an item or ability, on its owner's screen or the GM's."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.stored.record import Record, Throw
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Does, Entry
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.widgets import amount_pad, real_dice

_TITLES = {Does.HEALS: "tracking.healing", Does.HARMS: "tracking.damage"}


def changes_hp(entry: Entry) -> bool:
    return bool(entry.formula) and entry.does is not Does.NOTHING


def thrown(call: Call[Table], owner: Character, entry: Entry) -> tuple[Record, int]:
    """Its roll, and the HP that it heals or harms."""
    formula = parse_one(entry.formula)
    rolled = roll_formula(formula, real_dice.amount(call, formula.text))
    if not changes_hp(entry):
        throws = (Throw.of(rolled, owner.name),)
        return replace(Record.of(rolled), throws=throws, label=entry.name), 0
    amount = max(0, min(rolled.total, amount_pad.AMOUNT.high))
    throw = Throw.of(rolled, owner.name, counts_as=amount)
    return Record((throw,), _TITLES[entry.does], entry.name), amount


def on(entry: Entry, target: str, amount: int) -> Heal | Wound:
    return (Heal if entry.does is Does.HEALS else Wound)((target,), amount)


def spent(words: Words, entry: Entry) -> Node:
    """The result of one that rolls nothing."""
    return [h.p(".headline")[h.bdi[entry.name]], h.p[words("things.left", count=entry.left - 1)]]
