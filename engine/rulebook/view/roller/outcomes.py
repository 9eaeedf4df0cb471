"""Every equally likely outcome of a fixed formula, for the page to pick from while Python loads."""

from itertools import product
from math import prod

from rulebook.dice import ScriptedFaces, parse
from rulebook.stored.campaign import Table
from rulebook.strings import Words
from rulebook.view.call import Call, Logged
from rulebook.view.roller import log
from rulebook.view.roller import tool as roller

MOST_OUTCOMES = 216


def inline_rolls(call: Call[Table], formula: str) -> list[Logged]:
    """The record and the card of each roll that the formula asks for."""
    roller.rolled(call, parse(formula))
    log.finish(call)
    return call.effects.rolls


def outcomes(words: Words, formula: str) -> list[Logged] | None:
    """None where they are many, unequally likely, or several rolls: those wait for the engine."""
    parsed = parse(formula)
    dice = [group.sides for group in parsed.groups for _ in range(group.count)]
    if prod(dice) > MOST_OUTCOMES or parsed.has_extra_rolls or parsed.repeats > 1:
        return None
    return [
        inline_rolls(Call(roller.TOOL, words, source=ScriptedFaces(faces)), formula)[0]
        for faces in product(*(range(1, sides + 1) for sides in dice))
    ]
