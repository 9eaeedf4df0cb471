"""A 3d6 check for several characters at once."""

from dataclasses import replace
from typing import Any

from rulebook.stored.record import Record
from rulebook.systems.three_d6.character import Character, action_value
from rulebook.view.call import Call
from rulebook.view.fields import Field
from rulebook.view.table.group import group_tool
from rulebook.view.three_d6 import check, common
from rulebook.view.three_d6.common import MODIFIERS

DIFFICULTY = replace(common.DIFFICULTY, default="", memory="")


def fields(call: Call) -> list[Field[Any] | None]:
    traits = [replace(field, memory="") for field in common.trait_fields(call.saved_characters)]
    return [*traits, MODIFIERS, DIFFICULTY]


def judge(call: Call, character: Character) -> Record:
    names = [common.picked_name(call, f) for f in common.trait_fields(call.saved_characters)]
    traits = common.named(character.skills, names[0]), common.named(character.attributes, names[1])
    av = action_value(*traits, call[MODIFIERS])
    record = check.judged(av, common.difficulty_in(call, DIFFICULTY), call.source, character.name)
    lacking = any(name and not trait for name, trait in zip(names, traits, strict=True))
    return replace(record, notes=(*record.notes, "3d6.trait_lacking")) if lacking else record


TOOL = group_tool("3d6", fields, judge)
