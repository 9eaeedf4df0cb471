"""A DDJ check for several characters at once."""

from dataclasses import replace
from typing import Any

from rulebook.stored.record import Record
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import NAMED_CHECKS
from rulebook.view.call import Call
from rulebook.view.ddj import check, common
from rulebook.view.fields import Choice, Field
from rulebook.view.table.group import group_tool

PRESET = Choice(
    "preset", "ddj.preset", "investigation", options=common.CHECKS, wide=True, memory=""
)
DIFFICULTY = replace(common.DIFFICULTY, default="", memory="")


def fields(call: Call) -> list[Field[Any] | None]:
    return [PRESET, DIFFICULTY, replace(common.DIE, hidden=call.text(PRESET) in NAMED_CHECKS)]


def judge(call: Call, character: Character) -> Record:
    theirs = check.check_by(character, call[PRESET], call[DIFFICULTY], int(call[common.DIE]))
    return theirs.record(theirs.roll(call.source))


TOOL = group_tool("ddj", fields, judge)
