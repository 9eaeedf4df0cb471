"""Editing a DDJ sheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.ddj.attack import WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import NOTES, Character, Fighter, Weapon
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.sheet_commands import (
    AddWeapon,
    EditWeapon,
    RemoveWeapon,
    Rename,
    Score,
    SetNotes,
    SetScore,
)
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import SetXp
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.fields import Choice, Field, Number, Switch, Text
from rulebook.view.table import party, sheet_fields
from rulebook.view.table.sheet_fields import Saved

V = TypeVar("V")

_NAME = Text("name", "table.name", longest=NAME, wide=True)
_SCORES = {
    score: Number(
        score, "ddj.ap" if score is Score.ARMOUR else f"ddj.{score}", allowed=score.allowed
    )
    for score in Score
}
_XP = Number("xp", "ddj.xp", allowed=XP, step=10, unit=common.XP_UNIT, wide=True)
_NOTES = Text("notes", "ddj.notes", longest=NOTES, lines=3, wide=True)
_WEAPON_NAME = Text("name", "ddj.weapon", longest=NAME, wide=True)
_KIND = Choice("kind", "ddj.kind", options=common.KINDS)
_DICE = Text("dice", "ddj.weapon_dice", longest=WEAPON_DICE, literal=True)
_IN_HAND = Switch("in_hand", "ddj.in_hand")


def _saved(
    path: str, field: Field[V], value: V, command: Callable[[V], Command[Table]]
) -> Saved[Table]:
    return sheet_fields.on_table(path, field, value, lambda table, new: table.apply(command(new)))


def score_field(fighter: Fighter, score: Score) -> Saved[Table]:
    value: int = getattr(fighter, score)
    return _saved(
        f"edit/{fighter.id}", _SCORES[score], value, lambda new: SetScore(fighter.id, score, new)
    )


def _fields(character: Character) -> list[Saved[Table]]:
    who, path = character.id, f"edit/{character.id}"
    return [
        _saved(path, _NAME, character.name, lambda name: Rename(who, name)),
        *(score_field(character, score) for score in Score),
        _saved(path, _XP, character.ledger.xp, lambda xp: SetXp(who, xp)),
        _saved(path, _NOTES, character.notes, lambda notes: SetNotes(who, notes)),
    ]


def _weapon_fields(owner: Fighter, weapon: Weapon) -> list[Saved[Table]]:
    ids, path = (owner.id, weapon.id), f"weapon/{owner.id}/{weapon.id}"
    dice_field = replace(_DICE, hidden=weapon.kind is DamageKind.IMPROVISED)
    return [
        _saved(path, _WEAPON_NAME, weapon.name, lambda name: EditWeapon(*ids, name=name)),
        _saved(path, _KIND, weapon.kind.value, lambda k: EditWeapon(*ids, kind=DamageKind(k))),
        _saved(path, dice_field, weapon.dice, lambda dice: EditWeapon(*ids, dice=dice)),
        _saved(path, _IN_HAND, weapon.in_hand, lambda held: EditWeapon(*ids, in_hand=held)),
    ]


def edit(call: Call[Table], character_id: str, _: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    return sheet_fields.edit(call, _fields(character), "table.sheet_edited", character.name)


def edit_weapon(call: Call[Table], character_id: str, weapon_id: str, _: str) -> Node:
    owner = roster.find(call.table.characters, character_id)
    fields = _weapon_fields(owner, roster.find(owner.weapons, weapon_id))
    return sheet_fields.edit(call, fields, "table.sheet_edited", owner.name)


def add_weapon(call: Call[Table], character_id: str) -> None:
    owner = roster.find(call.table.characters, character_id)
    name = call.words("ddj.new_weapon", number=len(owner.weapons) + 1)
    added = AddWeapon(owner.id, call.new_id(), name, DamageKind.MELEE, "d6")
    call.change(call.table.apply(added), "ddj.weapon_added", owner.name)


def remove_weapon(call: Call[Table], character_id: str, weapon_id: str) -> None:
    weapon = roster.find(call.table.fighter(character_id).weapons, weapon_id)
    table = call.table.apply(RemoveWeapon(character_id, weapon_id))
    call.change(table, "ddj.weapon_removed", weapon.name)


def _weapon(call: Call[Table], owner: Character, weapon: Weapon) -> Node:
    caption = call.words("table.remove", name=weapon.name)
    remove = parts.button(caption, f"unweapon/{owner.id}/{weapon.id}", "quiet wide")
    return sheet_fields.show_all(call, _weapon_fields(owner, weapon), remove, style="item")


def draw(call: Call[Table], character: Character) -> Node:
    name, *rest = _fields(character)
    return [
        h.div(".fields")[
            sheet_fields.show(call, name, autofocus=call.action == "add"),
            [sheet_fields.show(call, saved) for saved in rest],
        ],
        h.p(".subtitle")[call.words("ddj.attacks")],
        [_weapon(call, character, weapon) for weapon in character.weapons],
        parts.buttons(parts.button(call.words("ddj.add_weapon"), f"add_weapon/{character.id}")),
        party.remove_button(call, character),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "edit": takes(edit, str, str),
    "weapon": takes(edit_weapon, str, str, str),
    "add_weapon": takes(add_weapon, str),
    "unweapon": takes(remove_weapon, str, str),
}
