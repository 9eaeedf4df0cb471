"""Bar charts, each with its numbers in a table as well."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import Distribution
from rulebook.strings import Words
from rulebook.view.parts import fold, table

MOST_BARS = 40
_RARE = 2_000  # a long chart leaves off the tails that come up less than once in this many rolls
_METER = Markup('<span class="meter"><span style="width:{:.1f}%"></span></span> <b>{}</b>')


class Bar(NamedTuple):
    label: str
    chance: Fraction
    marked: bool


def meter(words: Words, chance: Fraction) -> Markup:
    return _METER.format(float(chance) * 100, words.percent(chance))


def bar_chart(words: Words, bars: Sequence[Bar], caption: str, as_text: Node) -> Node:
    tallest = max(bar.chance for bar in bars)
    scale = 100 / (float(tallest) or 1)

    def path(*, marked: bool) -> str:
        return "".join(
            f"M{index}.08 100v-{float(bar.chance) * scale:.1f}h.84V100z"
            for index, bar in enumerate(bars)
            if bar.marked == marked
        )

    return h.div(".chart")[
        h.p(".note")[caption, " ", words("roller.tallest", chance=words.percent(tallest))],
        h.svg(viewBox=f"0 0 {len(bars)} 100", preserveAspectRatio="none", aria_hidden="true")[
            h.path(".unmarked", d=path(marked=False)), h.path(".marked", d=path(marked=True))
        ],
        h.p(".axis", aria_hidden="true")[[h.span[label] for label in _axis(bars)]],
        fold(words("roller.as_table"), as_text),
    ]


def _axis(bars: Sequence[Bar]) -> list[str]:
    return [bars[0].label, bars[-1].label] if len(bars) > 1 else [bars[0].label]


def distribution_chart(words: Words, distribution: Distribution, at_least: int) -> Node:
    bars, rows = [], []
    for low, high in _bins(distribution, at_least):
        from_low = distribution.ways_at_least(low)
        share = _share(from_low - distribution.ways_at_least(high + 1), distribution.ways)
        label = words.number(low) + (f"…{words.number(high)}" if high > low else "")
        bars.append(Bar(label, share, low >= at_least))
        if share:
            tail = _share(from_low, distribution.ways)
            rows.append((label, words.percent(share), words.percent(tail)))
    head = words("roller.total"), words("ui.chance"), words("roller.or_more")
    return bar_chart(words, bars, words("roller.chart_caption", least=at_least), table(head, rows))


def _share(ways: int, of: int) -> Fraction:
    """Reducing a fraction of huge integers is slow, and a chart needs only its first digits.

    The odd numerator keeps the rounding, and the difference from 0 and 1, of the exact value.
    """
    millionths, rest = divmod(ways * 10**6, of)
    return Fraction(2 * millionths + bool(rest), 2 * 10**6)


def _bins(distribution: Distribution, edge: int) -> list[tuple[int, int]]:
    """Runs of totals, none of which straddles `edge`. The end runs take in the rare tails."""
    totals = distribution.totals
    low, high = distribution.lowest, distribution.highest
    if high - low >= MOST_BARS:
        rare = distribution.ways // _RARE
        low = next(
            t for t in totals if distribution.ways - distribution.ways_at_least(t + 1) > rare
        )
        high = next(t for t in reversed(totals) if distribution.ways_at_least(t) > rare)
    width = (high - low) // MOST_BARS + 1
    starts = {*range(low + (edge - low) % width, high + 1, width), distribution.lowest}
    if distribution.lowest < edge <= distribution.highest:
        starts.add(edge)
    ordered = sorted(starts)
    ends = [start - 1 for start in ordered[1:]] + [distribution.highest]
    return list(zip(ordered, ends, strict=True))
