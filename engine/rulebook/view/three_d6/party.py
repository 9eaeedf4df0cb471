"""Saved 3d6 characters: any skill with any attribute, in one tap."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, action_value
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Cast, Tool
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.three_d6 import check, common, sample, tiles
from rulebook.view.three_d6.sheet import editor, tracking
from rulebook.view.three_d6.tiles import Pair
from rulebook.view.widgets import icons, instruments, tokens, typed_rolls
from rulebook.view.widgets.icons import Icon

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
    call.reset(common.MODIFIERS)
    record = common.labelled(record, common.traits_caption(skill, attribute))
    return call.log(record, Cast((character.id,)))


def _rolls(call: Call[Table], character: Character) -> Node:
    try:
        modifiers, problem = call[common.MODIFIERS], None
    except RulesError as error:
        modifiers, problem = 0, parts.note(error.message(call.words.language))
    words, repeats = call.words, common.roll_repeats(call)

    def tile(pair: Pair) -> Node:
        av = "?" if problem else words.number(action_value(*pair, modifiers))
        action = tiles.roll_action(character.id, pair)
        return parts.button(tiles.face(words, pair, av), action, "tile", repeats=repeats)

    attributes, skills = tiles.usual_pairs(character)
    unusual = [
        tile((skill, attribute))
        for skill, usual in skills
        for attribute in (None, *character.attributes)
        if attribute != usual
    ]
    return [
        h.div(".trait-tiles")[map(tile, skills + attributes)],
        not call.refusal and problem,
        h.div(".party-difficulty")[call.show(DIFFICULTY)],
        parts.fold(
            words("traits.other_roll"),
            parts.fields(call, common.MODIFIERS),
            h.div(".trait-tiles.skills")[unusual],
            uid=f"{call.uid}-other",
        ),
        typed_rolls.for_one(call, dice=DICE),
    ]


def _line(call: Call[Table], character: Character) -> Node:
    is_chosen, words = character.id == call.campaign.chosen, call.words
    is_sample = members.is_sample(character.id)
    about = tracking.tags(words, character.effects) or (is_sample and words("table.sample"))
    action, pressed = f"choose/{character.id}", str(is_chosen).lower()
    return h.li[
        h.button(
            ".line", name="action", value=action, aria_pressed=pressed, data_character=character.id
        )[
            tokens.of_hero(character),
            h.span(".name")[h.bdi[character.name or "?"], " ", h.small[about]],
            icons.drawn(Icon.DONE if is_chosen else Icon.NEXT),
        ]
    ]


def _sheet(call: Call[Table], character: Character) -> Node:
    def content() -> Node:
        return [
            editor.draw(call, character),
            tracking.draw(call, character),
            editor.notes(call, character),
            members.remove_button(call, character),
        ]

    return members.sheet_fold(call, character, content)


def draw(call: Call[Table]) -> Node:
    words, character = call.words, common.chosen(call)
    party = call.table.characters
    lines = h.ul(".lines.abreast", aria_label=words("table.who"))[[_line(call, c) for c in party]]
    hint = parts.note(words("table.pick_who" if party else "table.empty_party"))
    return [
        parts.derived(bool(party) and lines, _rolls(call, character) if character else hint),
        instruments.result_slot(call, words("3d6.result_hint")),
        parts.derived(character is not None and _sheet(call, character)),
        parts.derived(
            h.div(".buttons")[
                character is not None and sending.character_button(call, character),
                not party and parts.button(words("table.load_sample"), "sample", "primary"),
                parts.button(words("table.new_character"), "add", id=f"{call.uid}-add"),
            ]
        ),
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
