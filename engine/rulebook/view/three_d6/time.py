"""Convert between steps of the time scale, and count the attempts that fit in a span."""

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Number
from rulebook.view.game import Tool
from rulebook.view.three_d6.common import duration, step_field
from rulebook.view.widgets import reverse_questions

AMOUNTS = Range(1, 1_000_000)
AMOUNT = Number("amount", "3d6.amount", "1", allowed=AMOUNTS)
STEP = step_field("step", "3d6.step", "five_minutes")
INTO = step_field("into", "3d6.into", "round")
ATTEMPT = Number("attempt", "3d6.attempt", "2", allowed=AMOUNTS)
ATTEMPT_STEP = step_field("attempt_step", "3d6.attempt_step", "phase")


def _division(call: Call[Table], span: int, piece: int, headline: str) -> Node:
    words = call.words
    whole, left = time.attempts(span, piece)
    return [
        h.p(".chance")[
            h.b[headline],
            bool(left) and [" ", h.span[words("3d6.left_over", time=duration(words, left))]],
        ],
        parts.note(
            words("3d6.division", span=span, piece=piece, whole=whole)
            + (words("3d6.remainder", left=left) if left else "")
        ),
    ]


def _converted(call: Call[Table]) -> Node:
    whole, _ = time.convert(call[AMOUNT], call[STEP], call[INTO])
    span, piece = time.seconds(call[AMOUNT], call[STEP]), time.seconds(1, call[INTO])
    return _division(call, span, piece, call.words(f"3d6.count_{call[INTO]}", count=whole))


def _attempts(call: Call[Table]) -> Node:
    span = time.seconds(call[AMOUNT], call[STEP])
    attempt = time.seconds(call[ATTEMPT], call[ATTEMPT_STEP])
    count, _ = time.attempts(span, attempt)
    return [
        _division(call, span, attempt, call.words("3d6.attempts", count=count)),
        time.is_long_action(attempt) and parts.note(call.words("3d6.is_long")),
    ]


def draw(call: Call[Table]) -> Node:
    return [
        parts.fields(call, AMOUNT, STEP, INTO),
        parts.answer(call, _converted),
        reverse_questions.question(
            call, "3d6.how_many_attempts", (ATTEMPT, ATTEMPT_STEP), _attempts
        ),
    ]


TOOL = Tool("3d6.time", draw, fields=(AMOUNT, STEP, INTO, ATTEMPT, ATTEMPT_STEP))
