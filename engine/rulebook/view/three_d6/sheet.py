"""Editing a 3d6 sheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.table import sheet_fields, tabletop

CHARACTER_NAME = Text("name", "table.name", longest=NAME, wide=True)
TRAIT_NAME = Text("name", "3d6.trait_name", longest=NAME)
TRAIT_VALUE = Number("value", "3d6.trait_value", allowed=MODIFIER)
_KINDS = ("attributes", "skills")


def _with_traits(
    table: Table,
    character_id: str,
    kind: str,
    change: Callable[[tuple[Trait, ...]], tuple[Trait, ...]],
) -> Table:
    if kind not in _KINDS:
        raise RulesError("unknown_choice")
    character = roster.find(table.characters, character_id)
    changed: dict[str, Any] = {kind: change(getattr(character, kind))}
    return table.updated(replace(character, **changed))


def add_trait(call: Call, character_id: str, kind: str) -> None:
    def longer(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
        name = call.words(f"3d6.new_{kind}", number=len(traits) + 1)
        return (*traits, Trait(call.new_id(), name))

    call.change(_with_traits(call.table, character_id, kind, longer), "table.sheet_edited")


def remove_trait(call: Call, character_id: str, kind: str, trait_id: str) -> None:
    table = _with_traits(call.table, character_id, kind, lambda t: roster.without(t, trait_id))
    call.change(table, "table.sheet_edited")


def edit_trait(call: Call, character_id: str, kind: str, trait_id: str, _: str) -> Node:
    def change(table: Table, name: str, value: Any) -> Table:
        def edited(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
            return roster.put(traits, replace(roster.find(traits, trait_id), **{name: value}))

        return _with_traits(table, character_id, kind, edited)

    return sheet_fields.edit(call, (TRAIT_NAME, TRAIT_VALUE), change)


def rename(call: Call, character_id: str, _: str) -> Node:
    def change(table: Table, _: str, name: str) -> Table:
        return table.updated(replace(roster.find(table.characters, character_id), name=name))

    return sheet_fields.edit(call, (CHARACTER_NAME,), change)


def draw(call: Call, character: Character) -> Node:
    words = call.words

    def trait_row(kind: str, trait: Trait) -> Node:
        place = f"{character.id}/{kind}/{trait.id}"
        return h.div(".fields.item")[
            sheet_fields.show(call, TRAIT_NAME, f"trait/{place}", trait.name),
            sheet_fields.show(call, TRAIT_VALUE, f"trait/{place}", trait.value),
            parts.button(words("table.remove", name=trait.name), f"untrait/{place}", "quiet wide"),
        ]

    def content() -> Node:
        return [
            h.div(".fields")[
                sheet_fields.show(call, CHARACTER_NAME, f"rename/{character.id}", character.name)
            ],
            [
                [
                    h.p(".subtitle")[words(f"3d6.{kind}")],
                    [trait_row(kind, trait) for trait in getattr(character, kind)],
                    parts.button(words(f"3d6.add_{kind}"), f"add_trait/{character.id}/{kind}"),
                ]
                for kind in _KINDS
            ],
            tabletop.remove_button(call, character),
        ]

    return tabletop.sheet_fold(call, character, content)


ACTIONS: dict[str, Callable[..., Node]] = {
    "rename": rename,
    "trait": edit_trait,
    "add_trait": add_trait,
    "untrait": remove_trait,
}
