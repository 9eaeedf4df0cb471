"""Count the ways for a group of like dice to reach each total.

A list of ways is also a polynomial's coefficients, so that adding dice multiplies polynomials.
"""

from collections import defaultdict
from itertools import accumulate
from math import comb
from operator import add, sub

from rulebook.dice.one_die import Die
from rulebook.dice.tree import Dice

Sparse = list[tuple[int, int]]  # a polynomial's powers and coefficients, where those aren't 0


def ways_of(dice: Dice, die: Die) -> list[int]:
    """Ways for each total, from the lowest up."""
    if dice.count == 1 or len(die.ways) == 1:
        return die.ways
    if dice.kept < dice.count:
        low_faces_score = dice.success is not None and dice.success.relation == "<="
        if dice.keeps_highest != low_faces_score:
            return _ways_of_highest(dice.count, die.ways, dice.kept)
        return _ways_of_highest(dice.count, die.ways[::-1], dice.kept)[::-1]
    if die.is_even:
        return _ways_of_even_sum(dice.count, len(die.ways))
    return _ways_of_uneven_sum(dice, die)


def _ways_of_even_sum(count: int, sides: int) -> list[int]:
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


def _ways_of_uneven_sum(dice: Dice, die: Die) -> list[int]:
    """The same for any die, by the longer `recurrence`."""
    count, first = dice.count, die.ways[0]
    leading, terms = recurrence(dice, die)
    padding = terms[-1][0]
    ways = [0] * padding + [first**count]
    for k in range(1, count * (len(die.ways) - 1) + 1):
        total = 0
        for back, fixed, slope in terms:
            total += (fixed - slope * k) * ways[-back]
        ways.append(total // (leading * k))
    return ways[padding:]


def recurrence(dice: Dice, die: Die) -> tuple[int, list[tuple[int, int, int]]]:
    """Terms such that leading · k · ways[k] = Σ (fixed − slope · k) · ways[k − back].

    A die's ways come in level runs, which an explosion repeats at 1/sides of the height. So it is
    N / D for two polynomials of few terms, and P = (N / D)^count has N·D·P′ = count·(N′D − ND′)·P.
    """
    below = [(0, 1), (1, -1)]
    above = _steps(die.ways)
    if dice.explodes and not dice.success:
        repeat = [(0, dice.sides), (dice.sides, -1)]
        above, below = _product(above, repeat), _product(below, repeat)
    fixed: defaultdict[int, int] = defaultdict(int)
    slope: defaultdict[int, int] = defaultdict(int)
    for i, a in above:
        for j, b in below:
            fixed[i + j] += a * b * (dice.count * (i - j) + i + j)
            slope[i + j] += a * b
    backs = sorted(back for back in fixed if back and (fixed[back] or slope[back]))
    return slope[0], [(back, fixed[back], slope[back]) for back in backs]


def _steps(ways: list[int]) -> Sparse:
    """Where the ways change, and by how much: their product with 1 − x."""
    return [(power, step) for power, step in enumerate(map(sub, [*ways, 0], [0, *ways])) if step]


def _product(left: Sparse, right: Sparse) -> Sparse:
    product: defaultdict[int, int] = defaultdict(int)
    for i, a in left:
        for j, b in right:
            product[i + j] += a * b
    return [term for term in product.items() if term[1]]


def _ways_of_highest(count: int, die: list[int], kept: int) -> list[int]:
    """Split the rolls by `cut`, the lowest kept score, and by how many dice are above it.

    Those dice are like dice of the higher scores, so Horner's scheme adds them one at a time.
    """
    dropped = count - kept
    ways = [0] * (kept * (len(die) - 1) + 1)
    for cut, (equal, at_most) in enumerate(zip(die, accumulate(die), strict=True)):
        # rest[n]: ways for dropped + n dice to show at most `cut`, at least n of them equal to it.
        rest = [at_most**dropped]
        one_too_many_below = (at_most - equal) ** (dropped + 1)
        for n in range(kept):
            rest.append(at_most * rest[-1] - comb(dropped + n, n) * one_too_many_below)
            one_too_many_below *= equal
        higher = _steps(die[cut + 1 :])
        excess: list[int] = []  # ways by how far the kept dice exceed kept * cut
        for above in reversed(range(kept)):
            excess = [comb(count, above) * rest[kept - above], *_add_die(excess, higher)]
        start = kept * cut
        end = start + len(excess)
        ways[start:end] = map(add, ways[start:end], excess)
    return ways


def _add_die(ways: list[int], steps: Sparse) -> list[int]:
    """Running sums, shifted to each step of the die. For an even die that is a sliding sum."""
    if not ways or not steps:
        return []
    sides = steps[-1][0]
    running = list(accumulate(ways + [0] * (sides - 1)))
    if steps == [(0, 1), (sides, -1)]:
        return running[:sides] + list(map(sub, running[sides:], running))
    result = [0] * len(running)
    for shift, step in steps:
        result[shift:] = [a + step * b for a, b in zip(result[shift:], running, strict=False)]
    return result
