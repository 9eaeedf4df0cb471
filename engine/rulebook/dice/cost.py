"""Estimate the work of exact odds before doing any of it.

The unit is one addition of small integers inside a C loop. Long integers cost more, by their
length in bits; the factors were fitted to timings of `counting.py`.
"""

from math import log2
from typing import NamedTuple

from rulebook.dice.limits import ODDS_BUDGET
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
    totals = dice.kept * (dice.sides - 1) + 1
    bits = dice.count * log2(dice.sides)
    work = totals * (12 + bits / 100)
    if dice.kept < dice.count:
        sliding_sums = (dice.kept * dice.sides) ** 2 / 4 * (2 + bits / 500)
        powers = dice.kept * dice.sides * (40 + dice.count / 2 + bits**2 / 40_000)
        work += sliding_sums + powers
    return Estimate(dice.kept, dice.kept * dice.sides, totals, bits, work)


def _of_operation(symbol: str, left: Estimate, right: Estimate) -> Estimate:
    ends = [
        OPERATORS[symbol](a, b)
        for a in (left.lowest, left.highest)
        for b in (right.lowest, right.highest)
    ]
    pairs = min(left.totals * right.totals, ODDS_BUDGET)  # past the budget either way
    totals = min(pairs, max(ends) - min(ends) + 1)
    work = left.work + right.work + pairing_work(pairs, left.bits, right.bits) + 12 * totals
    return Estimate(min(ends), max(ends), totals, left.bits + right.bits, work)
