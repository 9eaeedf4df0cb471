"""A 3d6 check for several characters at once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from htpy import Node

from rulebook.stored.record import Record
from rulebook.systems.three_d6.character import Character, action_value, named
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Choice, Field
from rulebook.view.party.group_check import group_tool, ticked
from rulebook.view.three_d6 import check, common
from rulebook.view.three_d6.common import MODIFIERS
from rulebook.view.widgets import typed_rolls

DIFFICULTY = replace(common.DIFFICULTY, default="", remembered=False)
_USUAL = " usual"  # no typed name begins with a space


def _traits(call: Call[Table]) -> tuple[Choice, Choice]:
    characters = call.table.characters
    skill, attribute = (replace(f, remembered=False) for f in common.trait_fields(characters))
    options = {_USUAL: "3d6.usual", **attribute.options}
    return skill, replace(attribute, default=_USUAL, options=options)


def fields(call: Call[Table]) -> list[Field[Any] | None]:
    return [*_traits(call), MODIFIERS, DIFFICULTY]


def judge(call: Call[Table]) -> list[Record]:
    skill_name, attribute_name = (call[field] for field in _traits(call))
    heroes, difficulty = ticked(call, call.table.characters), common.difficulty_in(call, DIFFICULTY)
    return rolled_by(call, heroes, difficulty, skill_name, attribute_name)


def rolled_by(
    call: Call[Table],
    heroes: Sequence[Character],
    difficulty: int | None,
    skill_name: str,
    attribute_name: str = _USUAL,
) -> list[Record]:
    modifiers = call[MODIFIERS]
    call.reset(MODIFIERS)

    def theirs(character: Character) -> Record:
        skill = named(character.skills, skill_name)
        if attribute_name == _USUAL:
            attribute = character.usual_attribute(skill)
            wanted = attribute.name if attribute else ""
        else:
            attribute, wanted = named(character.attributes, attribute_name), attribute_name
        av = action_value(skill, attribute, modifiers)
        record = check.thrown_by_gm(call, av, difficulty, character.name, character.id)
        record = common.labelled(record, " + ".join(filter(None, [skill_name, wanted])))
        lacking = (skill_name and not skill) or (wanted and not attribute)
        return replace(record, notes=(*record.notes, common.LACKING)) if lacking else record

    return [theirs(character) for character in heroes]


def _typed(call: Call[Table]) -> Node:
    return typed_rolls.for_each(call, call.table.characters, dice=DICE)


TOOL = replace(group_tool("3d6", fields, judge, more=_typed), fields=(MODIFIERS,), ahead=True)
