"""The roller: the seven dice, any formula, and its exact distribution."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import Range
from rulebook.dice import parse, roll_formula
from rulebook.dice.counting import distribution_of
from rulebook.dice.parser import as_saved, parse_typed
from rulebook.dice.tree import Formula, Tree
from rulebook.errors import RulesError
from rulebook.stored.campaign import Table
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.view import parts, suggestions
from rulebook.view.call import Call
from rulebook.view.cards import notation
from rulebook.view.fields import OptionalNumber, Text
from rulebook.view.game import Tool, games
from rulebook.view.roller.compare import comparison
from rulebook.view.state import WhileShown
from rulebook.view.widgets.charts import distribution_chart

IN_DRAWER = "drawer"  # that copy gives way to the recent rolls, and folds its odds
FORMULA = Text(
    "formula", "roller.formula", "3d6", literal=True, hint="roller.formula_hint", wide=True
)
OTHER = Text("other", "roller.other", literal=True, hint="roller.other_hint", wide=True)
AT_LEAST = OptionalNumber(
    "at_least",
    "roller.at_least",
    wide=True,
    allowed=Range(-999_999_999, 999_999_999),
    clearable=False,
)


@dataclass(frozen=True)
class AsBuilt(WhileShown):
    is_unanswered: bool = False  # the engine has yet to draw it on the page


def _opened(call: Call[Table]) -> Call[Table]:
    """A formula that the roller opens with from memory keeps its meaning, and is not questioned."""
    is_opening = call.state(AsBuilt).is_unanswered or FORMULA.name not in call.values
    if not is_opening or FORMULA.name in call.pinned:
        return call
    return replace(call, values={**call.values, FORMULA.name: as_saved(call.text(FORMULA))})


def roll(call: Call[Table]) -> Node:
    with FORMULA.at_fault():
        return rolled(call, parse_typed(_opened(call).text(FORMULA)))


def rolled(call: Call[Table], formula: Formula) -> Node:
    rolls = [roll_formula(formula, call.source) for _ in range(formula.repeats)]
    return [call.log(Record.of(each)) for each in rolls]


def draw(call: Call[Table]) -> Node:
    dice = sorted({sides for game in games().values() for sides in game.dice})
    if call.is_building:
        call.still_shows(AsBuilt(is_unanswered=True))
    call = _opened(call)
    odds = _all_odds(call)
    return [
        parts.dice_tray(call.words, tuple(dice)),
        h.div(".entry", data_enter="roll")[
            call.show(FORMULA), parts.button(call.words("ui.roll"), "roll", "primary", repeats=True)
        ],
        parts.output(call),
        parts.fold(call.words("roller.odds"), odds) if call.uid == IN_DRAWER else odds,
    ]


def _all_odds(call: Call[Table]) -> Node:
    return [
        parts.fields(call, _at_least(call)),
        parts.odds(call, _chances),
        parts.fold(
            call.words("roller.compare"),
            parts.fields(call, OTHER),
            parts.odds(call, _comparison),
            opened=bool(call.text(OTHER).strip()),
        ),
    ]


def _at_least(call: Call[Table]) -> OptionalNumber:
    """Left empty, the field follows the formula. A formula's own target takes its place."""
    try:
        formula = parse(call.text(FORMULA))
        return replace(AT_LEAST, assumed=_middle(formula.tree), hidden=formula.target is not None)
    except RulesError:
        return AT_LEAST


def _chances(call: Call[Table]) -> Node:
    formula = parse(call.text(FORMULA))
    least = call[AT_LEAST] if formula.target is None else formula.target
    return _odds(call.words, formula.bare, least)


def _comparison(call: Call[Table]) -> Node:
    if not call.text(OTHER).strip():
        return None
    try:
        other = parse(call.text(OTHER))
    except RulesError as error:
        return [
            parts.note(error.message(call.words.language)),
            suggestions.button(call.words, error, OTHER.name),
        ]
    try:
        formula = parse(call.text(FORMULA))
        _middle(formula.tree)
    except RulesError:
        return parts.note(call.words("roller.compare_needs_first"))  # the cause is shown above
    return comparison(call.words, formula.bare, other.bare)


# These two keep a number and a chart's HTML. Distributions can be huge, and have their own cache.
@lru_cache(maxsize=8)
def _middle(tree: Tree) -> int:
    return ceil(distribution_of(tree).mean)


@lru_cache(maxsize=8)
def _odds(words: Words, formula: Formula, at_least: int | None) -> Markup:
    distribution = distribution_of(formula.tree)
    least = _middle(formula.tree) if at_least is None else at_least
    summary = words(
        "ui.summary",
        mean=words.decimal(distribution.mean),
        low=distribution.lowest,
        high=distribution.highest,
    )
    caption = words("roller.chance_at_least", formula=notation(formula), least=least)
    return parts.rendered(
        parts.chance(words, caption, distribution.at_least(least)),
        parts.note(summary),
        distribution_chart(words, distribution, least),
    )


TOOL = Tool("ui.roll", draw, {"roll": roll}, (FORMULA, AT_LEAST, OTHER), enter="")
