"""An exact distribution: for each total, the number of equally likely ways to get it.

Pyodide hashes integers modulo 2³¹−1, so a dict keyed by the totals of `100d1000*2147483647` would
take minutes to fill. Totals are therefore kept sorted, and large ones are tallied as text.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import itemgetter, mul

_LARGE = 2**30


class Distribution:
    def __init__(self, weights: Mapping[int, int] | Iterable[tuple[int, int]]) -> None:
        """From a mapping, or from pairs in which no total comes twice."""
        pairs = weights.items() if isinstance(weights, Mapping) else weights
        possible = sorted(filter(itemgetter(1), pairs), key=itemgetter(0))
        self.totals: tuple[int, ...] = tuple(map(itemgetter(0), possible))
        self.counts: tuple[int, ...] = tuple(map(itemgetter(1), possible))

    @property
    def weights(self) -> Mapping[int, int]:
        return _Weights(self)

    def items(self) -> Iterator[tuple[int, int]]:
        return zip(self.totals, self.counts, strict=True)

    @cached_property
    def _ways_below(self) -> list[int]:
        return list(accumulate(self.counts, initial=0))

    @cached_property
    def ways(self) -> int:
        return sum(self.counts)

    @property
    def lowest(self) -> int:
        return self.totals[0]

    @property
    def highest(self) -> int:
        return self.totals[-1]

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.totals, self.counts)), self.ways)

    @cached_property
    def size(self) -> int:
        """About how many bytes it holds, once its running sums are made."""
        bits = 2 * self.ways.bit_length() + max(-self.lowest, self.highest).bit_length()
        return 1_000 + len(self.totals) * (120 + bits // 7)

    def ways_below(self, total: int) -> int:
        return self._ways_below[bisect_left(self.totals, total)]

    def ways_at_least(self, total: int) -> int:
        return self.ways - self.ways_below(total)

    def at_least(self, total: int) -> Fraction:
        return Fraction(self.ways_at_least(total), self.ways)

    def exactly(self, total: int) -> Fraction:
        return Fraction(self.weights.get(total, 0), self.ways)

    def chance(self, condition: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(ways for total, ways in self.items() if condition(total)), self.ways)

    def beats(self, other: "Distribution") -> Fraction:
        """The chance that this total is the higher of two independent rolls."""
        wins = sum(map(mul, self.counts, map(other.ways_below, self.totals)))
        return Fraction(wins, self.ways * other.ways)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        return _tally(zip(map(change, self.totals), self.counts, strict=True))

    def plus(self, modifier: int) -> "Distribution":
        return self.map(lambda total: total + modifier)

    def combine(self, other: "Distribution", join: Callable[[int, int], int]) -> "Distribution":
        """The distribution of `join(a, b)` for independent rolls."""
        others = list(other.items())
        return _tally(
            (join(total, other_total), ways * other_ways)
            for total, ways in self.items()
            for other_total, other_ways in others
        )


def _tally(pairs: Iterable[tuple[int, int]]) -> Distribution:
    small: defaultdict[int, int] = defaultdict(int)
    large: defaultdict[str, int] = defaultdict(int)
    low, high = -_LARGE, _LARGE
    for total, ways in pairs:
        if low < total < high:
            small[total] += ways
        else:
            large[hex(total)] += ways
    return Distribution([*small.items(), *((int(key, 16), ways) for key, ways in large.items())])


class _Weights(Mapping[int, int]):
    def __init__(self, distribution: Distribution) -> None:
        self._totals, self._counts = distribution.totals, distribution.counts

    def __getitem__(self, total: int) -> int:
        index = bisect_left(self._totals, total)
        if self._totals[index : index + 1] != (total,):
            raise KeyError(total)
        return self._counts[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self._totals)

    def __len__(self) -> int:
        return len(self._totals)
