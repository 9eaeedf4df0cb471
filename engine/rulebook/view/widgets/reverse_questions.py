"""The two reverse questions that every difficulty calculator answers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.stored.campaign import T
from rulebook.systems.chances import NEAR
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Field, Number

_PERCENT = Range(1, 100)
WANTED = Number("wanted", "ui.wanted", "75", allowed=_PERCENT, step=5, unit="%")
ABOUT = Number("about", "ui.about", "60", allowed=_PERCENT, step=5, unit="%")


def as_chance(call: Call[T], field: Number) -> Fraction:
    return Fraction(call[field], 100)


def question(
    call: Call[T], key: str, fields: Sequence[Field[Any]], answer: Callable[[Call[T]], Node]
) -> Node:
    return [
        h.p(".subtitle")[call.words(key)],
        parts.fields(call, *fields),
        h.div(aria_live="polite")[parts.odds(call, answer)],
    ]


def reply(call: Call[T], found: str, chance: Fraction) -> Node:
    exact = call.words("ui.exact_chance", chance=call.words.percent(chance))
    return h.p(".chance")[h.b[found], " ", h.span[exact]]


def nearest_reply(call: Call[T], found: str, chance: Fraction, out_of_reach: str) -> Node:
    """The answer to ABOUT. The string `out_of_reach` says when no difficulty comes near."""
    words, wanted = call.words, as_chance(call, ABOUT)
    warning = words(out_of_reach, wanted=words.percent(wanted))
    return [reply(call, found, chance), abs(chance - wanted) > NEAR and parts.note(warning)]
