"""The GM's own enemies and other NPCs: the list, and the editor of one."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import NAME, NOTES
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import Weapon
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepare_commands import (
    ArmNpc,
    DescribeNpc,
    DisarmNpc,
    EditNpcWeapon,
    PrepareNpc,
    RemoveNpc,
    SetNpcScore,
    UpdateCopies,
)
from rulebook.systems.ddj.prepared import Npc, free_names
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample, stat_block, stat_checks
from rulebook.view.ddj.prepare import listing
from rulebook.view.fields import Choice, Field, Text
from rulebook.view.widgets import icons, saved_fields, tokens, typed_rolls
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved, prose, saved

# Each field is named after what it edits.
_NAME = stat_block.NAME
_NUMBERS: tuple[Field[Any], ...] = (
    replace(stat_block.MAX_HP, label="ddj.hp"),
    stat_block.ARMOUR,
    *stat_block.MODIFIERS,
)
_NOTES = Text("notes", "prepare.private_notes", longest=NOTES, lines=3, wide=True)
_ATTACK = Text("name", "prepare.attack", longest=NAME, hint="prepare.attack_hint")
_KIND = Choice("kind", "ddj.kind", options=common.KINDS)
_DICE = Text("dice", "ddj.weapon_dice", longest=WEAPON_DICE, literal=True)


def _own_field(npc: Npc, field: Field[Any]) -> Saved:
    path, value = f"npc/{npc.id}", getattr(npc, field.name)
    if field is _NAME:
        return saved(path, field, value, lambda new: DescribeNpc(npc.id, name=new))
    if field is _NOTES:
        return prose(path, _NOTES, value, lambda edit: DescribeNpc(npc.id, notes=edit))
    return saved(path, field, value, lambda new: SetNpcScore(npc.id, Score(field.name), new))


def _attack_fields(npc: Npc, weapon: Weapon) -> list[Saved]:
    path, edit = f"weapon/{npc.id}/{weapon.id}", EditNpcWeapon(npc.id, weapon.id)

    def of_kind(kind: str) -> EditNpcWeapon:
        return edit._replace(kind=DamageKind(kind), dice=None if weapon.dice else sample.DICE)

    dice = replace(_DICE, hidden=weapon.kind is DamageKind.IMPROVISED)
    return [
        saved(path, _ATTACK, weapon.name, lambda name: edit._replace(name=name)),
        saved(path, dice, weapon.dice, lambda text: edit._replace(dice=text)),
        saved(path, _KIND, weapon.kind.value, of_kind),
    ]


def _edit(call: Call[Table], npc_id: str, _: str) -> Node:
    npc = roster.find(call.table.bestiary, npc_id)
    fields = [_own_field(npc, field) for field in (_NAME, *_NUMBERS, _NOTES)]
    return saved_fields.edit(call, fields, npc.name)


def _edit_attack(call: Call[Table], npc_id: str, weapon_id: str, _: str) -> Node:
    npc = roster.find(call.table.bestiary, npc_id)
    fields = _attack_fields(npc, roster.find(npc.weapons, weapon_id))
    return saved_fields.edit(call, fields, npc.name)


def _add_attack(call: Call[Table], npc_id: str) -> None:
    npc = roster.find(call.table.bestiary, npc_id)
    weapon = Weapon(call.new_id(), "", DamageKind.MELEE, sample.DICE)
    call.do(ArmNpc(npc_id, weapon), npc.name)


def _remove_attack(call: Call[Table], npc_id: str, weapon_id: str) -> None:
    npc = roster.find(call.table.bestiary, npc_id)
    call.do(DisarmNpc(npc_id, weapon_id), npc.name)


def _added(call: Call[Table], model: Npc) -> None:
    (name,) = free_names(model.name, 1, {npc.name for npc in call.table.bestiary})
    npc = replace(model, id=call.new_id(), name=name)
    call.do(PrepareNpc(npc), name)
    listing.show(call, npc.id)
    call.focus_on = npc.id


def _remove(call: Call[Table], npc_id: str) -> None:
    name = roster.find(call.table.bestiary, npc_id).name
    call.do(RemoveNpc(npc_id), name)


def _update_copies(call: Call[Table], npc_id: str) -> None:
    name = roster.find(call.table.bestiary, npc_id).name
    call.do(UpdateCopies(npc_id), name)


def _roll(call: Call[Table], npc_id: str, stat: Stat) -> Node:
    return stat_checks.roll(call, roster.find(call.table.bestiary, npc_id), stat)


@lru_cache(maxsize=256)
def _row(words: Words, npc: Npc) -> Markup:
    attacks = (common.weapon_caption(weapon)(words) for weapon in npc.weapons)
    summary = " · ".join([*listing.vitals(words, npc), *attacks])
    opener = listing.opener(words, npc.id, tokens.of_npc(npc.name), npc.name, summary, shown=False)
    return Markup(h.li(data_npc=npc.id)[opener, listing.excerpt(npc.notes)])


def listed(call: Call[Table], shown: str) -> Node:
    """The one that is `shown` has a stat block in place of its line."""
    words = call.words
    rows = (
        _opened(call, npc) if npc.id == shown else _row(words, npc) for npc in call.table.bestiary
    )
    return [
        h.p(".heading")[words("fields.bestiary")],
        h.ul(".lines")[Markup().join(rows)],
        parts.button(words("prepare.new_npc"), "new_npc", "bare", data_icon=Icon.ADD),
    ]


def _attack(call: Call[Table], npc: Npc, weapon: Weapon) -> Node:
    label = call.words("table.remove", name=common.weapon_caption(weapon)(call.words))
    return h.div(".npc-attack")[
        [saved_fields.show(call, each) for each in _attack_fields(npc, weapon)],
        icons.cross(label, f"unweapon/{npc.id}/{weapon.id}"),
    ]


def _copies(call: Call[Table], npc: Npc) -> Node:
    """It comes last, so that no field moves while it is being typed into."""
    caption, action = call.words("prepare.update_copies"), f"update_copies/{npc.id}"
    return call.table.is_open(UpdateCopies(npc.id)) and [
        parts.note(call.words("prepare.copies_stay")),
        parts.buttons(parts.button(caption, action)),
    ]


def _rare(call: Call[Table], npc: Npc) -> Node:
    words = call.words
    uses = sum(any(pack.id == npc.id for pack in each.packs) for each in call.table.encounters)
    warning = words("prepare.remove_used", name=npc.name, count=uses) if uses else None
    return parts.fold(
        words("prepare.copy_or_remove"),
        parts.buttons(
            parts.button(words("prepare.copy"), f"copy_npc/{npc.id}"),
            parts.button(words("prepare.remove"), f"remove_npc/{npc.id}", data_confirm=warning),
        ),
        listing.hand_over(call, npcs=[npc]),
    )


def _opened(call: Call[Table], npc: Npc) -> Markup:
    block = stat_block.to_edit(
        call,
        npc.id,
        tokens.of_npc(npc.name),
        [_own_field(npc, field) for field in (_NAME, *_NUMBERS)],
        [_attack(call, npc, weapon) for weapon in npc.weapons],
        parts.button(
            call.words("ddj.add_weapon"), f"add_weapon/{npc.id}", "bare", data_icon=Icon.ADD
        ),
        saved_fields.show_all(call, [_own_field(npc, _NOTES)]),
        autofocus=call.focus_on == npc.id,
    )
    back = listing.back(call, call.state(listing.Shown).reached_from)
    head = h.div(data_show=call.scroll_to == npc.id)[typed_rolls.for_one(call, back), block]
    item = h.li(id=f"{call.uid}-{npc.id}", data_npc=npc.id)
    return Markup(item[head, _copies(call, npc), _rare(call, npc)])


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
