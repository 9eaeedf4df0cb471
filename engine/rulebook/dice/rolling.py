"""Roll a formula into a tree that keeps every face, and what became of it."""

from collections.abc import Callable, Iterable, Iterator
from random import SystemRandom
from typing import NamedTuple

from rulebook.dice.limits import MAX_DICE, MAX_EXPLOSIONS
from rulebook.dice.tree import OPERATORS, Brackets, Dice, Formula, Negation, Operation, Tree
from rulebook.errors import FormulaError, RulesError

FaceSource = Callable[[int], int]
"""Gives the face of one die, from its number of sides."""

_secure = SystemRandom()


def random_face(sides: int) -> int:
    return _secure.randint(1, sides)


class ScriptedFaces:
    """A face source that plays back given faces: real dice, worked examples and tests."""

    def __init__(self, faces: Iterable[int], expected: int | None = None) -> None:
        if not isinstance(faces, Iterable):
            raise RulesError("faces_unreadable")
        self._faces = list(faces)
        self._used = 0
        if expected is not None:
            self.require_count(expected)

    def require_count(self, count: int) -> None:
        if len(self._faces) != count:
            raise RulesError("face_count", count=count, given=len(self._faces))

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise FormulaError("face_count", given=self._used)  # how many more is not yet known
        face = self._faces[self._used]
        if type(face) is not int or not 1 <= face <= sides:
            raise RulesError("impossible_face", number=self._used + 1, sides=str(sides))
        self._used += 1
        return face


class CalledTotal:
    """Stands in for a face source where a player has called out only the total of one roll."""

    def __init__(self, total: int) -> None:
        self.total = total

    def __call__(self, _sides: int) -> int:
        raise RulesError("faces_unreadable")


class RolledDice(NamedTuple):
    dice: Dice
    faces: tuple[int, ...]  # a die's extra rolls come straight after it
    total: int
    # Indexes into `faces`.
    rerolled: frozenset[int]
    exploded: frozenset[int]
    dropped: frozenset[int]

    @property
    def standing(self) -> list[int]:
        """The indexes of the faces that make the total."""
        gone = self.rerolled | self.dropped
        return [index for index in range(len(self.faces)) if index not in gone]


class Step(NamedTuple):
    """A number or a piece of arithmetic, with what its operands came to."""

    tree: Tree
    total: int
    operands: tuple["Step | RolledDice", ...] = ()


class Roll(NamedTuple):
    formula: Formula
    tree: Step | RolledDice
    groups: tuple[RolledDice, ...]

    @property
    def total(self) -> int:
        return self.tree.total

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face from left to right, dropped and rerolled ones too."""
        return tuple(face for group in self.groups for face in group.faces)

    @property
    def called(self) -> int | None:
        """The total, if it was called out and so has no faces."""
        return self.total if not self.groups and self.formula.groups else None

    @property
    def label(self) -> str:
        return self.formula.label

    @property
    def verdict(self) -> str | None:
        """Against the formula's target, which a total need only meet."""
        if self.formula.target is None:
            return None
        return "success" if self.total >= self.formula.target else "failure"


def steps(rolled: Step | RolledDice) -> Iterator[Step]:
    """The arithmetic of a rolled tree, in the order in which it was done."""
    if isinstance(rolled, Step):
        for operand in rolled.operands:
            yield from steps(operand)
        yield rolled


def roll_formula(formula: Formula, source: FaceSource) -> Roll:
    """One roll, however many repeats the formula asks for."""
    if isinstance(source, CalledTotal):
        return Roll(formula, Step(source.total, source.total), ())
    groups: list[RolledDice] = []
    tree = _roll_tree(formula.tree, source, groups, MAX_DICE // formula.repeats)
    return Roll(formula, tree, tuple(groups))


def _roll_tree(
    tree: Tree, source: FaceSource, groups: list[RolledDice], most_dice: int
) -> Step | RolledDice:
    """As a closure it would be a cycle, and collecting many of those stalls a forecast."""
    match tree:
        case Dice():
            allowed = most_dice - sum(len(group.faces) for group in groups)
            groups.append(_roll_dice(tree, source, allowed))
            return groups[-1]
        case Operation(symbol, left, right):
            first = _roll_tree(left, source, groups, most_dice)
            second = _roll_tree(right, source, groups, most_dice)
            return Step(tree, OPERATORS[symbol](first.total, second.total), (first, second))
        case Negation(inner) | Brackets(inner):
            operand = _roll_tree(inner, source, groups, most_dice)
            sign = -1 if isinstance(tree, Negation) else 1
            return Step(tree, sign * operand.total, (operand,))
        case _:
            return Step(tree, tree)


def _roll_dice(dice: Dice, source: FaceSource, allowed: int) -> RolledDice:
    faces: list[int] = []
    rerolled: set[int] = set()
    exploded: set[int] = set()
    for _ in range(dice.count):
        first = len(faces)
        while True:
            if len(faces) == allowed:  # only rr can get here
                raise FormulaError("rerolls_ran_out", limit=MAX_DICE)
            index, face = len(faces), source(dice.sides)
            faces.append(face)
            if (
                dice.reroll
                and dice.reroll.holds(face)
                and (index == first or not dice.rerolls_once)
            ):
                rerolled.add(index)
            elif dice.explodes and face == dice.sides and index - first < MAX_EXPLOSIONS:
                exploded.add(index)
            else:
                break
    standing = [index for index in range(len(faces)) if index not in rerolled]
    dropped: list[int] = []
    if dice.selector:
        standing.sort(key=faces.__getitem__, reverse=dice.keeps_highest)
        standing, dropped = standing[: dice.kept], standing[dice.kept :]
    total = sum(dice.score(faces[index]) for index in standing)
    fates = frozenset(rerolled), frozenset(exploded), frozenset(dropped)
    return RolledDice(dice, tuple(faces), total, *fates)
