"""Saved 3d6 characters: any skill with any attribute, in one tap."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import Tool
from rulebook.view.table import tabletop
from rulebook.view.three_d6 import check, common, sheet

DIFFICULTY = replace(common.DIFFICULTY, default="")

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
    record = check.judged(
        action_value(skill, attribute, call[common.MODIFIERS]),
        difficulty,
        call.source,
        character.name,
    )
    return call.log(replace(record, label=" + ".join(t.name for t in (skill, attribute) if t)))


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


def draw(call: Call) -> Node:
    character = call.character
    return tabletop.party(
        call,
        lambda _: "",
        character and _rolls(call, character),
        character and sheet.draw(call, character),
    )


TOOL = Tool(
    "3d6.party",
    draw,
    {
        **tabletop.PARTY_ACTIONS,
        "sample": load_sample,
        "add": lambda call: tabletop.add_blank(call, Character),
        "roll": roll,
        **sheet.ACTIONS,
    },
    at_table=True,
)
