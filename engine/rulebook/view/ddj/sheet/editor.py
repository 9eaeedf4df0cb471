"""Editing a DDJ sheet, for its player and the GM alike. A tool spreads `ACTIONS`."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.bounds import NAME, NOTES
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import Character, Fighter, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.making_commands import Approve
from rulebook.systems.ddj.party_commands import RemoveCharacter
from rulebook.systems.ddj.sheet_commands import (
    AddWeapon,
    EditWeapon,
    RemoveWeapon,
    Rename,
    Score,
    WriteNotes,
    WriteStory,
)
from rulebook.systems.ddj.table import Table
from rulebook.view import live_hooks, parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, scores
from rulebook.view.ddj.sheet import entry_editor, experience, growth, scale
from rulebook.view.ddj.sheet.entry_editor import ENTRY_ABOUT
from rulebook.view.fields import Choice, Number, Switch, Text
from rulebook.view.party import members
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved, prose, saved

_ADDED_KINDS = (Kind.ABILITY, Kind.SKILL, Kind.SUBCLASS, Kind.ARMOUR, Kind.ITEM)
NAME_FIELD = Text("name", "table.name", longest=NAME, wide=True)
_SCORES = {
    score: Number(
        score, "ddj.ap" if score is Score.ARMOUR else f"ddj.{score}", allowed=score.allowed
    )
    for score in Score
}
_VITALS, _MODIFIERS = (Score.HP, Score.MAX_HP, Score.ARMOUR), tuple(map(Score, Stat))
_GROUPS = (_VITALS, _MODIFIERS, tuple(s for s in Score if s not in (*_VITALS, *_MODIFIERS)))
_NOTES = Text("notes", "ddj.notes", longest=NOTES, lines=3, wide=True)
STORY = Text("story", "fields.story", longest=NOTES, lines=4, wide=True)
_WEAPON_NAME = Text("name", "ddj.weapon", longest=NAME, wide=True)
_KIND = Choice("kind", "ddj.kind", options=common.KINDS)
_DICE = Text("dice", "ddj.weapon_dice", longest=WEAPON_DICE, literal=True)
_IN_HAND = Switch("in_hand", "ddj.in_hand")


def score_field(fighter: Fighter, score: Score) -> Saved:
    return scores.field(fighter, _SCORES[score])


def fields(character: Character) -> list[Saved]:
    who, path = character.id, f"edit/{character.id}"
    return [
        saved(path, NAME_FIELD, character.name, lambda name: Rename(who, name)),
        *(score_field(character, score) for score in Score),
        experience.field(character),
        prose(path, STORY, character.story, lambda edit: WriteStory(who, edit)),
        prose(path, _NOTES, character.notes, lambda edit: WriteNotes(who, edit)),
    ]


def _weapon_fields(owner: Fighter, weapon: Weapon) -> list[Saved]:
    ids, path = (owner.id, weapon.id), f"weapon/{owner.id}/{weapon.id}"
    dice_field = replace(_DICE, hidden=weapon.kind is DamageKind.IMPROVISED)
    return [
        saved(path, _WEAPON_NAME, weapon.name, lambda name: EditWeapon(*ids, name=name)),
        saved(path, _KIND, weapon.kind.value, lambda k: EditWeapon(*ids, kind=DamageKind(k))),
        saved(path, dice_field, weapon.dice, lambda dice: EditWeapon(*ids, dice=dice)),
        saved(path, _IN_HAND, weapon.in_hand, lambda held: EditWeapon(*ids, in_hand=held)),
        prose(path, ENTRY_ABOUT, weapon.about, lambda about: EditWeapon(*ids, about=about)),
    ]


def edit(call: Call[Table], character_id: str, _: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    return saved_fields.edit(call, fields(character), character.name)


def edit_weapon(call: Call[Table], character_id: str, weapon_id: str, _: str) -> Node:
    owner = roster.find(call.table.characters, character_id)
    shown = _weapon_fields(owner, roster.find(owner.weapons, weapon_id))
    return saved_fields.edit(call, shown, owner.name)


def add_weapon(call: Call[Table], character_id: str) -> None:
    owner = roster.find(call.table.characters, character_id)
    name = call.words("ddj.new_weapon", number=len(owner.weapons) + 1)
    added = AddWeapon(owner.id, call.new_id(), name, DamageKind.MELEE, "d6")
    call.do(added, owner.name)
    call.fill(entry_editor.fold_name(owner.id, added.id), "on")
    call.focus_on = added.id


def remove_weapon(call: Call[Table], character_id: str, weapon_id: str) -> None:
    weapon = roster.find(call.table.fighter(character_id).weapons, weapon_id)
    call.do(RemoveWeapon(character_id, weapon_id), weapon.name)


def weapon_form(call: Call[Table], owner: Character, weapon: Weapon) -> Node:
    caption = call.words("table.remove", name=weapon.name)
    drop = parts.button(caption, f"unweapon/{owner.id}/{weapon.id}", "quiet wide")
    name, *rest = _weapon_fields(owner, weapon)
    return h.div(".fields.item")[
        saved_fields.show(call, name, autofocus=call.focus_on == weapon.id),
        [saved_fields.show(call, field) for field in rest],
        drop,
    ]


def remove(call: Call[Table], character_id: str) -> Node:
    return members.remove(call, RemoveCharacter(character_id), character_id)


def approve(call: Call[Table], character_id: str) -> None:
    call.do(Approve(character_id), call.table.character(character_id).name)


def waits(character: Character) -> bool:
    """For its GM's approval or numbers."""
    return bool(character.making) or any(not entry.is_blank for entry in character.awaiting_gm)


