"""The GM's own enemies and other NPCs: the list, and the editor of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import MODIFIER, NAME, NOTES, Range
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import ARMOUR, WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import HP, WEAPONS, Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepare_commands import KeepNpc, RemoveNpc, UpdateCopies
from rulebook.systems.ddj.prepared import Npc, free_names
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample, stat_checks
from rulebook.view.ddj.prepare import shelf
from rulebook.view.fields import Choice, Field, Number, Text
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved
from rulebook.view.widgets import typed_rolls

# Each field is named after what it edits.
_NAME = Text("name", "table.name", longest=NAME, wide=True)
_NUMBERS: tuple[Field[Any], ...] = (
    Number("max_hp", "ddj.hp", allowed=Range(1, HP.high)),
    Number("armour", "ddj.ap", allowed=ARMOUR),
    *(Number(stat, f"ddj.{stat}", allowed=MODIFIER) for stat in Stat),
)
_NOTES = Text("notes", "prepare.private_notes", longest=NOTES, lines=3, wide=True)
_ATTACK = Text("name", "prepare.attack", longest=NAME, hint="prepare.attack_hint")
_KIND = Choice("kind", "ddj.kind", options=common.KINDS)
_DICE = Text("dice", "ddj.weapon_dice", longest=WEAPON_DICE, literal=True)


def _saved(
    path: str, field: Field[Any], value: object, changed: Callable[[Any], Npc]
) -> Saved[Table]:
    return sheet_fields.on_table(path, field, value, lambda t, new: t.apply(KeepNpc(changed(new))))


def _own_field(npc: Npc, field: Field[Any]) -> Saved[Table]:
    value = getattr(npc, field.name)
    return _saved(f"npc/{npc.id}", field, value, lambda new: replace(npc, **{field.name: new}))


def _attack_fields(npc: Npc, weapon: Weapon) -> list[Saved[Table]]:
    def having(**change: Any) -> Npc:
        return replace(npc, weapons=roster.put(npc.weapons, replace(weapon, **change)))

    def of_kind(kind: str) -> Npc:
        return having(kind=DamageKind(kind), dice=weapon.dice or sample.DICE)

    path = f"weapon/{npc.id}/{weapon.id}"
    dice = replace(_DICE, hidden=weapon.kind is DamageKind.IMPROVISED)
    return [
        _saved(path, _ATTACK, weapon.name, lambda name: having(name=name)),
        _saved(path, _KIND, weapon.kind.value, of_kind),
        _saved(path, dice, weapon.dice, lambda text: having(dice=text)),
    ]


def _edit(call: Call[Table], npc_id: str, _: str) -> Node:
    npc = roster.find(call.table.bestiary, npc_id)
    fields = [_own_field(npc, field) for field in (_NAME, *_NUMBERS, _NOTES)]
    return sheet_fields.edit(call, fields, "prepare.npc_edited", npc.name)


def _edit_attack(call: Call[Table], npc_id: str, weapon_id: str, _: str) -> Node:
    npc = roster.find(call.table.bestiary, npc_id)
    fields = _attack_fields(npc, roster.find(npc.weapons, weapon_id))
    return sheet_fields.edit(call, fields, "prepare.npc_edited", npc.name)


def _add_attack(call: Call[Table], npc_id: str) -> None:
    npc = roster.find(call.table.bestiary, npc_id)
    weapon = Weapon(call.new_id(), "", DamageKind.MELEE, sample.DICE)
    armed = replace(npc, weapons=roster.added(npc.weapons, [weapon], WEAPONS))
    call.change(call.table.apply(KeepNpc(armed)), "ddj.weapon_added", npc.name)


def _remove_attack(call: Call[Table], npc_id: str, weapon_id: str) -> None:
    npc = roster.find(call.table.bestiary, npc_id)
    disarmed = replace(npc, weapons=roster.removed(npc.weapons, weapon_id))
    call.change(call.table.apply(KeepNpc(disarmed)), "ddj.weapon_removed", npc.name)


def _added(call: Call[Table], model: Npc) -> None:
    (name,) = free_names(model.name, 1, {npc.name for npc in call.table.bestiary})
    npc = replace(model, id=call.new_id(), name=name)
    call.change(call.table.apply(KeepNpc(npc)), "prepare.new_npc", name)
    shelf.show(call, npc.id)


def _remove(call: Call[Table], npc_id: str) -> None:
    name = roster.find(call.table.bestiary, npc_id).name
    call.change(call.table.apply(RemoveNpc(npc_id)), "prepare.npc_removed", name)


def _update_copies(call: Call[Table], npc_id: str) -> None:
    name = roster.find(call.table.bestiary, npc_id).name
    call.change(call.table.apply(UpdateCopies(npc_id)), "prepare.copies_updated", name)


def _roll(call: Call[Table], npc_id: str, stat: Stat) -> Node:
    return stat_checks.roll(call, roster.find(call.table.bestiary, npc_id), stat)


@lru_cache(maxsize=256)
def _row(words: Words, npc: Npc, *, shown: bool) -> Markup:
    attacks = (common.weapon_caption(weapon)(words) for weapon in npc.weapons)
    summary = " · ".join([f"{npc.max_hp} HP", f"AP {npc.armour}", *attacks])
    return Markup(
        h.li(data_npc=npc.id)[shelf.opener(words, npc.id, npc.name, summary, shown=shown)]
    )


def listed(call: Call[Table], shown: str) -> Node:
    words = call.words
    rows = (_row(words, npc, shown=npc.id == shown) for npc in call.table.bestiary)
    return [
        h.p(".subtitle")[words("fields.bestiary")],
        h.ul(".shelf-list")[Markup().join(rows)],
        parts.buttons(parts.button(words("prepare.new_npc"), "new_npc")),
    ]


def _attack(call: Call[Table], npc: Npc, weapon: Weapon) -> Node:
    label = call.words("table.remove", name=common.weapon_caption(weapon)(call.words))
    remove = parts.button("✕", f"unweapon/{npc.id}/{weapon.id}", aria_label=label)
    return sheet_fields.show_all(call, _attack_fields(npc, weapon), remove, style="item npc-attack")


def _copies(call: Call[Table], npc: Npc) -> Node:
    """It is there from the start, so that no field moves while it is being typed into."""
    if all(each.copy_of != npc.id for each in call.table.fight.npcs):
        return None
    is_due = call.table.is_open(UpdateCopies(npc.id))
    caption, action = call.words("prepare.update_copies"), f"update_copies/{npc.id}"
    return [
        parts.note(call.words("prepare.copies_stay")),
        parts.buttons(parts.button(caption, action, disabled=not is_due)),
    ]


def editor(call: Call[Table], npc: Npc) -> Node:
    words, is_new = call.words, call.action.partition("/")[0] in ("new_npc", "copy_npc")
    uses = sum(any(pack.id == npc.id for pack in each.packs) for each in call.table.encounters)
    warning = words("prepare.remove_used", name=npc.name, count=uses) if uses else None
    return [
        h.div(".fields")[
            sheet_fields.show(call, _own_field(npc, _NAME), autofocus=is_new),
            [sheet_fields.show(call, _own_field(npc, field)) for field in _NUMBERS],
        ],
        _copies(call, npc),
        h.p(".subtitle")[words("fields.weapons")],
        [_attack(call, npc, weapon) for weapon in npc.weapons],
        parts.buttons(parts.button(words("ddj.add_weapon"), f"add_weapon/{npc.id}")),
        sheet_fields.show_all(call, [_own_field(npc, _NOTES)]),
        h.p(".subtitle")[words("prepare.roll_check")],
        stat_checks.buttons(words, npc),
        typed_rolls.for_one(call),
        parts.buttons(
            parts.button(words("prepare.copy"), f"copy_npc/{npc.id}"),
            parts.button(words("prepare.remove"), f"remove_npc/{npc.id}", data_confirm=warning),
        ),
        shelf.hand_over(call, npcs=[npc]),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "new_npc": lambda call: _added(call, sample.enemy("", call.words("ddj.enemy_default"))),
    "copy_npc": takes(lambda call, who: _added(call, roster.find(call.table.bestiary, who)), str),
    "remove_npc": takes(_remove, str),
    "update_copies": takes(_update_copies, str),
    "npc": takes(_edit, str, str),
    "weapon": takes(_edit_attack, str, str, str),
    "add_weapon": takes(_add_attack, str),
    "unweapon": takes(_remove_attack, str, str),
    "check": takes(_roll, str, Stat),
}
