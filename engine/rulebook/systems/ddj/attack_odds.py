"""Exact odds of an attack, from the same rules that judge its rolls."""

from fractions import Fraction
from functools import lru_cache

from rulebook.dice import Distribution, odds
from rulebook.dice.cost import afford, pairing_work
from rulebook.systems.ddj.attack import Attack, dodges, hits
from rulebook.systems.ddj.checks import MAIN_DIE


@lru_cache(maxsize=16)
def chance_to_land(attack: Attack, *, dodging: bool) -> Fraction:
    def lands(hit_face: int, dodge_face: int) -> bool:
        total = hit_face + attack.dexterity
        dodged = dodging and dodges(dodge_face + attack.target_dexterity, total)
        return hits(total, attack.armour, attack.house) and not dodged

    return odds(MAIN_DIE).combine(odds(MAIN_DIE), lands).exactly(True)


def damage_on_hit(attack: Attack) -> Distribution:
    return odds(attack.damage_formula).map(attack.damage_from)


def damage_per_attack(attack: Attack, *, dodging: bool) -> Distribution:
    """Misses count as no damage."""
    chance = chance_to_land(attack, dodging=dodging)
    ways = {0: chance.denominator - chance.numerator, 1: chance.numerator}
    landed = Distribution({lands: count for lands, count in ways.items() if count})
    return landed.combine(damage_on_hit(attack), lambda lands, damage: lands * damage)


def chances_to_drop(attack: Attack, hp: int, *, dodging: bool, rows: int) -> dict[int, Fraction]:
    """The chance of 0 HP within N attacks, for `rows` values of N from the first that can do it."""
    each = damage_per_attack(attack, dodging=dodging).map(lambda damage: min(damage, hp))
    if each.highest == 0:
        return {}
    first = -(-hp // each.highest)
    last = first + rows - 1
    bits = each.ways.bit_length()
    afford(pairing_work(last * (hp + 1) * len(each.totals), last * bits, bits))
    standing = [1] + [0] * (hp - 1)  # ways to be still up, by damage taken
    chances = {}
    for count in range(1, last + 1):
        after = [0] * hp
        for damage, ways in each.weights.items():
            after[damage:] = [a + ways * b for a, b in zip(after[damage:], standing, strict=False)]
        standing = after
        if count >= first:
            chances[count] = 1 - Fraction(sum(standing), each.ways**count)
    return chances
