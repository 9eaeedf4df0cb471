"""Adding enemies to a fight: one form makes a whole pack."""

import re
from dataclasses import replace
from itertools import count, islice

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME, AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.attack import ARMOUR, DamageKind
from rulebook.systems.ddj.character import HP, Weapon
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import BringNpcs
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import exchange
from rulebook.view.fields import Number, Switch, Text

_NUMBER_ROOM = 4
ENEMY = Text(
    "enemy",
    "ddj.enemy",
    longest=AtMost(NAME.limit - _NUMBER_ROOM),
    hint="ddj.enemy_hint",
    wide=True,
)
COUNT = Number("count", "ddj.how_many", "1", allowed=Range(1, roster.COMBATANTS.limit))
ENEMY_HP = Number("enemy_hp", "ddj.hp", "7", allowed=Range(1, HP.high))
ENEMY_AP = Number("enemy_ap", "ddj.ap", "11", allowed=ARMOUR)
DEXTERITY = Number("enemy_dexterity", "ddj.dexterity", "1", allowed=MODIFIER)
STRENGTH = Number("enemy_strength", "ddj.strength", "0", allowed=MODIFIER)
DICE = replace(exchange.DICE, default="d6")
AMBUSH = Switch("ambush", "ddj.they_ambush", remembered=False)
ALLIED = Switch("allied", "ddj.they_are_allies", remembered=False)

# "Goblin × 3", "Goblin x3" or "3 × Goblin". A letter x needs a space beside the name: Rex 2.
_PACK_AFTER = re.compile(r"(?P<name>.+?)(?:\s*[×*]|\s+[xх])\s*(?P<count>[0-9]+)", re.IGNORECASE)
_PACK_BEFORE = re.compile(r"(?P<count>[0-9]+)\s*(?:[×*]\s*|[xх]\s+)(?P<name>.+)", re.IGNORECASE)


def _pack(call: Call[Table]) -> tuple[str, int]:
    text = call[ENEMY] or call.words("ddj.enemy_default")
    match = _PACK_AFTER.fullmatch(text) or _PACK_BEFORE.fullmatch(text)
    if match is None:
        return text, call[COUNT]
    size = int(match["count"])
    roster.COMBATANTS.check_count(size)
    COUNT.allowed.check(size)
    if call[COUNT] not in (1, size):
        raise RulesError("two_counts", named=size, counted=call[COUNT])
    return match["name"], size


def _names(name: str, size: int, taken: set[str]) -> list[str]:
    if size == 1 and not {name, f"{name} 1"} & taken:
        return [name]
    numbered = (f"{name} {number}" for number in count(2 if name in taken else 1))
    return list(islice((free for free in numbered if free not in taken), size))


def from_form(call: Call[Table]) -> tuple[BringNpcs, str]:
    """The command that brings the pack in, and what to call the pack."""
    name, size = _pack(call)
    kind = DamageKind(call[exchange.KIND])
    weapon = Weapon("own", "", kind, exchange.weapon_dice(call, kind, DICE))
    numbers = call[ENEMY_HP], call[ENEMY_HP], call[ENEMY_AP], call[STRENGTH], call[DEXTERITY]
    names = _names(name, size, {fighter.name for fighter in call.table.fighters})
    pack = tuple(Npc(call.new_id(), own, *numbers, (weapon,)) for own in names)
    side = Side.PARTY if call[ALLIED] else Side.ENEMY
    return BringNpcs(pack, side, call[AMBUSH]), f"{name} × {size}" if size > 1 else names[0]


def form(call: Call[Table]) -> Node:
    numbers = ENEMY_HP, ENEMY_AP, DEXTERITY, exchange.KIND, DICE, STRENGTH
    shown = ENEMY, COUNT, *numbers, AMBUSH, ALLIED
    return [
        h.div(data_enter="enemies")[parts.fields(call, *shown)],
        parts.note(call.words("ddj.enemy_samples")),
        parts.buttons(parts.button(call.words("ddj.add_enemies"), "enemies")),
    ]
