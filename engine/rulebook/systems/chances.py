"""Questions about odds that carry no game's rule: each game passes in its own."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from fractions import Fraction
from operator import sub
from typing import NamedTuple

from rulebook.bounds import MODIFIER
from rulebook.dice import Distribution
from rulebook.errors import RulesError

NEAR = Fraction(5, 100)  # a chance further than this from the one wanted is not "about" it


class Comparison(NamedTuple):
    higher: Fraction
    equal: Fraction
    lower: Fraction


def compare(first: Distribution, second: Distribution) -> Comparison:
    lead = first.combine(second, sub)
    return Comparison(lead.at_least(1), lead.exactly(0), 1 - lead.at_least(0))


def least_modifier(chance_with: Callable[[int], Fraction], wanted: Fraction) -> int:
    """The lowest modifier whose chance is at least `wanted`."""
    if not 0 < wanted <= 1:
        raise RulesError("out_of_range", low=1, high=100)
    modifiers = range(2 * MODIFIER.low, 2 * MODIFIER.high)
    return modifiers[bisect_left(modifiers, wanted, key=chance_with)]


def nearest_difficulty(
    chance_at: Callable[[int], Fraction], difficulties: Iterable[int], wanted: Fraction
) -> int:
    """Of equally near difficulties, the one at the edge where the chance starts to move."""

    def distance(difficulty: int) -> tuple[Fraction, int]:
        chance = chance_at(difficulty)
        return abs(chance - wanted), -difficulty if chance >= wanted else difficulty

    return min(difficulties, key=distance)
