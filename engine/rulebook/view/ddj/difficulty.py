"""The chance at every difficulty of a die, and the two reverse questions."""

from dataclasses import replace
from functools import lru_cache

from htpy import Node
from markupsafe import Markup

from rulebook.bounds import MODIFIER as MODIFIERS
from rulebook.strings import Words
from rulebook.systems.chances import least_modifier, nearest_difficulty
from rulebook.systems.ddj.checks import Stat, check_chance, difficulties, is_off_the_scale
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.ddj.common import DIE, MODIFIER
from rulebook.view.fields import Choice, Number
from rulebook.view.game import Tool
from rulebook.view.widgets import reverse_questions
from rulebook.view.widgets.charts import Bar, bar_chart

TARGET = Number("difficulty", "ui.difficulty", "15", allowed=MODIFIERS)
STAT = Choice("stat", "ddj.stat", Stat.STRENGTH, options={s: f"ddj.{s}" for s in Stat}, wide=True)


@lru_cache(maxsize=4)
def _chart(words: Words, modifier: int, sides: int, target: int) -> Markup:
    bars = [
        Bar(str(at), check_chance(modifier, at, sides), at == target) for at in difficulties(sides)
    ]
    rows = [(bar.label, words.percent(bar.chance)) for bar in bars]
    as_text = parts.table((words("ui.difficulty"), words("ui.chance")), rows)
    formula = common.formula(words, sides, modifier)
    caption = words("ddj.chance_against", formula=formula, difficulty=target)
    return parts.rendered(
        parts.chance(words, caption, check_chance(modifier, target, sides)),
        is_off_the_scale(target, sides) and parts.note(words("ddj.off_the_scale")),
        bar_chart(words, bars, words("ddj.chart_caption"), as_text),
    )


def _needed(call: Call[Table]) -> Node:
    target, sides = call[TARGET], int(call[DIE])
    wanted = reverse_questions.as_chance(call, reverse_questions.WANTED)
    modifier = least_modifier(lambda added: check_chance(added, target, sides), wanted)
    found = call.words("ddj.modifier_needed", modifier=call.words.signed(modifier), at=target)
    return reverse_questions.reply(call, found, check_chance(modifier, target, sides))


def _suggested(call: Call[Table]) -> Node:
    modifier, sides = call[MODIFIER], int(call[DIE])
    about = reverse_questions.as_chance(call, reverse_questions.ABOUT)
    at = nearest_difficulty(
        lambda at: check_chance(modifier, at, sides), difficulties(sides), about
    )
    found, chance = call.words("ddj.difficulty_is", at=at), check_chance(modifier, at, sides)
    return reverse_questions.nearest_reply(call, found, chance, "ddj.out_of_reach")


def draw(call: Call[Table]) -> Node:
    return [
        parts.fields(
            call, STAT if call.character else None, replace(DIE, wide=True), MODIFIER, TARGET
        ),
        parts.answer(
            call, lambda _: _chart(call.words, call[MODIFIER], int(call[DIE]), call[TARGET])
        ),
        reverse_questions.question(call, "ddj.what_modifier", (reverse_questions.WANTED,), _needed),
        reverse_questions.question(
            call, "ui.what_difficulty", (reverse_questions.ABOUT,), _suggested
        ),
    ]


def _supplies(call: Call[Table]) -> dict[str, str]:
    character = common.chosen(call)
    return {MODIFIER.name: str(character.modifier(Stat(call[STAT])))} if character else {}


TOOL = Tool(
    "ddj.difficulty",
    draw,
    fields=(DIE, MODIFIER, TARGET, reverse_questions.WANTED, reverse_questions.ABOUT),
    supplies=_supplies,
)
