"""Saved 3d6 characters: any skill with any attribute in one tap, and the sheet."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts, tabletop
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text
from rulebook.view.game import Tool
from rulebook.view.three_d6 import check, common

DIFFICULTY = replace(common.DIFFICULTY, default="", wide=True)
CHARACTER_NAME = Text("name", "table.name", longest=NAME, wide=True)
TRAIT_NAME = Text("name", "3d6.trait_name", longest=NAME)
TRAIT_VALUE = Number("value", "3d6.trait_value", allowed=MODIFIER)
_KINDS = ("attributes", "skills")

_SAMPLES = {
    "woody": ({"com": 3, "men": 2}, {"hide": 3, "locks": 2}),
    "vanya": ({"com": 4, "men": 2}, {"perception": 2, "climbing": 1}),
}


def load_sample(call: Call) -> None:
    def traits(values: dict[str, int]) -> tuple[Trait, ...]:
        return tuple(Trait(key, call.words(f"3d6.sample_{key}"), v) for key, v in values.items())

    party = [
        Character(name, call.words(f"3d6.sample_{name}"), *map(traits, sheet))
        for name, sheet in _SAMPLES.items()
    ]
    tabletop.add_samples(call, party)


def roll(call: Call, character_id: str, skill_id: str, attribute_id: str) -> Node:
    character: Character = roster.find(call.saved_characters, character_id)
    skill = roster.find(character.skills, skill_id) if skill_id else None
    attribute = roster.find(character.attributes, attribute_id) if attribute_id else None
    difficulty = common.difficulty_in(call, DIFFICULTY)
    record = check.judged(action_value(skill, attribute), difficulty, call.source, character.name)
    return call.log(replace(record, label=" + ".join(t.name for t in (skill, attribute) if t)))


def _with_traits(table: Table, character_id: str, kind: str, change: Any) -> Table:
    if kind not in _KINDS:
        raise RulesError("unknown_choice")
    character = roster.find(table.characters, character_id)
    return table.updated(replace(character, **{kind: change(getattr(character, kind))}))


def add_trait(call: Call, character_id: str, kind: str) -> None:
    def longer(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
        name = call.words(f"3d6.new_{kind}", number=len(traits) + 1)
        return (*traits, Trait(call.new_id(), name))

    call.change(_with_traits(call.save.table, character_id, kind, longer), "table.sheet_edited")


def remove_trait(call: Call, character_id: str, kind: str, trait_id: str) -> None:
    table = _with_traits(call.save.table, character_id, kind, lambda t: roster.without(t, trait_id))
    call.change(table, "table.sheet_edited")


def edit_trait(call: Call, character_id: str, kind: str, trait_id: str, _: str) -> None:
    def change(table: Table, name: str, value: Any) -> Table:
        def edited(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
            return roster.put(traits, replace(roster.find(traits, trait_id), **{name: value}))

        return _with_traits(table, character_id, kind, edited)

    tabletop.edit(call, (TRAIT_NAME, TRAIT_VALUE), change)


def rename(call: Call, character_id: str, _: str) -> None:
    def change(table: Table, _: str, name: str) -> Table:
        return table.updated(replace(roster.find(table.characters, character_id), name=name))

    tabletop.edit(call, (CHARACTER_NAME,), change)


def _rolls(call: Call, character: Character) -> Node:
    def roll_button(caption: str, skill: Trait | None, attribute: Trait | None) -> Node:
        action = (
            f"roll/{character.id}/{skill.id if skill else ''}/{attribute.id if attribute else ''}"
        )
        av = call.words("3d6.av_is", av=action_value(skill, attribute))
        return parts.button(caption, action, small=av)

    def row(title: str, *shown: Node) -> Node:
        return h.div(".chips.rolls", role="group", aria_label=title)[h.small[title], shown]

    attributes = character.attributes
    return [
        parts.fields(call, DIFFICULTY),
        row(call.words("3d6.attributes"), [roll_button(a.name, None, a) for a in attributes]),
        [
            row(
                skill.name,
                roll_button(call.words("3d6.alone"), skill, None),
                [roll_button(f"+ {a.name}", skill, a) for a in attributes],
            )
            for skill in character.skills
        ],
    ]


def _sheet(call: Call, character: Character) -> Node:
    words = call.words

    def trait_row(kind: str, trait: Trait) -> Node:
        place = f"{character.id}/{kind}/{trait.id}"
        return h.div(".fields.item")[
            tabletop.bound(call, TRAIT_NAME, f"trait/{place}", trait.name),
            tabletop.bound(call, TRAIT_VALUE, f"trait/{place}", trait.value),
            parts.button(words("table.remove", name=trait.name), f"untrait/{place}", "quiet wide"),
        ]

    def content() -> Node:
        return [
            h.div(".fields")[
                tabletop.bound(call, CHARACTER_NAME, f"rename/{character.id}", character.name)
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


def draw(call: Call) -> Node:
    character = call.character
    return tabletop.party(
        call,
        lambda _: "",
        character and _rolls(call, character),
        character and _sheet(call, character),
    )


TOOL = Tool(
    "3d6.party",
    draw,
    {
        **tabletop.PARTY_ACTIONS,
        "sample": load_sample,
        "add": lambda call: tabletop.add_blank(call, Character),
        "roll": roll,
        "rename": rename,
        "trait": edit_trait,
        "add_trait": add_trait,
        "untrait": remove_trait,
    },
    at_table=True,
)
