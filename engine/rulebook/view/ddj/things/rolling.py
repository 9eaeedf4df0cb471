"""What comes of using an item or ability, on its owner's screen or the GM's."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.dice import FaceSource, roll_formula
from rulebook.dice.parser import parse_one
from rulebook.stored.record import Record, Throw
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import Does, Entry
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.view.widgets import amount_pad

_TITLES = {Does.HEALS: "tracking.healing", Does.HARMS: "tracking.damage"}


def changes_hp(entry: Entry) -> bool:
    return bool(entry.formula) and entry.does is not Does.NOTHING


def thrown(owner: Character, entry: Entry, source: FaceSource) -> tuple[Record, int]:
    """Its roll, and the HP that it heals or harms."""
    rolled = roll_formula(parse_one(entry.formula), source)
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
