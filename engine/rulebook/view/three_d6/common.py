"""Fields and phrases that the 3d6 tools share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.stored.record import LABEL, Record
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.character import (
    Character,
    Trait,
    action_value,
    distinct_names,
    named,
    plain,
)
from rulebook.systems.three_d6.checks import DIFFICULTIES
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Number, verbatim
from rulebook.view.widgets import real_dice

LACKING = "3d6.trait_lacking"
_NAMES = {target: name for name, target in DIFFICULTIES.items()}


def rung(words: Words, target: int) -> str:
    return f"{target} · {words(f'3d6.{_NAMES[target]}')}"


RUNGS: dict[str, Caption] = {str(target): partial(rung, target=target) for target in _NAMES}
AV = Number("av", "3d6.av", "4", allowed=MODIFIER, personal=True)
MODIFIERS = Number("modifiers", "3d6.modifiers", "0", allowed=MODIFIER, remembered=False)
DIFFICULTY = Choice("difficulty", "ui.difficulty", "14", options={"": "ui.not_told", **RUNGS})


def difficulty_in(call: Call[Table], field: Choice = DIFFICULTY) -> int | None:
    return int(call[field]) if call[field] else None


def roll_repeats(call: Call[Table]) -> bool:
    """A second tap is not the same roll once the first has used something up."""
    return call.text(MODIFIERS) == MODIFIERS.default and not real_dice.are_out(call)


def step_field(name: str, label: str, default: str, steps: Sequence[str] = ()) -> Choice:
    options = {step: f"3d6.step_{step}" for step in steps or time.EXACT_STEPS}
    return Choice(name, label, default, options=options)


def duration(words: Words, seconds: int) -> str:
    units = time.in_units(seconds) or [(0, "phase")]
    return " ".join(words(f"3d6.count_{unit}", count=amount) for amount, unit in units)


def trait_fields(characters: Sequence[Character]) -> tuple[Choice, Choice]:
    """A skill and an attribute, by name, out of all that these characters have."""

    def field(name: str, traits: list[Trait]) -> Choice:
        names = {each: verbatim(each) for each in distinct_names(traits)}
        default = next(iter(names), "")
        return Choice(name, f"3d6.{name}", default, options={"": "3d6.none", **names})

    return (
        field("skill", [skill for c in characters for skill in c.skills]),
        field("attribute", [attribute for c in characters for attribute in c.attributes]),
    )


def traits_caption(*traits: Trait | None) -> str:
    return " + ".join(trait.name or "?" for trait in traits if trait)


def labelled(record: Record, label: str) -> Record:
    return replace(record, label=label[: LABEL.limit])


def next_name(name: str, taken: Sequence[Character]) -> str:
    """After "Guard" comes "Guard 2"."""
    stem, names = re.sub(r" [0-9]+$", "", name)[: NAME.limit - 4], {c.name for c in taken}
    return next(new for number in count(2) if (new := f"{stem} {number}") not in names)


def chosen(call: Call[Table]) -> Character | None:
    campaign = call.campaign
    return roster.get(campaign.table.characters, campaign.chosen)


class _Asked(NamedTuple):
    """A skill or attribute to roll. A link may name one that the sheet doesn't have."""

    field: Choice
    name: str
    trait: Trait | None

    @property
    def is_lacking(self) -> bool:
        return bool(self.name) and self.trait is None


def _asked(call: Call[Table], character: Character) -> tuple[_Asked, _Asked]:
    """One that the sheet lacks stays picked, says so, and adds nothing."""

    def find(field: Choice, traits: Sequence[Trait]) -> _Asked:
        text = call.text(field)[: NAME.limit]
        for name in field.options:
            if plain(name) == plain(text):
                return _Asked(field, name, named(traits, name))
        options = {**field.options, text: lambda words: words("3d6.not_on_sheet", name=text)}
        return _Asked(replace(field, options=options), text, None)

    skill, attribute = trait_fields([character])
    return find(skill, character.skills), find(attribute, character.attributes)


def sheet_fields(call: Call[Table]) -> Sequence[Choice | Number]:
    character = chosen(call)
    return (*(each.field for each in _asked(call, character)), MODIFIERS) if character else ()


def av_from_sheet(call: Call[Table]) -> dict[str, str]:
    character = chosen(call)
    if character is None:
        return {}
    skill, attribute = _asked(call, character)
    av = action_value(skill.trait, attribute.trait, call[MODIFIERS])
    return {AV.name: str(av), skill.field.name: skill.name, attribute.field.name: attribute.name}


def _lacking(call: Call[Table]) -> tuple[str, ...]:
    character = chosen(call)
    lacks = character and any(each.is_lacking for each in _asked(call, character))
    return (LACKING,) if lacks and not call.is_overridden(AV) else ()


def av_notes(call: Call[Table]) -> tuple[str, ...]:
    """For a card: what to know about where its AV came from."""
    return call.typed_over(AV) + _lacking(call)


def lacking_note(call: Call[Table]) -> Node:
    return [parts.note(call.words(key)) for key in _lacking(call)]
