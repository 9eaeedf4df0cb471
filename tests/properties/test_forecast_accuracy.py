"""The forecast against an exact solution of small fights, and the real table for large ones."""

from collections import Counter
from itertools import permutations, product
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from rulebook.systems import ddj
from rulebook.systems.ddj import HouseRules, Profile
from rulebook.systems.ddj.attack import BY_THE_BOOK
from tests.support.stepping import stepped

HOUSE = HouseRules(ties_hit=True, cap_improvised=True)
D20 = range(1, 21)


def blows(attacker, target, dodging, house):
    """The chance of each damage. It is written from the book, apart from the engine."""
    totals = [face + attacker.dexterity for face in D20]
    hits = [total for total in totals if total + house.ties_hit > target.armour]
    lands = sum(not dodging or face + target.dexterity < t for t in hits for face in D20) / 400
    improvised = attacker.kind == "improvised"
    count, sides = ("1", "4") if improvised else attacker.dice.split("d")
    throws = list(product(range(1, int(sides) + 1), repeat=int(count or 1)))
    chances = Counter({0: 1 - lands})
    for throw in throws:
        dealt = max(0, sum(throw) + attacker.strength * (improvised or attacker.kind == "melee"))
        chances[min(dealt, 4) if improvised and house.cap_improvised else dealt] += lands / len(
            throws
        )
    return chances


def solved(party, enemies, dodging=False, focused=False, house=BY_THE_BOOK, ambush=""):
    """The chance of each ending, as its round and everyone's HP."""
    everyone, heroes = [*party, *enemies], range(len(party))
    numbers = range(len(everyone))
    first = {"party": set(heroes), "enemies": set(numbers) - set(heroes)}.get(ambush, set())
    orders = [order for order in permutations(numbers) if set(order[: len(first)]) == first]
    odds = {
        (a, t): blows(everyone[a], everyone[t], dodging, house) for a in numbers for t in numbers
    }
    endings = Counter()

    def turn(states, actor, round_):
        after = Counter()
        for hp, chance in states.items():
            if not hp[actor]:
                after[hp] += chance
                continue
            foes = [n for n in numbers if hp[n] and (n in heroes) != (actor in heroes)]
            targets = [min(foes, key=hp.__getitem__)] if focused else foes
            for target in targets:
                for dealt, share in odds[actor, target].items():
                    left = (*hp[:target], max(0, hp[target] - dealt), *hp[target + 1 :])
                    if len(foes) == 1 and not left[target]:
                        endings[round_, left] += chance * share / len(targets)
                    else:
                        after[left] += chance * share / len(targets)
        return after

    for order in orders:
        states, round_ = {tuple(p.hp for p in everyone): 1 / len(orders)}, 0
        while sum(states.values()) > 1e-7:
            round_ += 1
            for actor in order:
                states = turn(states, actor, round_)
    return endings


def measures(forecast):
    """Each figure, with the way to read it off one fight's round and heroes' HP."""
    yield forecast.win, lambda _, hp: any(hp)
    yield forecast.someone_falls, lambda _, hp: not all(hp)
    yield forecast.rounds, lambda round_, _: round_
    for n, (risk, left) in enumerate(zip(forecast.falls, forecast.hp_left, strict=True)):
        yield risk, lambda _, hp, n=n: not hp[n]
        yield left, lambda _, hp, n=n: hp[n]


PAIR = [Profile(5, 11, 2, 1, dice="d4"), Profile(4, 13, 0, 3, "ranged", "2d2")]
BRUTE = [Profile(9, 10, 1, 2, "improvised")]


@pytest.mark.parametrize(
    ("party", "enemies", "terms"),
    [
        ([Profile(8, 12, 3, -2)], [Profile(6, 10, 1, 5, "magic", "d4")], {}),
        (PAIR, BRUTE, {}),
        (PAIR, BRUTE, {"dodging": True}),
        (PAIR, BRUTE, {"focused": True}),
        (PAIR, BRUTE, {"house": HOUSE}),
        (PAIR, BRUTE, {"ambush": "party"}),
        (BRUTE, PAIR, {"ambush": "enemies", "focused": True}),
    ],
)
def test_small_fights_agree_with_the_exact_solution(party, enemies, terms):
    forecast = ddj.forecast(party, enemies, fights=30_000, **terms)
    endings = solved(party, enemies, **terms).items()
    for figure, read in measures(forecast):
        values = [(read(round_, hp[: len(party)]), chance) for (round_, hp), chance in endings]
        mean = sum(value * chance for value, chance in values)
        spread = sqrt(sum((value - mean) ** 2 * chance for value, chance in values))
        assert figure == pytest.approx(mean, abs=4 * spread / sqrt(forecast.fights))


@pytest.mark.parametrize(
    "terms", [{"ambush": "party"}, {"dodging": True, "focused": True, "house": HOUSE}]
)
def test_large_fights_agree_with_the_real_table(terms):
    party = [
        Profile(14, 12, 3, 0, "ranged", "d8"),
        Profile(20, 14, 0, 3, dice="2d4!"),
        Profile(9, 10, 1, 0, "magic", "3d4kh2"),
        Profile(12, 11, 2, 2, "improvised"),
    ]
    enemies = [*[Profile(7, 11, 2, 1)] * 4, *[Profile(10, 9, 0, 2, dice="d8")] * 2]
    chance = Random(3)
    fights = [stepped(party, enemies, chance, **terms) for _ in range(400)]
    forecast = ddj.forecast(party, enemies, **terms)
    assert 0.2 < forecast.win < 0.8
    for figure, read in measures(forecast):
        values = [read(round_, hp) for _, round_, hp in fights]
        assert figure == pytest.approx(fmean(values), abs=4 * stdev(values) / 20 + 0.01)


def test_dice_too_costly_to_count_are_rolled_to_the_same_effect(monkeypatch):
    setup = [Profile(30, 10, 0, -3, dice="3d6!")], [Profile(24, 10, 0, 0, "magic", "4d6kh3")]
    counted = ddj.forecast(*setup)
    monkeypatch.setattr("rulebook.systems.ddj.profile._COUNTED_AT_ONCE", 0)
    rolled = ddj.forecast(*setup, fights=4_000)
    assert rolled.win == pytest.approx(counted.win, abs=rolled.margin + counted.margin)
    assert rolled.rounds == pytest.approx(counted.rounds, rel=0.03)
