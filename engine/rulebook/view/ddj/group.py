"""A DDJ check for several characters at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulebook.stored.record import Record
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import MAIN_SIDES, NAMED_CHECKS
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.ddj import check, common
from rulebook.view.fields import Choice, Field
from rulebook.view.party.group_check import group_tool, ticked
from rulebook.view.widgets import typed_rolls

PRESET = Choice(
    "preset", "ddj.preset", "investigation", options=common.CHECKS, wide=True, remembered=False
)
DIFFICULTY = replace(common.DIFFICULTY, default="", remembered=False)


def fields(call: Call[Table]) -> list[Field[Any] | None]:
    return [PRESET, DIFFICULTY, replace(common.DIE, hidden=call.text(PRESET) in NAMED_CHECKS)]


def judge(call: Call[Table]) -> list[Record]:
    preset, difficulty = call[PRESET], call[DIFFICULTY]
    sides = int(call[common.DIE])
    return rolled_by(call, ticked(call, call.table.present), preset, difficulty, sides)


def rolled_by(
    call: Call[Table],
    heroes: Sequence[Character],
    preset: str,
    difficulty: int | None,
    sides: int = MAIN_SIDES,
) -> list[Record]:
    def judged(character: Character) -> Record:
        who, modifier = character.name, modifier_for(character, preset)
        helped = check.helped_by(call.words, character, preset)
        rolled = check.thrown(
            call, preset, who, modifier, difficulty, sides, slot=character.id, helped=helped
        )
        return check.record(rolled)

    return [judged(character) for character in heroes]


TOOL = group_tool(
    "ddj",
    fields,
    judge,
    among=lambda table: table.present,
    more=lambda call: typed_rolls.for_each(call, call.table.present),
)
