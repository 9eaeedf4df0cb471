"""Saved 3d6 characters: any skill with any attribute, in one tap."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Cast, Tool
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.three_d6 import check, common, sample
from rulebook.view.three_d6.sheet import editor, tracking
from rulebook.view.widgets import typed_rolls

DIFFICULTY = replace(common.DIFFICULTY, default="")


def add(call: Call[Table]) -> None:
    blank = Character(call.new_id(), members.new_name(call))
    members.add_blank(call, AddCharacters((blank,)), blank)
    call.focus_on = blank.id


def remove(call: Call[Table], character_id: str) -> Node:
    return members.remove(call, RemoveCharacter(character_id), character_id)


def roll(call: Call[Table], character_id: str, skill_id: str, attribute_id: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    skill = roster.find(character.skills, skill_id) if skill_id else None
    attribute = roster.find(character.attributes, attribute_id) if attribute_id else None
    difficulty = common.difficulty_in(call, DIFFICULTY)
    av = action_value(skill, attribute, call[common.MODIFIERS])
    record = check.thrown(call, av, difficulty, character.name)
    common.use_up_modifiers(call)
    record = common.labelled(record, common.traits_caption(skill, attribute))
    return call.log(record, Cast((character.id,)))


def _rolls(call: Call[Table], character: Character) -> Node:
    try:
        modifiers, problem = call[common.MODIFIERS], None
    except RulesError as error:
        modifiers, problem = 0, parts.note(error.message(call.words.language))
    repeats = common.roll_repeats(call)

    def roll_button(caption: str, skill: Trait | None, attribute: Trait | None) -> Node:
        action = (
            f"roll/{character.id}/{skill.id if skill else ''}/{attribute.id if attribute else ''}"
        )
        av = "?" if problem else call.words.number(action_value(skill, attribute, modifiers))
        return parts.button(caption, action, small=call.words("3d6.av_is", av=av), repeats=repeats)

    def row(title: str, *shown: Node) -> Node:
        return h.div(".chips.rolls", role="group", aria_label=title)[h.small[title], shown]

    attributes = character.attributes
    return [
        parts.fields(call, common.MODIFIERS, DIFFICULTY),
        not call.refusal and problem,
        typed_rolls.for_one(call, dice=DICE),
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
            editor.draw(call, character),
            tracking.draw(call, character),
            members.remove_button(call, character),
        ]

    return members.sheet_fold(call, character, content)


def draw(call: Call[Table]) -> Node:
    words, character = call.words, common.chosen(call)
    rolls = sheet = None
    if character:
        send = h.div(".hand-over")[sending.character_button(call, character)]
        rolls, sheet = _rolls(call, character), [_sheet(call, character), send]
    return [
        members.draw(call, call.table.characters, lambda _: "", rolls, sheet),
        parts.fold(
            words("3d6.players"),
            h.div(".hand-over")[sending.invitation_button(call)],
            h.a(".button.receive", href="#paste")[words("3d6.receive_character")],
        ),
    ]


TOOL = Tool(
    "3d6.party",
    draw,
    {
        "choose": takes(members.choose, str),
        "sample": sample.load,
        "add": add,
        "remove": takes(remove, str),
        "roll": takes(roll, str, str, str),
        **editor.ACTIONS,
        **sending.sends(),
    },
    (common.MODIFIERS,),
    at_table=True,
    ahead=True,
)
