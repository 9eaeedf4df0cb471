"""Saved 3d6 characters: any skill with any attribute, in one tap."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.table import party
from rulebook.view.three_d6 import check, common
from rulebook.view.three_d6.sheet import editor, tracking

DIFFICULTY = replace(common.DIFFICULTY, default="")

_SAMPLES = {
    "woody": ({"com": 3, "men": 2}, {"hide": 3, "locks": 2}),
    "vanya": ({"com": 4, "men": 2}, {"perception": 2, "climbing": 1}),
}


def load_sample(call: Call[Table]) -> None:
    def traits(values: dict[str, int]) -> tuple[Trait, ...]:
        return tuple(Trait(key, call.words(f"3d6.sample_{key}"), v) for key, v in values.items())

    samples = tuple(
        Character(party.sample_id(call), call.words(f"3d6.sample_{name}"), *map(traits, numbers))
        for name, numbers in _SAMPLES.items()
    )
    party.samples_added(call, call.table.apply(AddCharacters(samples)))


def add(call: Call[Table]) -> None:
    blank = Character(call.new_id(), party.new_name(call))
    party.blank_added(call, call.table.apply(AddCharacters((blank,))))


def remove(call: Call[Table], character_id: str) -> Node:
    return party.removed(call, call.table.apply(RemoveCharacter(character_id)), character_id)


def roll(call: Call[Table], character_id: str, skill_id: str, attribute_id: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    skill = roster.find(character.skills, skill_id) if skill_id else None
    attribute = roster.find(character.attributes, attribute_id) if attribute_id else None
    difficulty = common.difficulty_in(call, DIFFICULTY)
    record = check.judged(
        action_value(skill, attribute, call[common.MODIFIERS]),
        difficulty,
        call.source,
        character.name,
    )
    return call.log(replace(record, label=" + ".join(t.name for t in (skill, attribute) if t)))


def _rolls(call: Call[Table], character: Character) -> Node:
    def roll_button(caption: str, skill: Trait | None, attribute: Trait | None) -> Node:
        action = (
            f"roll/{character.id}/{skill.id if skill else ''}/{attribute.id if attribute else ''}"
        )
        av = call.words("3d6.av_is", av=action_value(skill, attribute))
        return parts.button(caption, action, small=av, repeats=True)

    def row(title: str, *shown: Node) -> Node:
        return h.div(".chips.rolls", role="group", aria_label=title)[h.small[title], shown]

    attributes = character.attributes
    return [
        parts.fields(call, common.MODIFIERS, DIFFICULTY),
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


def _sheet(call: Call[Table], character: Character) -> Node:
    def content() -> Node:
        return [
            editor.draw(call, character, is_new=call.action == "add"),
            tracking.draw(call, character),
            party.remove_button(call, character),
        ]

    return party.sheet_fold(call, character, content)


def draw(call: Call[Table]) -> Node:
    character = common.chosen(call)
    return party.draw(
        call,
        call.table.characters,
        lambda _: "",
        _rolls(call, character) if character else None,
        _sheet(call, character) if character else None,
    )


TOOL = Tool(
    "3d6.party",
    draw,
    {
        "choose": takes(party.choose, str),
        "sample": load_sample,
        "add": add,
        "remove": takes(remove, str),
        "roll": takes(roll, str, str, str),
        **editor.ACTIONS,
    },
    at_table=True,
)
