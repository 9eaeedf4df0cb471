"""Exact odds of an attack, from the same rules that judge its rolls.

The caches hold single fractions: a distribution can be of any size.
"""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from rulebook.dice import Distribution, odds
from rulebook.dice.cost import afford, pairing_work
from rulebook.systems.ddj.attack import Attack, HouseRules, dodges, hits
from rulebook.systems.ddj.checks import MAIN_SIDES

_FACES = range(1, MAIN_SIDES + 1)
# The rows of `chances_to_drop` are where the chance passes these percentages.
_MILESTONES = {False: (1, 25, 50, 75, 90, 99), True: (50, 90)}  # by whether the target dodges
_SEARCH_STEPS = 60  # roughly how many counts of attacks are tried to find them


@lru_cache(maxsize=256)
def _landing(dexterity: int, armour: int, dodger: int | None, house: HouseRules) -> Fraction:
    totals = [face + dexterity for face in _FACES if hits(face + dexterity, armour, house)]
    if dodger is None:
        return Fraction(len(totals), MAIN_SIDES)
    landed = sum(not dodges(face + dodger, total) for total in totals for face in _FACES)
    return Fraction(landed, MAIN_SIDES**2)


def chance_to_land(attack: Attack, *, dodging: bool) -> Fraction:
    dodger = attack.target_dexterity if dodging else None
    return _landing(attack.dexterity, attack.armour, dodger, attack.house)


def chance_to_dodge(modifier: int, attack_total: int) -> Fraction:
    return Fraction(sum(dodges(face + modifier, attack_total) for face in _FACES), MAIN_SIDES)


def damage_on_hit(attack: Attack) -> Distribution:
    return odds(attack.damage_formula).map(attack.damage_from)


@lru_cache(maxsize=64)
def mean_on_hit(attack: Attack) -> Fraction:
    return damage_on_hit(attack).mean


def mean_per_attack(attack: Attack, *, dodging: bool) -> Fraction:
    return chance_to_land(attack, dodging=dodging) * mean_on_hit(attack)


def damage_per_attack(attack: Attack, *, dodging: bool) -> Distribution:
    """Misses count as no damage."""
    chance = chance_to_land(attack, dodging=dodging)
    ways = {0: chance.denominator - chance.numerator, 1: chance.numerator}
    landed = Distribution({lands: count for lands, count in ways.items() if count})
    return landed.combine(damage_on_hit(attack), lambda lands, damage: lands * damage)


class Drop(NamedTuple):
    """The chance that the target is at 0 HP after so many attacks."""

    attacks: int
    plain: Fraction
    dodging: Fraction


def chances_to_drop(attack: Attack, hp: int) -> list[Drop]:
    """From a slim chance to near certainty; none if the attack can never do it."""
    damage = damage_on_hit(attack).map(lambda dealt: min(dealt, hp))
    if not (damage.highest and chance_to_land(attack, dodging=False)):
        return []
    wounds = Distribution({dealt: ways for dealt, ways in damage.weights.items() if dealt})
    standing = _ways_to_stand(wounds, hp)
    curves, counts = {}, set()
    for dodging, milestones in _MILESTONES.items():
        wounding = chance_to_land(attack, dodging=dodging) * damage.at_least(1)
        curves[dodging] = curve = _drop_curve(wounding, standing, wounds.ways)
        if wounding:
            counts |= {_fewest(curve, Fraction(percent, 100)) for percent in milestones}
    return [Drop(count, curves[False](count), curves[True](count)) for count in sorted(counts)]


def _ways_to_stand(wounds: Distribution, hp: int) -> list[int]:
    """The ways to be still up after no wound, one, two and so on, while there are any."""
    most, bits = (hp - 1) // wounds.lowest, wounds.ways.bit_length()
    afford(pairing_work(most * hp * len(wounds.totals) // 2, most * bits // 2, bits))
    standing = []
    by_hp_left = [0] * (hp - 1) + [1]  # from 1 HP up; it shortens, as each wound takes some
    while by_hp_left:
        standing.append(sum(by_hp_left))
        after = [0] * (len(by_hp_left) - wounds.lowest)
        for dealt, ways in wounds.weights.items():
            hurt = by_hp_left[dealt:]
            after[: len(hurt)] = [a + ways * b for a, b in zip(after, hurt, strict=False)]
        by_hp_left = after
    return standing


def _drop_curve(wounding: Fraction, standing: list[int], ways: int) -> Callable[[int], Fraction]:
    """How many of the attacks wound is binomial, so their number costs next to nothing."""
    wound, whole = wounding.as_integer_ratio()
    spare = whole - wound

    @cache
    def within(attacks: int) -> Fraction:
        most = min(attacks, len(standing) - 1)
        bits = attacks * whole.bit_length() + most * ways.bit_length()
        afford(pairing_work(_SEARCH_STEPS, bits, bits))
        still_up, orders = 0, 1
        for count in range(most + 1):
            still_up = still_up * spare * ways + orders * standing[count]
            orders = orders * (attacks - count) * wound // (count + 1)
        return 1 - Fraction(still_up * spare ** (attacks - most), ways**most * whole**attacks)

    return within


def _fewest(chance_within: Callable[[int], Fraction], wanted: Fraction) -> int:
    enough = 1
    while chance_within(enough) < wanted:
        enough *= 2
    return bisect_left(range(enough), wanted, lo=enough // 2, key=chance_within)
