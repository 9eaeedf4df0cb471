"""Every equally likely outcome of a fixed formula, for the page to pick from while Python loads."""

from itertools import product
from math import prod
from typing import Any

from rulebook.dice import ScriptedFaces, parse
from rulebook.stored.campaign import Table
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.roller import tool as roller

MOST_OUTCOMES = 216


def roll_once(call: Call[Table], formula: str) -> dict[str, Any]:
    """An inline roll: its record and its card."""
    call.fill(roller.FORMULA.name, formula)
    roller.roll(call)
    return call.effects.rolls[-1]


def outcomes(words: Words, formula: str) -> list[dict[str, Any]] | None:
    """None where there are too many: such a formula waits for the engine."""
    dice = [group.sides for group in parse(formula).groups for _ in range(group.count)]
    if prod(dice) > MOST_OUTCOMES:
        return None
    return [
        roll_once(Call(roller.TOOL, words, source=ScriptedFaces(faces)), formula)
        for faces in product(*(range(1, sides + 1) for sides in dice))
    ]
