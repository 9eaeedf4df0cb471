"""The forecast beside an encounter, and its headline in a list of them."""

import re
from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems.ddj import forecasting
from rulebook.systems.ddj.attack import HouseRules
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.forecasting import Crowd, Forecast
from rulebook.systems.ddj.prepared import ENCOUNTERS, Ambush
from rulebook.systems.ddj.profile import Damages, Profile, Steps, profiles_of
from rulebook.systems.ddj.skirmish import Assumptions
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import forecast_figures as figures
from rulebook.view.fields import Choice, Switch, verbatim
from rulebook.view.widgets import slices
from rulebook.view.widgets.slices import Job

DODGING = Switch("forecast_dodging", "forecast.dodging")
FOCUSED = Switch("forecast_focused", "forecast.focused")
FULL_HP = Switch("forecast_full_hp", "forecast.full_hp")
WANTED = 0.9
_MOST_WORK = 2_000_000  # turns: a few seconds in a browser
_MOST_PROFILED = 1_000

_Choices = tuple[Profile, ...]  # one fighter, with each of their attacks
_Side = tuple[_Choices, ...]


# By identity, as a sheet is slow to hash and every headline asks about the same party.
_profiled: dict[int, tuple[Fighter, _Choices]] = {}


def _side(fighters: Sequence[Fighter]) -> _Side:
    if len(_profiled) > _MOST_PROFILED:
        _profiled.clear()
    for fighter in fighters:
        if id(fighter) not in _profiled:
            _profiled[id(fighter)] = fighter, profiles_of(fighter)
    return tuple([_profiled[id(fighter)][1] for fighter in fighters])


def _armed(house: HouseRules, *sides: _Side) -> Steps[list[list[Profile]]]:
    damages = Damages(house)
    armed: list[list[Profile]] = [[] for _ in sides]
    for profiles, side in zip(armed, sides, strict=True):
        for choices in side:
            profiles.append((yield from damages.best(choices)))
    return armed


@lru_cache(maxsize=2 * ENCOUNTERS.limit)  # a list that didn't fit would never be finished
def _forecast_job(party: _Side, enemies: _Side, assumed: Assumptions) -> Job[Forecast]:
    def steps() -> Steps[Forecast]:
        ours, theirs = yield from _armed(assumed.house, party, enemies)
        return (yield from forecasting.simulate(ours, theirs, assumed, most_work=_MOST_WORK))

    return Job(steps())


@lru_cache(maxsize=16)
def _crowd_job(party: _Side, enemy: _Choices, others: _Side, assumed: Assumptions) -> Job[Crowd]:
    def steps() -> Steps[Crowd]:
        ours, (one,), rest = yield from _armed(assumed.house, party, (enemy,), others)
        return (yield from forecasting.largest_crowd(ours, one, rest, assumed, WANTED, _MOST_WORK))

    return Job(steps())


def forget() -> None:
    """As a new worker would have: it costs only time."""
    _forecast_job.cache_clear()
    _crowd_job.cache_clear()


def _assumed(call: Call[Table], house: HouseRules, ambush: Ambush) -> Assumptions:
    return Assumptions(call[DODGING], call[FOCUSED], house, ambush)


def _is_hurt(party: Sequence[Fighter]) -> bool:
    return any(fighter.hp < fighter.max_hp for fighter in party)


def _party(call: Call[Table], party: Sequence[Fighter]) -> _Side:
    """As they stand now, or with their wounds healed."""
    if not (call[FULL_HP] and _is_hurt(party)):
        return _side(party)
    return tuple(
        tuple([profile._replace(hp=max(fighter.hp, fighter.max_hp)) for profile in choices])
        for fighter, choices in zip(party, _side(party), strict=True)
    )


def _both_stand(*sides: _Side) -> bool:
    return all(any(choices[0].hp for choices in side) for side in sides)


