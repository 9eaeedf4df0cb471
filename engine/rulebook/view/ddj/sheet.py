"""Editing a DDJ sheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.systems import roster
from rulebook.systems.ddj.attack import ARMOUR, WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import HP, NOTES, SLOTS, Character, Fighter, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.fields import Choice, Field, Number, Switch, Text
from rulebook.view.table import sheet_fields, tabletop

CURRENT_HP = Number("hp", "ddj.hp", allowed=HP)
AP = Number("armour", "ddj.ap", allowed=ARMOUR)
_XP = Number("xp", "ddj.xp", allowed=XP, step=10, unit=common.XP_UNIT)
_FIELDS: tuple[Field[Any], ...] = (
    Text("name", "table.name", longest=NAME, wide=True),
    CURRENT_HP,
    Number("max_hp", "ddj.max_hp", allowed=HP),
    AP,
    *(Number(stat, f"ddj.{stat}", allowed=MODIFIER) for stat in Stat),
    Number("inventory_slots", "ddj.inventory_slots", allowed=SLOTS),
    Number("weapon_slots", "ddj.weapon_slots", allowed=SLOTS),
    replace(_XP, wide=True),
    Text("notes", "ddj.notes", longest=NOTES, lines=3, wide=True),
)
_WEAPON_FIELDS: tuple[Field[Any], ...] = (
    Text("name", "ddj.weapon", longest=NAME, wide=True),
    Choice("kind", "ddj.kind", options=common.KINDS),
    Text("dice", "ddj.weapon_dice", longest=WEAPON_DICE, literal=True),
    Switch("in_hand", "ddj.in_hand"),
)


def edit(call: Call, fighter_id: str, _: str) -> Node:
    def change(table: Table, name: str, value: Any) -> Table:
        fighter = roster.find(table.fighters, fighter_id)
        if name == _XP.name and isinstance(fighter, Character):
            return table.updated(replace(fighter, ledger=fighter.ledger.with_xp(value)))
        return table.updated(replace(fighter, **{name: value}))

    is_character = any(c.id == fighter_id for c in call.saved_characters)
    return sheet_fields.edit(call, _FIELDS if is_character else (CURRENT_HP, AP), change)


def _rearmed(table: Table, fighter: Fighter, weapons: tuple[Weapon, ...]) -> Table:
    return table.updated(replace(fighter, weapons=weapons))


def edit_weapon(call: Call, character_id: str, weapon_id: str, _: str) -> Node:
    def change(table: Table, name: str, value: Any) -> Table:
        character = roster.find(table.characters, character_id)
        changes: dict[str, Any] = {name: DamageKind(value) if name == "kind" else value}
        weapon = replace(roster.find(character.weapons, weapon_id), **changes)
        return _rearmed(table, character, roster.put(character.weapons, weapon))

    return sheet_fields.edit(call, _WEAPON_FIELDS, change)


def add_weapon(call: Call, character_id: str) -> None:
    table: Table = call.table
    character = roster.find(table.characters, character_id)
    name = call.words("ddj.new_weapon", number=len(character.weapons) + 1)
    weapon = Weapon(call.new_id(), name, DamageKind.MELEE, "d6", in_hand=not character.weapons)
    call.change(_rearmed(table, character, (*character.weapons, weapon)), "table.sheet_edited")


def remove_weapon(call: Call, character_id: str, weapon_id: str) -> None:
    table: Table = call.table
    character = roster.find(table.characters, character_id)
    weapons = roster.without(character.weapons, weapon_id)
    call.change(_rearmed(table, character, weapons), "table.sheet_edited")


def _weapon(call: Call, character: Character, weapon: Weapon) -> Node:
    place = f"{character.id}/{weapon.id}"
    improvised = weapon.kind is DamageKind.IMPROVISED
    fields = [replace(f, hidden=improvised) if f.name == "dice" else f for f in _WEAPON_FIELDS]
    caption = call.words("table.remove", name=weapon.name)
    return h.div(".fields.item")[
        [sheet_fields.show(call, f, f"weapon/{place}", getattr(weapon, f.name)) for f in fields],
        parts.button(caption, f"unweapon/{place}", "quiet wide"),
    ]


def draw(call: Call, character: Character) -> Node:
    saved = {**vars(character), _XP.name: character.ledger.xp}
    return [
        h.div(".fields")[
            [sheet_fields.show(call, f, f"edit/{character.id}", saved[f.name]) for f in _FIELDS]
        ],
        h.p(".subtitle")[call.words("ddj.attacks")],
        [_weapon(call, character, weapon) for weapon in character.weapons],
        parts.buttons(parts.button(call.words("ddj.add_weapon"), f"add_weapon/{character.id}")),
        tabletop.remove_button(call, character),
    ]


ACTIONS: dict[str, Callable[..., Node]] = {
    "edit": edit,
    "weapon": edit_weapon,
    "add_weapon": add_weapon,
    "unweapon": remove_weapon,
}
