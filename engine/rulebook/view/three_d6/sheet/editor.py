"""Editing any 3d6 sheet. A tool spreads `ACTIONS`, which include those of `tracking`."""

from itertools import count

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME, NOTES
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, named
from rulebook.systems.three_d6.sheet_commands import (
    AddTrait,
    EditTrait,
    RemoveTrait,
    Rename,
    SetNotes,
    TraitKind,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Choice, Number, Text, verbatim
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved, on_table
from rulebook.view.three_d6.sheet import tracking

_NAME = Text("name", "table.name", longest=NAME, wide=True)
_NOTES = Text("notes", "fields.notes", longest=NOTES, lines=4, wide=True)
_TRAIT_NAME = Text("name", "3d6.trait_name", longest=NAME)
_TRAIT_VALUE = Number("value", "3d6.trait_value", allowed=MODIFIER)


def _name_field(character: Character) -> Saved[Table]:
    def renamed(table: Table, name: str) -> Table:
        return table.apply(Rename(character.id, name))

    return on_table(f"rename/{character.id}", _NAME, character.name, renamed)


def _notes_field(character: Character) -> Saved[Table]:
    def noted(table: Table, notes: str) -> Table:
        return table.apply(SetNotes(character.id, notes))

    return on_table(f"notes/{character.id}", _NOTES, character.notes, noted)


def _trait_fields(owner: Character, kind: TraitKind, trait: Trait) -> list[Saved[Table]]:
    path, edit = f"trait/{owner.id}/{kind}/{trait.id}", EditTrait(owner.id, kind, trait.id)
    fields: list[Saved[Table]] = [
        on_table(path, _TRAIT_NAME, trait.name, lambda t, new: t.apply(edit._replace(name=new))),
        on_table(path, _TRAIT_VALUE, trait.value, lambda t, n: t.apply(edit._replace(value=n))),
    ]
    if kind is TraitKind.ATTRIBUTES or not owner.attributes:
        return fields
    options = {attribute.id: verbatim(attribute.name) for attribute in owner.attributes}
    usual = Choice("usual", "traits.usual", options={"": "3d6.none", **options}, wide=True)
    return [
        *fields,
        on_table(path, usual, trait.usual, lambda t, new: t.apply(edit._replace(usual=new))),
    ]


def _edit_text(call: Call[Table], character_id: str, _: str) -> Node:
    character = call.table.sheet(character_id)
    fields = [_name_field(character), _notes_field(character)]
    return sheet_fields.edit(call, fields, "table.sheet_edited", character.name)


def _edit_trait(
    call: Call[Table], character_id: str, kind: TraitKind, trait_id: str, _: str
) -> Node:
    owner = call.table.sheet(character_id)
    fields = _trait_fields(owner, kind, roster.find(kind.of(owner), trait_id))
    return sheet_fields.edit(call, fields, "table.sheet_edited", owner.name)


def _add_trait(call: Call[Table], character_id: str, kind: TraitKind) -> None:
    traits = kind.of(call.table.sheet(character_id))
    names = (call.words(f"3d6.new_{kind}", number=number) for number in count(len(traits) + 1))
    trait = Trait(call.new_id(), next(name for name in names if not named(traits, name)))
    call.change(
        call.table.apply(AddTrait(character_id, kind, trait)), "3d6.trait_added", trait.name
    )


def _remove_trait(call: Call[Table], character_id: str, kind: TraitKind, trait_id: str) -> None:
    trait = roster.find(kind.of(call.table.sheet(character_id)), trait_id)
    table = call.table.apply(RemoveTrait(character_id, kind, trait_id))
    call.change(table, "3d6.trait_removed", trait.name)


def _traits(call: Call[Table], owner: Character, kind: TraitKind) -> Node:
    words, traits, add = call.words, kind.of(owner), f"add_trait/{owner.id}/{kind}"

    def row(trait: Trait) -> Node:
        name, value, *usual = _trait_fields(owner, kind, trait)
        is_new = call.action == add and not call.refusal and trait is traits[-1]
        label = words("table.remove", name=trait.name)
        uid = f"{call.uid}-{owner.id}-{trait.id}"
        return h.div(".trait", id=uid, role="group", aria_label=trait.name)[
            sheet_fields.show(call, name, autofocus=is_new),
            sheet_fields.show(call, value),
            parts.button("✕", f"untrait/{owner.id}/{kind}/{trait.id}", aria_label=label),
            [sheet_fields.show(call, field) for field in usual],
        ]

    return h.div(".traits", id=f"{call.uid}-{kind}")[
        h.p(".subtitle")[words(f"3d6.{kind}")],
        not traits and parts.note(words(f"traits.about_{kind}")),
        h.div[[row(trait) for trait in traits]],
        parts.button(words(f"3d6.add_{kind}"), add),
    ]


def draw(call: Call[Table], character: Character, *, is_new: bool = False) -> Node:
    """The name, traits and notes. A new character's name takes the focus."""
    return h.div(".trait-editor")[
        h.div(".fields")[sheet_fields.show(call, _name_field(character), autofocus=is_new)],
        [_traits(call, character, kind) for kind in TraitKind],
        sheet_fields.show_all(call, [_notes_field(character)]),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "rename": takes(_edit_text, str, str),
    "notes": takes(_edit_text, str, str),
    "trait": takes(_edit_trait, str, TraitKind, str, str),
    "add_trait": takes(_add_trait, str, TraitKind),
    "untrait": takes(_remove_trait, str, TraitKind, str),
    **tracking.ACTIONS,
}
