"""The two reverse questions that every difficulty calculator answers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Field, Number

_PERCENT = Range(1, 100)
WANTED = Number("wanted", "ui.wanted", "75", allowed=_PERCENT, step=5, unit="%")
ABOUT = Number("about", "ui.about", "60", allowed=_PERCENT, step=5, unit="%")


def as_chance(call: Call, field: Number) -> Fraction:
    return Fraction(call[field], 100)


def question(
    call: Call, key: str, fields: Sequence[Field[Any]], answer: Callable[[Call], Node]
) -> Node:
    return [
        h.p(".subtitle")[call.words(key)],
        parts.fields(call, *fields),
        h.div(aria_live="polite")[parts.odds(call, answer)],
    ]


def reply(call: Call, found: str, chance: Fraction) -> Node:
    exact = call.words("ui.exact_chance", chance=call.words.percent(chance))
    return h.p(".chance")[h.b[found], " ", h.span[exact]]
