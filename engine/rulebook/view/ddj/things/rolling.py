"""What comes of using an item or ability, on its owner's screen or the GM's."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.stored.record import Record, Throw
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.entries import Does, Entry
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.widgets import amount_pad, real_dice

TITLES = {Does.HEALS: "tracking.healing", Does.HARMS: "tracking.damage"}


def changes_hp(entry: Entry) -> bool:
    return bool(entry.formula) and entry.does is not Does.NOTHING


def amount_of(total: int) -> int:
    return max(0, min(total, amount_pad.AMOUNT.high))


def thrown(call: Call[Table], owner: Character, entry: Entry) -> tuple[Record, int]:
    """Its roll, and the HP that it heals or harms."""
    formula = parse_one(entry.formula)
    rolled = roll_formula(formula, real_dice.amount(call, formula.text))
    if not changes_hp(entry):
        throws = (Throw.of(rolled, owner.name),)
        return replace(Record.of(rolled), throws=throws, label=entry.name), 0
    amount = amount_of(rolled.total)
    throw = Throw.of(rolled, owner.name, counts_as=amount)
    return Record((throw,), TITLES[entry.does], entry.name), amount


def targets(table: Table, owner: str, does: Does) -> list[Fighter]:
    """The likeliest first."""
    own = [hero for hero in table.characters if hero.id == owner]
    others = [hero for hero in table.present if hero.id != owner]
    if does is Does.HEALS:
        return [*own, *others, *table.fight.npcs]
    return [*table.fight.npcs, *others, *own]


def on(does: Does, target: str, amount: int) -> Heal | Wound:
    return (Heal if does is Does.HEALS else Wound)((target,), amount)


def spent(words: Words, entry: Entry) -> Node:
    """The result of one that rolls nothing."""
    return [h.p(".headline")[h.bdi[entry.name]], h.p[words("things.left", count=entry.left - 1)]]
