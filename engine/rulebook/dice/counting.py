"""Count the ways to reach each total of a formula."""

from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import add, neg, sub

from rulebook.dice.cost import afford, estimate
from rulebook.dice.distribution import Distribution
from rulebook.dice.tree import OPERATORS, Brackets, Dice, Negation, Operation, Tree


@lru_cache(maxsize=16)
def distribution_of(tree: Tree) -> Distribution:
    afford(estimate(tree).work)
    return _count(tree)


def _count(tree: Tree) -> Distribution:
    match tree:
        case Dice():
            return Distribution(dict(enumerate(_ways_of(tree), start=tree.kept)))
        case Operation(symbol, left, right):
            return _count(left).combine(_count(right), OPERATORS[symbol])
        case Negation(operand):
            return _count(operand).map(neg)
        case Brackets(inner):
            return _count(inner)
        case _:
            return Distribution({tree: 1})


def _ways_of(dice: Dice) -> list[int]:
    """Ways for each total, from the lowest up."""
    if dice.kept == dice.count:
        return _ways_of_sum(dice.count, dice.sides)
    ways = _ways_of_highest(dice.count, dice.sides, dice.kept)
    return ways if dice.keeps_highest else ways[::-1]


def _ways_of_sum(count: int, sides: int) -> list[int]:
    """The coefficients of P = ((1 - x^sides) / (1 - x))^count.

    Comparing P with its derivative gives each coefficient from three earlier ones, and they
    are symmetric, so only half are computed.
    """
    span = count * (sides - 1)
    ways = [0] * sides + [1]  # the zeros stand for the totals below the lowest
    for k in range(span // 2):
        ways.append(
            (
                (k + count) * ways[-1]
                + (k + 1 - sides - count * sides) * ways[k + 1]
                + (span + sides - k) * ways[k]
            )
            // (k + 1)
        )
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]


def _ways_of_highest(count: int, sides: int, kept: int) -> list[int]:
    """Split the rolls by `cut`, the lowest kept face, and by how many dice are above it.

    Those dice are plain dice of `sides - cut` sides, so Horner's scheme adds them one at a time.
    """
    dropped = count - kept
    ways = [0] * (kept * (sides - 1) + 1)
    for cut in range(1, sides + 1):
        # rest[n]: ways for dropped + n dice to show at most `cut`, at least n of them equal to it.
        rest = [cut**dropped]
        all_dropped_below = (cut - 1) ** (dropped + 1)
        for n in range(kept):
            rest.append(cut * rest[-1] - comb(dropped + n, n) * all_dropped_below)
        excess: list[int] = []  # ways by how far the kept dice exceed kept * cut
        for above in reversed(range(kept)):
            excess = [comb(count, above) * rest[kept - above], *_add_die(excess, sides - cut)]
        start = kept * (cut - 1)
        end = start + len(excess)
        ways[start:end] = map(add, ways[start:end], excess)
    return ways


def _add_die(ways: list[int], sides: int) -> list[int]:
    """A sliding sum of `sides` neighbours."""
    if not ways or not sides:
        return []
    running = list(accumulate(ways + [0] * (sides - 1)))
    return running[:sides] + list(map(sub, running[sides:], running))
