"""A 3d6 check for several characters at once."""

from dataclasses import replace
from typing import Any

from rulebook.stored.record import Record
from rulebook.systems.three_d6.character import Character, action_value, named
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Choice, Field
from rulebook.view.table.group import group_tool, ticked
from rulebook.view.three_d6 import check, common
from rulebook.view.three_d6.common import MODIFIERS

DIFFICULTY = replace(common.DIFFICULTY, default="", remembered=False)


def _traits(call: Call[Table]) -> list[Choice]:
    traits = common.trait_fields(call.table.characters)
    return [replace(field, remembered=False) for field in traits]


def fields(call: Call[Table]) -> list[Field[Any] | None]:
    return [*_traits(call), MODIFIERS, DIFFICULTY]


def judge(call: Call[Table]) -> list[Record]:
    names = [call[field] for field in _traits(call)]
    modifiers, difficulty = call[MODIFIERS], common.difficulty_in(call, DIFFICULTY)

    def theirs(character: Character) -> Record:
        traits = named(character.skills, names[0]), named(character.attributes, names[1])
        av = action_value(*traits, modifiers)
        record = check.judged(av, difficulty, call.source, character.name)
        lacking = any(name and not trait for name, trait in zip(names, traits, strict=True))
        return replace(record, notes=(*record.notes, "3d6.trait_lacking")) if lacking else record

    return [theirs(character) for character in ticked(call, call.table.characters)]


TOOL = group_tool("3d6", fields, judge)