def needs(words: Words, character: Character) -> str:
    """What the GM has yet to do for this sheet, in a line; empty if nothing."""
    names = ", ".join(entry_editor.title(words, entry) for entry in character.awaiting_gm)
    if names:
        return words("sheet.needs_numbers", names=names)
    return words("sheet.awaits_approval") if character.making else ""


def _way_on(call: Call[Table], character: Character) -> Node:
    """Sending a sheet back approves it. A group on one device has nobody to send it to."""
    who = character.id
    if call.campaign.joined and not character.making:
        return None
    if who in call.campaign.players:
        goes_by_link = bool(character.making) and not live_hooks.is_seated(call, who)
        return goes_by_link and parts.note(call.words("sheet.send_back"))
    button = parts.button(call.words("sheet.play_here"), f"approve/{who}", "primary")
    return call.table.is_open(Approve(who)) and parts.buttons(button)


def overspent(call: Call[Table], character: Character) -> str:
    """In words; empty if the character has spread no more points than the GM gives."""
    over = -call.table.start.points_left(character)
    return call.words("sheet.points_over", count=over) if over > 0 else ""


def _points(call: Call[Table], character: Character) -> Node:
    words, start, over = call.words, call.table.start, overspent(call, character)
    return h.p[
        words("sheet.spread", spread=character.points_spread, points=start.points),
        over and [" ", h.strong(".over")[over]],
    ]


def _for_the_gm(call: Call[Table], character: Character) -> Node:
    return h.div(".plate.needs")[
        h.p[h.strong[needs(call.words, character)]],
        bool(character.making or not character.ledger.xp) and _points(call, character),
        scale.draw(call),
        [entry_editor.draw(call, character, entry) for entry in character.awaiting_gm],
        _way_on(call, character),
    ]


def writing(call: Call[Table], character: Character) -> Node:
    *_, story, notes = fields(character)
    return saved_fields.show_all(call, [members.as_notes(call, notes), story], style="prose")


def draw(call: Call[Table], character: Character, *, with_writing: bool = True) -> Node:
    """What waits for the GM comes first."""
    words, awaiting = call.words, character.awaiting_gm
    name, *_, xp, _, _ = fields(character)
    settled = [e for e in character.entries if e not in awaiting and e.kind is not Kind.SKILL_LEVEL]
    return [
        bool(awaiting or character.making) and _for_the_gm(call, character),
        saved_fields.show(call, name, autofocus=call.focus_on == character.id),
        [
            saved_fields.show_all(call, [score_field(character, s) for s in group], style="plate")
            for group in _GROUPS
        ],
        h.div(".plate")[saved_fields.show(call, xp), experience.notes(call, character)],
        h.p(".heading")[words("ddj.attacks")],
        [weapon_form(call, character, weapon) for weapon in character.weapons],
        parts.buttons(parts.button(words("ddj.add_weapon"), f"add_weapon/{character.id}")),
        h.p(".heading")[words("sheet.abilities_and_gear")],
        [entry_editor.folded(call, character, entry) for entry in settled],
        entry_editor.add_buttons(words, character, _ADDED_KINDS, "add_entry"),
        with_writing and writing(call, character),
        members.remove_button(call, character),
    ]


ACTIONS: dict[str, Action[Table]] = {
    **entry_editor.ACTIONS,
    **experience.ACTIONS,
    **growth.ACTIONS,
    "edit": takes(edit, str, str),
    "weapon": takes(edit_weapon, str, str, str),
    "add_weapon": takes(add_weapon, str),
    "unweapon": takes(remove_weapon, str, str),
    "approve": takes(approve, str),
    "remove": takes(remove, str),
}
