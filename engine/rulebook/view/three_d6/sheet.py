"""Editing a 3d6 sheet."""

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait
from rulebook.systems.three_d6.sheet_commands import (
    AddTrait,
    EditTrait,
    RemoveTrait,
    Rename,
    TraitKind,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.table import party, sheet_fields
from rulebook.view.table.sheet_fields import Saved, on_table

CHARACTER_NAME = Text("name", "table.name", longest=NAME, wide=True)
TRAIT_NAME = Text("name", "3d6.trait_name", longest=NAME)
TRAIT_VALUE = Number("value", "3d6.trait_value", allowed=MODIFIER)


def _name_field(character: Character) -> Saved[Table]:
    def renamed(table: Table, name: str) -> Table:
        return table.apply(Rename(character.id, name))

    return on_table(f"rename/{character.id}", CHARACTER_NAME, character.name, renamed)


def _trait_fields(owner: Character, kind: TraitKind, trait: Trait) -> list[Saved[Table]]:
    def renamed(table: Table, name: str) -> Table:
        return table.apply(EditTrait(owner.id, kind, trait.id, name=name))

    def revalued(table: Table, value: int) -> Table:
        return table.apply(EditTrait(owner.id, kind, trait.id, value=value))

    path = f"trait/{owner.id}/{kind}/{trait.id}"
    return [
        on_table(path, TRAIT_NAME, trait.name, renamed),
        on_table(path, TRAIT_VALUE, trait.value, revalued),
    ]


def rename(call: Call[Table], character_id: str, _: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    return sheet_fields.edit(call, [_name_field(character)], "table.sheet_edited", character.name)


def edit_trait(
    call: Call[Table], character_id: str, kind: TraitKind, trait_id: str, _: str
) -> Node:
    owner = roster.find(call.table.characters, character_id)
    fields = _trait_fields(owner, kind, roster.find(kind.of(owner), trait_id))
    return sheet_fields.edit(call, fields, "table.sheet_edited", owner.name)


def add_trait(call: Call[Table], character_id: str, kind: TraitKind) -> None:
    owner = roster.find(call.table.characters, character_id)
    trait = Trait(call.new_id(), call.words(f"3d6.new_{kind}", number=len(kind.of(owner)) + 1))
    call.change(call.table.apply(AddTrait(owner.id, kind, trait)), "3d6.trait_added", trait.name)


def remove_trait(call: Call[Table], character_id: str, kind: TraitKind, trait_id: str) -> None:
    trait = roster.find(kind.of(roster.find(call.table.characters, character_id)), trait_id)
    table = call.table.apply(RemoveTrait(character_id, kind, trait_id))
    call.change(table, "3d6.trait_removed", trait.name)


def draw(call: Call[Table], character: Character) -> Node:
    words = call.words

    def trait_row(kind: TraitKind, trait: Trait) -> Node:
        action = f"untrait/{character.id}/{kind}/{trait.id}"
        remove = parts.button(words("table.remove", name=trait.name), action, "quiet wide")
        fields = _trait_fields(character, kind, trait)
        return sheet_fields.show_all(call, fields, remove, style="item")

    def content() -> Node:
        name = sheet_fields.show(call, _name_field(character), autofocus=call.action == "add")
        return [
            h.div(".fields")[name],
            [
                [
                    h.p(".subtitle")[words(f"3d6.{kind}")],
                    [trait_row(kind, trait) for trait in kind.of(character)],
                    parts.button(words(f"3d6.add_{kind}"), f"add_trait/{character.id}/{kind}"),
                ]
                for kind in TraitKind
            ],
            party.remove_button(call, character),
        ]

    return party.sheet_fold(call, character, content)


ACTIONS: dict[str, Action[Table]] = {
    "rename": takes(rename, str, str),
    "trait": takes(edit_trait, str, TraitKind, str, str),
    "add_trait": takes(add_trait, str, TraitKind),
    "untrait": takes(remove_trait, str, TraitKind, str),
}