def headline(
    call: Call[Table],
    party: Sequence[Fighter],
    enemies: Sequence[Fighter],
    *,
    house: HouseRules,
    ambush: Ambush,
) -> Node:
    """One line, with the same figures as `draw`. It may stand inside a button."""
    words, ours, theirs = call.words, _party(call, party), _side(enemies)
    if not _both_stand(ours, theirs):
        return None
    job = _forecast_job(ours, theirs, _assumed(call, house, ambush))
    outcome = slices.outcome(call, job)
    if outcome is None:
        text = words("forecast.working")
    elif isinstance(outcome, RulesError):
        text = words("forecast.no_end")
    else:
        text = figures.headline(words, outcome)
    if call[FULL_HP] and _is_hurt(party):
        text = words("forecast.when_healed", outlook=text)
    return h.span(".forecast-line", data_continues=outcome is None)[text]


def draw(
    call: Call[Table],
    key: str,
    party: Sequence[Fighter],
    enemies: Sequence[Fighter],
    *,
    house: HouseRules,
    ambush: Ambush,
) -> Node:
    """Allies are given with the party. A drawing has room for one: the switches are the tool's."""
    words = call.words
    section = h.section(".forecast.plate", id=f"{call.uid}-forecast-{key}", data_forecast=key)
    title = h.p(".heading")[words("forecast.title")]
    ours, theirs, assumed = _party(call, party), _side(enemies), _assumed(call, house, ambush)
    full_hp = _is_hurt(party) and call.show(FULL_HP)
    if not _both_stand(ours, theirs):
        return section[title, parts.note(words("error.side_is_empty")), full_hp]
    job = _forecast_job(ours, theirs, assumed)
    outcome = slices.outcome(call, job, first=True)
    if isinstance(outcome, RulesError):
        shown: Node = h.p[outcome.message(words.language)]
    else:
        heroes = [(f.name, choices[0].hp) for f, choices in zip(party, ours, strict=True)]
        shown = figures.drawn(words, tuple(heroes), outcome)
    question = words("forecast.how_many", chance=figures.percent(WANTED))
    return section[
        h.div(".line")[
            title, outcome is None and slices.progress(words("forecast.working"), job.progress)
        ],
        parts.derived(shown),
        h.div(".forecast-switches")[full_hp, call.show(DODGING), call.show(FOCUSED)],
        parts.lazy_fold(
            call, "forecast_crowd", question, lambda: _crowd(call, key, ours, enemies, assumed)
        ),
        parts.fold(words("prepare.assumptions"), figures.assumptions(words, assumed)),
    ]


def _crowd(
    call: Call[Table], key: str, party: _Side, enemies: Sequence[Fighter], assumed: Assumptions
) -> Node:
    words, theirs = call.words, _side(enemies)
    kinds: dict[_Choices, str] = {}
    for choices, enemy in zip(theirs, enemies, strict=True):
        if enemy.hp and choices not in kinds:  # "Wolf 1" stands for all the wolves
            is_one_of_many = theirs.count(choices) > 1
            kinds[choices] = re.sub(r" \d+$", "", enemy.name) if is_one_of_many else enemy.name
    listed = {str(index): kind for index, kind in enumerate(kinds)}
    options = {index: verbatim(kinds[kind]) for index, kind in listed.items()}
    field = Choice(
        f"forecast_kind_{key}", "forecast.kind", options=options, remembered=False, wide=True
    )
    kind = listed.get(call.text(field), listed["0"])
    others = tuple([choices for choices in theirs if choices != kind])
    crowd = slices.outcome(call, _crowd_job(party, kind, others, assumed))
    if crowd is None:
        answer = slices.progress(words("forecast.working"), None)
    elif isinstance(crowd, RulesError):
        answer = crowd.message(words.language)
    else:
        answer = figures.crowd(words, kinds[kind], crowd, WANTED)
    return [
        len(kinds) > 1 and h.div(".fields")[call.show(field)],
        parts.derived(h.p[answer]),
        bool(others) and parts.note(words("forecast.others_stay")),
    ]
