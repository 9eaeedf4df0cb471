"""The chance on each of the eight rungs, and the two reverse questions."""

import htpy as h
from htpy import Node

from rulebook.systems.chances import least_modifier, nearest_difficulty
from rulebook.systems.three_d6.checks import DIFFICULTIES, check_chance
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Choice
from rulebook.view.game import Tool
from rulebook.view.three_d6 import common
from rulebook.view.three_d6.common import AV
from rulebook.view.three_d6.figures import rung_examples
from rulebook.view.widgets import reverse_questions
from rulebook.view.widgets.charts import meter

TARGET = Choice("difficulty", "ui.difficulty", "18", options=common.RUNGS)


def _ladder(call: Call[Table]) -> Node:
    words, av = call.words, call[AV]
    rungs = [
        h.li[
            h.p[h.strong[common.rung(words, target)], " ", meter(words, check_chance(av, target))],
            parts.note(". ".join(rung_examples(words, name)) + "."),
        ]
        for name, target in DIFFICULTIES.items()
    ]
    return h.ul(".ladder")[rungs]


def _needed(call: Call[Table]) -> Node:
    target = int(call[TARGET])
    av = least_modifier(
        lambda av: check_chance(av, target),
        reverse_questions.as_chance(call, reverse_questions.WANTED),
    )
    return reverse_questions.reply(
        call, call.words("3d6.av_needed", av=av), check_chance(av, target)
    )


def _suggested(call: Call[Table]) -> Node:
    av, about = call[AV], reverse_questions.as_chance(call, reverse_questions.ABOUT)
    target = nearest_difficulty(lambda at: check_chance(av, at), DIFFICULTIES.values(), about)
    found, chance = common.rung(call.words, target), check_chance(av, target)
    return reverse_questions.nearest_reply(call, found, chance, "3d6.out_of_reach")


def draw(call: Call[Table]) -> Node:
    return [
        parts.fields(call, *common.sheet_fields(call), AV),
        common.lacking_note(call),
        parts.answer(call, _ladder),
        reverse_questions.question(
            call, "3d6.what_av", (TARGET, reverse_questions.WANTED), _needed
        ),
        reverse_questions.question(
            call, "ui.what_difficulty", (reverse_questions.ABOUT,), _suggested
        ),
    ]


TOOL = Tool(
    "3d6.difficulty",
    draw,
    fields=(AV, TARGET, reverse_questions.WANTED, reverse_questions.ABOUT),
    supplies=common.av_from_sheet,
)
