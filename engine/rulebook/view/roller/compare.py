"""A second formula beside the first: both means, and how often each rolls higher."""

from functools import lru_cache

from markupsafe import Markup

from rulebook.dice.cost import afford, estimate, pairing_work
from rulebook.dice.counting import distribution_of
from rulebook.dice.tree import Formula
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.cards import notation
from rulebook.view.widgets.charts import comparison_chart


@lru_cache(maxsize=8)
def comparison(words: Words, one: Formula, other: Formula) -> Markup:
    names = notation(one), notation(other)
    a, b = estimate(one.tree), estimate(other.tree)
    afford(pairing_work(max(a.totals, b.totals), a.bits, b.bits))
    first, second = distribution_of(one.tree), distribution_of(other.tree)
    wins, losses = first.beats(second), second.beats(first)
    head = words("roller.formula"), words("roller.mean"), words("roller.higher")
    rows = [
        (names[0], words.decimal(first.mean), words.percent(wins)),
        (names[1], words.decimal(second.mean), words.percent(losses)),
    ]
    return parts.rendered(
        parts.table(head, rows, "comparison"),
        parts.note(words("roller.equal", chance=words.percent(1 - wins - losses))),
        comparison_chart(words, names, first, second),
    )
