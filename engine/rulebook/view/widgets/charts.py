"""Bar charts, each with its numbers in a table as well."""

from bisect import bisect_left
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
    return _chart(words, [bars], caption, as_text)


def _chart(words: Words, series: Sequence[Sequence[Bar]], caption: str, as_text: Node) -> Node:
    """Each series has the same labels, and their bars stand side by side."""
    tallest = max(bar.chance for bars in series for bar in bars)
    scale, width = 100 / (float(tallest) or 1), 0.84 / len(series)

    def path(*, marked: bool) -> str:
        return "".join(
            f"M{index + 0.08 + place * width:.2f} 100v-{float(bar.chance) * scale:.1f}h{width}V100z"
            for place, bars in enumerate(series)
            for index, bar in enumerate(bars)
            if bar.marked == marked
        )

    bars = series[0]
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
    for low, high in _bins([distribution], at_least):
        bar = _bar(words, distribution, low, high, marked=low >= at_least)
        bars.append(bar)
        if bar.chance:
            tail = _share(distribution.ways_at_least(low), distribution.ways)
            rows.append((bar.label, words.percent(bar.chance), words.percent(tail)))
    head = words("roller.total"), words("ui.chance"), words("roller.or_more")
    return bar_chart(words, bars, words("roller.chart_caption", least=at_least), table(head, rows))


def comparison_chart(
    words: Words, names: tuple[str, str], first: Distribution, second: Distribution
) -> Node:
    bins = _bins([first, second], edge=min(first.lowest, second.lowest))
    solid = [_bar(words, first, low, high, marked=True) for low, high in bins]
    hollow = [_bar(words, second, low, high, marked=False) for low, high in bins]
    rows = [
        (one.label, words.percent(one.chance), words.percent(other.chance))
        for one, other in zip(solid, hollow, strict=True)
        if one.chance or other.chance
    ]
    caption = words("roller.compare_caption", first=names[0], second=names[1])
    return _chart(words, [solid, hollow], caption, table((words("roller.total"), *names), rows))


def _bar(words: Words, distribution: Distribution, low: int, high: int, *, marked: bool) -> Bar:
    ways = distribution.ways_below(high + 1) - distribution.ways_below(low)
    label = words.number(low) + (f"…{words.number(high)}" if high > low else "")
    return Bar(label, _share(ways, distribution.ways), marked)


def _share(ways: int, of: int) -> Fraction:
    """Reducing a fraction of huge integers is slow, and a chart needs only its first digits.

    The odd numerator keeps the rounding, and the difference from 0 and 1, of the exact value.
    """
    millionths, rest = divmod(ways * 10**6, of)
    return Fraction(2 * millionths + bool(rest), 2 * 10**6)


def _bins(distributions: Sequence[Distribution], edge: int) -> list[tuple[int, int]]:
    """Runs of totals, none of which straddles `edge`. The end runs take in the rare tails."""
    low = lowest = min(distribution.lowest for distribution in distributions)
    high = highest = max(distribution.highest for distribution in distributions)
    if high - low >= MOST_BARS:
        lows, highs = zip(*map(_usual_totals, distributions), strict=True)
        low, high = min(lows), max(highs)
    width = (high - low) // MOST_BARS + 1
    starts = {*range(low + (edge - low) % width, high + 1, width), lowest}
    if lowest < edge <= highest:
        starts.add(edge)
    ordered = sorted(starts)
    ends = [start - 1 for start in ordered[1:]] + [highest]
    return list(zip(ordered, ends, strict=True))


def _usual_totals(distribution: Distribution) -> tuple[int, int]:
    totals, rare = distribution.totals, distribution.ways // _RARE
    low = bisect_left(totals, True, key=lambda t: distribution.ways_below(t + 1) > rare)
    past_high = bisect_left(totals, True, key=lambda t: distribution.ways_at_least(t) <= rare)
    return totals[low], totals[past_high - 1]
