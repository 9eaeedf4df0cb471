"""An exact distribution: for each total, the number of equally likely ways to get it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType


class Distribution:
    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights: Mapping[int, int] = MappingProxyType(dict(sorted(weights.items())))
        self.totals = tuple(self.weights)

    @cached_property
    def _ways_below(self) -> list[int]:
        return list(accumulate(self.weights.values(), initial=0))

    @property
    def ways(self) -> int:
        return self._ways_below[-1]

    @property
    def lowest(self) -> int:
        return self.totals[0]

    @property
    def highest(self) -> int:
        return self.totals[-1]

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.weights.items()), self.ways)

    def ways_at_least(self, total: int) -> int:
        return self.ways - self._ways_below[bisect_left(self.totals, total)]

    def at_least(self, total: int) -> Fraction:
        return Fraction(self.ways_at_least(total), self.ways)

    def exactly(self, total: int) -> Fraction:
        return Fraction(self.weights.get(total, 0), self.ways)

    def chance(self, condition: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(w for total, w in self.weights.items() if condition(total)), self.ways)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: defaultdict[int, int] = defaultdict(int)
        for total, ways in self.weights.items():
            weights[change(total)] += ways
        return Distribution(weights)

    def plus(self, modifier: int) -> "Distribution":
        return self.map(lambda total: total + modifier)

    def combine(self, other: "Distribution", join: Callable[[int, int], int]) -> "Distribution":
        """The distribution of `join(a, b)` for independent rolls."""
        weights: defaultdict[int, int] = defaultdict(int)
        others = list(other.weights.items())
        for total, ways in self.weights.items():
            for other_total, other_ways in others:
                weights[join(total, other_total)] += ways * other_ways
        return Distribution(weights)
