"""The 3d6 tables, diagrams and numbers that pages ask for."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import odds
from rulebook.strings import Words
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.checks import DICE, DIFFICULTIES, opposed_chances
from rulebook.view import parts
from rulebook.view.three_d6.common import duration, rung

_TASKS = ("climb", "lock", "recall")


def rung_examples(words: Words, name: str) -> list[str]:
    return [words(f"3d6.{name}_{task}") for task in _TASKS]


def difficulties(words: Words) -> Node:
    rows = [
        (rung(words, target), Markup(h.ul[[h.li[text] for text in rung_examples(words, name)]]))
        for name, target in DIFFICULTIES.items()
    ]
    return parts.table((words("ui.difficulty"), words("3d6.examples")), rows, "stacked rungs")


def time_scale(words: Words) -> Node:
    lengths = {"phase": words("3d6.seconds", count=time.PHASE)}
    for (shorter, short), (step, length) in pairwise(time.EXACT_STEPS.items()):
        made_of = words(f"3d6.count_{shorter}", count=length // short)
        lengths[step] = "" if made_of == words(f"3d6.step_{step}") else made_of
    steps = [
        h.li(class_=None if step in lengths else "unfixed")[
            h.strong[words(f"3d6.step_{step}")],
            " ",
            h.span[lengths.get(step, words("3d6.unfixed"))],
        ]
        for step in time.SCALE
    ]
    return h.ol(".scale")[steps]


def minute(words: Words) -> Node:
    round_ = h.span[[h.i] * time.PHASES_IN_ROUND]
    caption = words(
        "3d6.minute_caption",
        rounds=words("3d6.count_round", count=time.ROUNDS_IN_MINUTE),
        phases=words("3d6.count_phase", count=time.PHASES_IN_ROUND),
        seconds=words("3d6.seconds", count=time.PHASE),
    )
    return [
        h.div(".minute", aria_hidden="true")[[round_] * time.ROUNDS_IN_MINUTE],
        parts.note(caption),
    ]


FIGURES = {
    "difficulties": difficulties,
    "time_scale": time_scale,
    "minute": minute,
}
FACTS: dict[str, Callable[[Words], str]] = {
    **{name: partial(rung, target=target) for name, target in DIFFICULTIES.items()},
    "lowest": lambda words: words.number(odds(DICE).lowest),
    "highest": lambda words: words.number(odds(DICE).highest),
    "mean": lambda words: words.decimal(odds(DICE).mean),
    "tie_chance": lambda words: words.percent(opposed_chances(0, 0).equal),
    "phase": lambda words: words("3d6.seconds", count=time.PHASE),
    "round": lambda words: words("3d6.seconds", count=time.ROUND),
    "round_phases": lambda words: words("3d6.count_phase", count=time.PHASES_IN_ROUND),
    "minute_rounds": lambda words: words("3d6.count_round", count=time.ROUNDS_IN_MINUTE),
    "shortest_action": lambda words: duration(words, time.PHASE),
    "longest_action": lambda words: duration(words, time.LONGEST_ORDINARY_ACTION),
}
