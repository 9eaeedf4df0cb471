"""Estimate the work of exact odds before doing any of it.

The unit is one addition of small integers inside a C loop. Long integers cost more, by their
length in bits; the factors were fitted to timings of `pools.py` and `distribution.py`.
"""

from math import log2
from typing import NamedTuple

from rulebook.dice.limits import ODDS_BUDGET
from rulebook.dice.one_die import one_die
from rulebook.dice.pools import recurrence
from rulebook.dice.tree import OPERATORS, Brackets, Dice, Negation, Operation, Tree
from rulebook.errors import RulesError


class Estimate(NamedTuple):
    lowest: int
    highest: int
    totals: int
    bits: float
    work: float


def afford(work: float) -> None:
    if work > ODDS_BUDGET:
        raise RulesError("odds_too_costly")


def pairing_work(pairs: int, left_bits: float, right_bits: float) -> float:
    return pairs * (4 + (left_bits + right_bits) / 400 + left_bits * right_bits / 40_000)


def estimate(tree: Tree) -> Estimate:
    match tree:
        case Dice():
            return _of_dice(tree)
        case Operation(symbol, left, right):
            return _of_operation(symbol, estimate(left), estimate(right))
        case Negation(operand):
            return _of_operation("-", estimate(0), estimate(operand))
        case Brackets(inner):
            return estimate(inner)
        case _:
            return Estimate(tree, tree, 1, 0, 0)


def _of_dice(dice: Dice) -> Estimate:
    die = one_die(dice)
    scores = len(die.ways)
    totals = dice.kept * (scores - 1) + 1
    bits = dice.count * log2(sum(die.ways))
    lowest = dice.kept * die.lowest
    work = totals * (12 + bits / 100 + _length_work(lowest))
    terms = 0 if die.is_even or dice.count == 1 else len(recurrence(dice, die)[1])
    if dice.kept < dice.count:
        sliding_sums = (dice.kept * scores) ** 2 / 4 * (2 + bits / 500) * max(1, terms / 2)
        powers = dice.kept * scores * (40 + dice.count / 2 + bits**2 / 40_000)
        work += sliding_sums + powers
    else:
        work += totals * terms * (3 + bits / 300)
    return Estimate(lowest, lowest + totals - 1, totals, bits, work)


def _of_operation(symbol: str, left: Estimate, right: Estimate) -> Estimate:
    rights = [right.lowest, right.highest]
    if symbol == "/":  # a divisor is never 0, and gives the largest quotients beside it
        rights = [b for b in (*rights, -1, 1) if b and right.lowest <= b <= right.highest]
    ends = [OPERATORS[symbol](a, b) for a in (left.lowest, left.highest) for b in rights]
    pairs = min(left.totals * right.totals, ODDS_BUDGET)  # past the budget either way
    totals = min(pairs, max(ends) - min(ends) + 1)
    long = _length_work(max(map(abs, (*ends, left.lowest, left.highest))))
    work = pairing_work(pairs, left.bits, right.bits) + pairs * long + totals * (12 + long)
    return Estimate(
        min(ends), max(ends), totals, left.bits + right.bits, left.work + right.work + work
    )


def _length_work(total: int) -> float:
    """What a large total adds to each step, being slower to work out and tallied as text."""
    bits = total.bit_length()
    return 0 if bits <= 30 else 4 + bits / 25
