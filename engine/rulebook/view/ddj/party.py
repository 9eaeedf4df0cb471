"""Saved DDJ characters: any check in one tap, the sheet, and the ledger of rewards."""

from dataclasses import replace

from htpy import Node

from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import CONTESTS, STAT_OF
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.rolls import Check, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import check, common, opposed, sample
from rulebook.view.ddj.sheet import editor, growth
from rulebook.view.game import Tool
from rulebook.view.table import party

DIFFICULTY = replace(common.DIFFICULTY, default="")


def roll(call: Call[Table], character_id: str, preset: str) -> Node:
    character = roster.find(call.table.characters, character_id)
    modifier = modifier_for(character, preset)
    if preset in CONTESTS:
        return opposed.perform(call, preset, modifier, (character.name, ""))
    rolled = Check.roll(preset, character.name, modifier, call.source, call[DIFFICULTY])
    return check.result(call, rolled)


def load_sample(call: Call[Table]) -> None:
    samples = sample.party(call.words, lambda: party.sample_id(call))
    party.samples_added(call, call.table.apply(AddCharacters(samples)))


def add(call: Call[Table]) -> None:
    blank = Character(call.new_id(), party.new_name(call))
    party.blank_added(call, call.table.apply(AddCharacters((blank,))))


def _rolls(call: Call[Table], character: Character) -> Node:
    rolls = check.one_tap_rolls(call.words, character, (*STAT_OF, *CONTESTS))
    return [parts.fields(call, DIFFICULTY, opposed.OTHER), rolls]


def _folds(call: Call[Table], character: Character) -> Node:
    words, ledger = call.words, character.ledger
    title = words("ddj.ledger", number=ledger.level.number, xp=ledger.xp)
    return [
        party.sheet_fold(call, character, lambda: editor.draw(call, character)),
        parts.lazy_fold(call, "ledger", title, lambda: growth.draw(call, character)),
    ]


def draw(call: Call[Table]) -> Node:
    character = common.chosen(call)
    return party.draw(
        call,
        call.table.characters,
        lambda c: f"{c.hp}/{c.max_hp} HP",
        _rolls(call, character) if character else None,
        _folds(call, character) if character else None,
    )


TOOL = Tool(
    "ddj.party",
    draw,
    {
        **editor.ACTIONS,
        "choose": takes(party.choose, str),
        "sample": load_sample,
        "add": add,
        "as": takes(roll, str, str),
        "reroll": check.REROLL,
        "recontest": opposed.REROLL,
    },
    at_table=True,
)
