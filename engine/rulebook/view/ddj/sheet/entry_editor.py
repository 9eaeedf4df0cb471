"""Editing abilities, skills and gear: the player's words, and the GM's numbers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj import entry_commands as commands
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import ABOUT, FORMULA, RATING, Entry, Kind
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.things import behaviour, handing
from rulebook.view.fields import OptionalNumber, Text
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved, prose, saved

ENTRY_NAME = Text("name", "sheet.entry_name", longest=NAME, wide=True)
ENTRY_ABOUT = Text("about", "fields.about", longest=ABOUT, lines=2, wide=True)
_FORMULA = Text("formula", "sheet.formula", longest=FORMULA, literal=True)
_DICE = replace(_FORMULA, label="ddj.weapon_dice")
_RATED = (Kind.SKILL, Kind.ARMOUR, Kind.ITEM)


def title(words: Words, entry: Entry) -> str:
    return entry.name or words(f"ddj.{entry.kind}")


def _wording(owner: Character, entry: Entry) -> list[Saved]:
    ids, path = (owner.id, entry.id), f"entry/{owner.id}/{entry.id}"
    name = replace(ENTRY_NAME, label=f"ddj.{entry.kind}") if entry.awaits_gm else ENTRY_NAME
    return [
        saved(path, name, entry.name, lambda new: commands.DescribeEntry(*ids, name=new)),
        prose(path, ENTRY_ABOUT, entry.about, lambda new: commands.DescribeEntry(*ids, about=new)),
    ]


def _numbers(owner: Character, entry: Entry) -> list[Saved]:
    ids, path = (owner.id, entry.id), f"entry/{owner.id}/{entry.id}"
    dice = _DICE if entry.kind is Kind.WEAPON else _FORMULA
    fields = [saved(path, dice, entry.formula, lambda new: commands.SetFormula(*ids, new))]
    if entry.kind in _RATED:
        assumed = owner.armour if entry.kind is Kind.ARMOUR else 1
        label = f"sheet.rating_{entry.kind}"
        rating = OptionalNumber("rating", label, allowed=RATING, clearable=False, assumed=assumed)
        fields.append(saved(path, rating, entry.rating, lambda n: commands.SetRating(*ids, n)))
    return fields


def _behaviour(call: Call[Table], owner: Character, entry: Entry) -> Node:
    fields, title = behaviour.settings(owner, entry), call.words("things.behaviour")
    fold = f"behaviour-{owner.id}-{entry.id}"
    shown = partial(saved_fields.show_all, call, fields)
    return bool(fields) and h.div(".wide")[parts.lazy_fold(call, fold, title, shown)]


def draw(call: Call[Table], owner: Character, entry: Entry, *, numbers: bool = True) -> Node:
    """Without `numbers`, only what a player may set."""
    words, path = call.words, f"{owner.id}/{entry.id}"
    name, about = _wording(owner, entry)
    attacks = [
        parts.button(words(f"ddj.{kind}"), f"arm/{path}/{kind}")
        for kind in DamageKind
        if numbers and entry.kind is Kind.WEAPON
    ]
    remove = words("table.remove", name=title(words, entry))
    return h.div(".fields.item", id=f"{call.uid}-entry-{owner.id}-{entry.id}")[
        saved_fields.show(call, name, autofocus=call.focus_on == entry.id),
        saved_fields.show(call, about),
        numbers and [saved_fields.show(call, field) for field in _numbers(owner, entry)],
        [saved_fields.show(call, field) for field in behaviour.counts(owner, entry)],
        numbers and _behaviour(call, owner, entry),
        numbers and not entry.awaits_gm and handing.control(call, owner, entry),
        bool(attacks) and h.div(".chips.wide")[h.small[words("sheet.make_attack")], attacks],
        parts.button(remove, f"drop_entry/{path}", "quiet wide"),
    ]


def folded(call: Call[Table], owner: Character, entry: Entry) -> Node:
    words = call.words
    caption: Node = [h.bdi[title(words, entry)], " ", h.small[words(f"ddj.{entry.kind}")]]
    return parts.lazy_fold(
        call, fold_name(owner.id, entry.id), caption, lambda: draw(call, owner, entry)
    )


def fold_name(owner: str, entry: str) -> str:
    return f"open-{owner}-{entry}"


def add_buttons(words: Words, owner: Character, kinds: Iterable[Kind], verb: str) -> Node:
    """`verb` is `add_entry`, or `propose` for one that waits for the GM's numbers."""
    return h.div(".chips", id=f"{verb}-{owner.id}")[
        [
            parts.button(words(f"ddj.{kind}"), f"{verb}/{owner.id}/{kind}", data_icon=Icon.ADD)
            for kind in kinds
        ]
    ]


def _add(call: Call[Table], owner: str, kind: Kind, *, awaits_gm: bool = False) -> None:
    entry = Entry(call.new_id(), "", kind, awaits_gm=awaits_gm)
    call.do(commands.AddEntry(owner, entry), call.table.character(owner).name)
    call.fill(fold_name(owner, entry.id), "on")
    call.focus_on = entry.id


def _edit(call: Call[Table], owner_id: str, entry_id: str, _: str) -> Node:
    owner = call.table.character(owner_id)
    entry = roster.find(owner.entries, entry_id)
    fields = [*_wording(owner, entry), *_numbers(owner, entry)]
    fields += [*behaviour.counts(owner, entry), *behaviour.settings(owner, entry)]
    return saved_fields.edit(call, fields, owner.name)


def _arm(call: Call[Table], owner: str, entry: str, kind: DamageKind) -> None:
    call.do(commands.MakeAttack(owner, entry, kind), call.table.character(owner).name)


def _drop(call: Call[Table], owner: str, entry: str) -> None:
    name = roster.find(call.table.character(owner).entries, entry).name
    call.do(commands.RemoveEntry(owner, entry), name)


def _close(call: Call[Table], owner: str, entry_id: str) -> None:
    """An entry that is still just as it was added goes with its form."""
    for entry in call.table.character(owner).entries:
        if entry == Entry(entry_id, "", entry.kind, worn=entry.worn):
            _drop(call, owner, entry_id)


ACTIONS: dict[str, Action[Table]] = {
    "add_entry": takes(_add, str, Kind),
    "propose": takes(partial(_add, awaits_gm=True), str, Kind),
    "entry": takes(_edit, str, str, str),
    "arm": takes(_arm, str, str, DamageKind),
    "drop_entry": takes(_drop, str, str),
    "close_entry": takes(_close, str, str),
    **handing.HAND,
}
