"""Saved DDJ characters: any check in one tap, the sheet, and the ledger of rewards."""

from dataclasses import replace

from htpy import Node

from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import CONTESTS, STAT_OF
from rulebook.systems.ddj.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.ddj.rolls import Check, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import award, check, common, opposed, rewards, sample, sheet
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


def remove(call: Call[Table], character_id: str) -> Node:
    return party.removed(call, call.table.apply(RemoveCharacter(character_id)), character_id)


def _rolls(call: Call[Table], character: Character) -> Node:
    rolls = check.one_tap_rolls(call.words, character, (*STAT_OF, *CONTESTS))
    return [parts.fields(call, DIFFICULTY, opposed.OTHER), rolls]


def _folds(call: Call[Table], character: Character) -> Node:
    words, ledger = call.words, character.ledger
    title = words("ddj.ledger", number=ledger.level.number, xp=ledger.xp)
    return [
        party.sheet_fold(call, character, lambda: sheet.draw(call, character)),
        parts.lazy_fold(call, "ledger", title, lambda: rewards.ledger(words, character.id, ledger)),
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
        **sheet.ACTIONS,
        "choose": takes(party.choose, str),
        "sample": load_sample,
        "add": add,
        "remove": takes(remove, str),
        "as": takes(roll, str, str),
        "reroll": check.REROLL,
        "recontest": opposed.REROLL,
        "pick": award.PICK,
    },
    at_table=True,
)
