"""The exact distribution of a formula's total."""

from operator import neg

from rulebook.dice.cost import afford, estimate
from rulebook.dice.distribution import Distribution
from rulebook.dice.limits import KEPT_ODDS_BYTES, QUICK_BUDGET
from rulebook.dice.one_die import one_die
from rulebook.dice.pools import ways_of
from rulebook.dice.tree import OPERATORS, Brackets, Dice, Negation, Operation, Tree

_MOST_KEPT = 64
_kept: dict[Tree, Distribution] = {}  # from the least recently used


def distribution_of(tree: Tree) -> Distribution:
    distribution = _kept.pop(tree, None)
    if distribution is None:
        afford(estimate(tree).work)
        _make_room()
        distribution = _count(tree)
    _kept[tree] = distribution
    return distribution


def quick_distribution(tree: Tree) -> Distribution | None:
    """None where counting would make the reader wait."""
    return distribution_of(tree) if estimate(tree).work <= QUICK_BUDGET else None


def _make_room() -> None:
    """A large distribution stays only until the next one is counted."""
    size = sum(distribution.size for distribution in _kept.values())
    while size > KEPT_ODDS_BYTES or len(_kept) >= _MOST_KEPT:
        size -= _kept.pop(next(iter(_kept))).size


def _count(tree: Tree) -> Distribution:
    match tree:
        case Dice():
            die = one_die(tree)
            return Distribution(enumerate(ways_of(tree, die), start=tree.kept * die.lowest))
        case Operation(symbol, left, right):
            return _count(left).combine(_count(right), OPERATORS[symbol])
        case Negation(operand):
            return _count(operand).map(neg)
        case Brackets(inner):
            return _count(inner)
        case _:
            return Distribution([(tree, 1)])
