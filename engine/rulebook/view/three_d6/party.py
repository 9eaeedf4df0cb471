"""The Party tab: a grid of characters by their skills and attributes, where a tap rolls."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, action_value
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.game import Cast, Tool
from rulebook.view.party import grid, members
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
    grid.show_new(call, blank.id)


def choose(call: Call[Table], character_id: str) -> None:
    grid.toggle(call, roster.find(call.table.characters, character_id).id)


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


def _tiles(
    words: Words, owner: str, pairs: list[Pair], modifiers: int | None, *, repeats: bool
) -> Node:
    def tile(pair: Pair) -> Markup:
        av = "?" if modifiers is None else words.number(action_value(*pair, modifiers))
        action = tiles.roll_action(owner, pair)
        return parts.button(tiles.face(words, pair, av), action, "tile", repeats=repeats)

    return h.div(".trait-tiles")[map(tile, pairs)]


@lru_cache(maxsize=256)
def _row(
    words: Words, character: Character, modifiers: int | None, *, is_open: bool, repeats: bool
) -> Markup:
    is_sample = members.is_sample(character.id)
    about = tracking.tags(words, character.effects) or (is_sample and words("table.sample"))
    attributes, skills = tiles.usual_pairs(character)
    return parts.rendered(
        grid.opener(character.id, is_open=is_open)[
            tokens.of_hero(character),
            h.span(".name")[h.bdi[character.name or "?"], " ", h.small[about]],
            icons.drawn(Icon.CLOSE if is_open else Icon.NEXT),
        ],
        _tiles(words, character.id, skills + attributes, modifiers, repeats=repeats),
    )


def _sheet(call: Call[Table], character: Character) -> Node:
    return [
        editor.draw(call, character),
        tracking.draw(call, character),
        editor.notes(call, character),
        members.remove_button(call, character),
    ]


def _details(call: Call[Table], character: Character, modifiers: int | None) -> Node:
    """Modifiers, each skill with the attributes that it doesn't usually take, and the sheet."""
    unusual: list[Pair] = [
        (skill, attribute)
        for skill, usual in tiles.usual_pairs(character)[1]
        for attribute in (None, *character.attributes)
        if attribute != usual
    ]
    repeats = common.roll_repeats(call)
    return h.div(".details", id=f"{call.uid}-details-{character.id}")[
        h.div(data_show=call.scroll_to == character.id)[
            parts.fields(call, common.MODIFIERS),
            _tiles(call.words, character.id, unusual, modifiers, repeats=repeats),
        ],
        members.sheet_fold(call, character, lambda: _sheet(call, character)),
        h.div(".hand-over")[sending.character_button(call, character)],
    ]


def _party(call: Call[Table]) -> Node:
    words, repeats = call.words, common.roll_repeats(call)
    opened = roster.get(call.table.characters, grid.opened(call))
    try:  # their field closes with the details
        modifiers, problem = call[common.MODIFIERS] if opened else 0, None
    except RulesError as error:
        modifiers, problem = None, parts.note(error.message(words.language))

    def item(character: Character) -> Markup:
        is_open = character is opened
        row = _row(words, character, modifiers, is_open=is_open, repeats=repeats)
        return grid.item(row, is_open and _details(call, character, modifiers))

    rows = Markup().join(map(item, call.table.characters))
    return [
        parts.derived(
            h.div(".party-grid.plate")[
                h.ul(".lines", aria_label=words("3d6.party_title"))[rows], grid.adder(call, "bare")
            ],
            not call.refusal and problem,
        ),
        instruments.result_slot(call, words("3d6.party_hint")),
        parts.derived(typed_rolls.for_one(call, call.show(DIFFICULTY), dice=DICE)),
    ]


def _empty(call: Call[Table]) -> Node:
    load = parts.button(call.words("table.load_sample"), "sample", "primary")
    return [
        parts.derived(parts.note(call.words("table.empty_party"))),
        parts.output(call),
        parts.buttons(load, grid.adder(call)),
    ]


def draw(call: Call[Table]) -> Node:
    return [
        _party(call) if call.table.characters else _empty(call),
        parts.fold(
            call.words("3d6.players"),
            h.div(".hand-over")[sending.invitation_button(call)],
            h.a(".button.receive", href="#paste")[call.words("3d6.receive_character")],
        ),
    ]


TOOL = Tool(
    "3d6.party",
    draw,
    {
        "choose": takes(choose, str),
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
