"""A forecast in words and bars. Until it is ready, its places are kept, so that nothing moves."""

from fractions import Fraction
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.forecasting import Crowd, Forecast
from rulebook.systems.ddj.prepared import Ambush
from rulebook.systems.ddj.skirmish import MOST_ROUNDS, Assumptions
from rulebook.view import parts

_PENDING = "…"
_MOST_BARS = 16
_RARE = 200  # the chart's last bar takes in the longest fight in this many
_RISK = Markup('<span class="meter"><span style="width:{:.0%}"></span></span> <b>{}</b>')
_BAR = Markup('<span style="height:{:.0%}"></span>')


def percent(chance: float) -> str:
    """Whole, as the margin is about a point. A simulation can't tell that a thing is certain."""
    whole = int(chance * 100 + 0.5)
    return "<1%" if whole < 1 else ">99%" if whole > 99 else f"{whole}%"


def _tenths(words: Words, value: float) -> str:
    return words.decimal(Fraction(value), 1)


@lru_cache(maxsize=8)
def drawn(words: Words, party: tuple[tuple[str, int], ...], forecast: Forecast | None) -> Markup:
    """`party` is each one's name and HP."""
    main = dict.fromkeys(("win", "someone_falls", "rounds"), _PENDING)
    if forecast:
        main["win"], main["someone_falls"] = percent(forecast.win), percent(forecast.someone_falls)
        main["rounds"] = _tenths(words, forecast.rounds)
        if forecast.endless:  # or the rest would read as defeats
            main = {"win": main["win"], "stalls": percent(forecast.endless), **main}

    def row(index: int, name: str, hp: int) -> tuple[str, str, str]:
        if not hp:
            return name, words("forecast.already_down"), "0"
        risk = forecast.falls[index] if forecast else 0
        left = _tenths(words, forecast.hp_left[index]) if forecast else _PENDING
        bar = _RISK.format(risk, percent(risk) if forecast else _PENDING)
        return name, bar, words("forecast.hp_of", left=left, hp=hp)

    head = words("forecast.who"), words("forecast.risk"), words("forecast.hp_left")
    return parts.rendered(
        h.dl(".forecast-main.evenly")[
            [
                h.div(".tile")[h.dt[words(f"forecast.{name}")], h.dd(data_figure=name)[text]]
                for name, text in main.items()
            ]
        ],
        parts.table(head, [row(index, *one) for index, one in enumerate(party)], "forecast-risks"),
        _chart(words, forecast),
        h.p(".note.forecast-margin")[forecast and _margin(words, forecast)],
    )


def _margin(words: Words, forecast: Forecast) -> Node:
    margin = _tenths(words, forecast.margin * 100)
    endless = words("forecast.endless", share=percent(forecast.endless), rounds=MOST_ROUNDS)
    return [
        forecast.endless > 0 and [h.b[endless], " "],
        words("forecast.margin", count=forecast.fights, margin=margin),
    ]


def _chart(words: Words, forecast: Forecast | None) -> Node:
    caption = words("forecast.chart")
    if forecast is None:
        return h.div(".forecast-chart")[h.div(".bars"), h.p(".axis")[caption]]
    lengths, longer = list(forecast.lengths), 0
    while len(lengths) > 1 and (longer + lengths[-1][1]) * _RARE < forecast.fights:
        longer += lengths.pop()[1]
    low, high = lengths[0][0], lengths[-1][0]
    width = (high - low) // _MOST_BARS + 1
    bars = [0] * ((high - low) // width + 1)
    for rounds, count in lengths:
        bars[(rounds - low) // width] += count
    bars[-1] += longer
    ends = words.number(low), words.number(high) + "+" * bool(longer)
    spoken = "; ".join(
        f"{words.number(low + index * width)}: {percent(count / forecast.fights)}"
        for index, count in enumerate(bars)
    )
    return h.div(".forecast-chart", role="img", aria_label=f"{caption}. {spoken}")[
        h.div(".bars")[[_BAR.format(count / max(bars)) for count in bars]],
        h.p(".axis")[h.span[ends[0]], h.span[caption], h.span[ends[1]]],
    ]


@lru_cache(maxsize=8)
def assumptions(words: Words, assumed: Assumptions) -> Markup:
    keys = (
        "forecast.assumes_attacks",
        "forecast.assumes_focus" if assumed.focused else "forecast.assumes_random",
        "forecast.assumes_dodging" if assumed.dodging else "forecast.assumes_no_dodging",
        "forecast.assumes_rest",
        assumed.ambush is not Ambush.NOBODY and f"forecast.ambush_{assumed.ambush}",
        assumed.house.ties_hit and "ddj.ties_hit_on",
        assumed.house.cap_improvised and "ddj.cap_on",
    )
    return Markup(parts.note(" ".join(words(key) for key in keys if key)))


def headline(words: Words, forecast: Forecast) -> str:
    win, falls = percent(forecast.win), percent(forecast.someone_falls)
    if not forecast.endless:
        return words("forecast.headline", win=win, falls=falls)
    return words(
        "forecast.headline_endless", win=win, endless=percent(forecast.endless), falls=falls
    )


def crowd(words: Words, name: str, found: Crowd, wanted: float) -> Node:
    """A fight that doesn't end is told as that, not as a defeat."""
    most, win, one_more, endless = found
    too_few = percent(one_more or 0)
    if too_few == percent(wanted):
        too_few = words("forecast.just_under", chance=too_few)
    even_one, with_one_more = (
        ("forecast.even_one_never_ends", "forecast.one_more_never_ends")
        if endless == 1
        else ("forecast.even_one_may_not_end", "forecast.one_more_may_not_end")
        if endless
        else ("forecast.even_one", "forecast.one_more")
    )
    figures = {"name": name, "win": too_few, "endless": percent(endless)}
    if win is None:
        return words(even_one, **figures)
    return [
        h.b[words("forecast.up_to", name=name, most=most, win=percent(win))],
        " ",
        words("forecast.no_room" if one_more is None else with_one_more, **figures),
    ]
