"""A DDJ check for several characters at once."""

from dataclasses import replace
from typing import Any

from rulebook.stored.record import Record
from rulebook.systems.ddj.checks import NAMED_CHECKS
from rulebook.systems.ddj.rolls import Check, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.ddj import check, common
from rulebook.view.fields import Choice, Field
from rulebook.view.table.group import group_tool, ticked

PRESET = Choice(
    "preset", "ddj.preset", "investigation", options=common.CHECKS, wide=True, remembered=False
)
DIFFICULTY = replace(common.DIFFICULTY, default="", remembered=False)


def fields(call: Call[Table]) -> list[Field[Any] | None]:
    return [PRESET, DIFFICULTY, replace(common.DIE, hidden=call.text(PRESET) in NAMED_CHECKS)]


def judge(call: Call[Table]) -> list[Record]:
    preset, difficulty, sides = call[PRESET], call[DIFFICULTY], int(call[common.DIE])
    rolled = [
        Check.roll(preset, c.name, modifier_for(c, preset), call.source, difficulty, sides)
        for c in ticked(call, call.table.characters)
    ]
    return [check.record(theirs) for theirs in rolled]


TOOL = group_tool("ddj", fields, judge)
