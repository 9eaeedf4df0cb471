"""Saved DDJ characters: any check in one tap, the sheet, and the ledger of rewards."""

from dataclasses import replace

from htpy import Node

from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import CONTESTS, MAIN_SIDES
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import award, check, common, opposed, rewards, sample, sheet
from rulebook.view.game import Tool
from rulebook.view.table import tabletop

DIFFICULTY = replace(common.DIFFICULTY, default="")
_STATS = {**common.STAT_OF, **{name: stats[0] for name, stats in CONTESTS.items()}}


def roll(call: Call, character_id: str, preset: str) -> Node:
    character: Character = roster.find(call.saved_characters, character_id)
    if preset in CONTESTS:
        return opposed.perform(
            call, preset, character.modifier(_STATS[preset]), (character.name, "")
        )
    return check.perform(call, check.check_by(character, preset, call[DIFFICULTY], MAIN_SIDES))


def load_sample(call: Call) -> None:
    tabletop.add_samples(call, sample.party(call.words))


def _rolls(call: Call, character: Character) -> Node:
    rolls = common.one_tap_rolls(call.words, character, _STATS)
    return [parts.fields(call, DIFFICULTY, opposed.OTHER), rolls]


def _folds(call: Call, character: Character) -> Node:
    words, ledger = call.words, character.ledger
    title = words("ddj.ledger", number=ledger.level.number, xp=ledger.xp)
    return [
        tabletop.sheet_fold(call, character, lambda: sheet.draw(call, character)),
        tabletop.lazy_fold(
            call, "ledger", title, lambda: rewards.ledger(words, character.id, ledger)
        ),
    ]


def draw(call: Call) -> Node:
    character = call.character
    return tabletop.party(
        call,
        lambda c: f"{c.hp}/{c.max_hp} HP",
        character and _rolls(call, character),
        character and _folds(call, character),
    )


TOOL = Tool(
    "ddj.party",
    draw,
    {
        **tabletop.PARTY_ACTIONS,
        **sheet.ACTIONS,
        "sample": load_sample,
        "add": lambda call: tabletop.add_blank(call, Character),
        "as": roll,
        "reroll": check.reroll,
        "recontest": opposed.reroll,
        "pick": award.pick,
    },
    at_table=True,
)
