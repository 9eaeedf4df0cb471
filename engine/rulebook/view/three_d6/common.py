"""Fields and phrases that the 3d6 tools share."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.stored.record import LABEL, Record
from rulebook.strings import Words
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.character import (
    Character,
    Trait,
    action_value,
    distinct_names,
    named,
)
from rulebook.systems.three_d6.checks import DIFFICULTIES
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Number, verbatim

OPENED = "opened"  # a hidden field: the id of whoever is unfolded in a list
_NAMES = {target: name for name, target in DIFFICULTIES.items()}


def rung(words: Words, target: int) -> str:
    return f"{target} · {words(f'3d6.{_NAMES[target]}')}"


RUNGS: dict[str, Caption] = {str(target): partial(rung, target=target) for target in _NAMES}
AV = Number("av", "3d6.av", "4", allowed=MODIFIER, personal=True)
MODIFIERS = Number("modifiers", "3d6.modifiers", "0", allowed=MODIFIER)
DIFFICULTY = Choice("difficulty", "ui.difficulty", "14", options={"": "ui.not_told", **RUNGS})


def difficulty_in(call: Call[Table], field: Choice = DIFFICULTY) -> int | None:
    return int(call[field]) if call[field] else None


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


def opened_field(call: Call[Table]) -> Node:
    return h.input(type="hidden", name=OPENED, value=call.values.get(OPENED, ""))


def toggle_opened(call: Call[Table], item_id: str) -> None:
    call.fill(OPENED, "" if call.values.get(OPENED) == item_id else item_id)


def chosen(call: Call[Table]) -> Character | None:
    campaign = call.campaign
    return next((c for c in campaign.table.characters if c.id == campaign.chosen), None)


def sheet_fields(call: Call[Table]) -> Sequence[Choice | Number]:
    character = chosen(call)
    return (*trait_fields([character]), MODIFIERS) if character else ()


def av_from_sheet(call: Call[Table]) -> dict[str, str]:
    """Another character may lack the trait that was picked; then their first one shows."""
    character = chosen(call)
    if character is None:
        return {}
    skill, attribute = (
        call.text(field) if call.text(field) in field.options else field.default
        for field in trait_fields([character])
    )
    av = action_value(
        named(character.skills, skill), named(character.attributes, attribute), call[MODIFIERS]
    )
    return {AV.name: str(av), "skill": skill, "attribute": attribute}
