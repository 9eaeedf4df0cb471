"""Roll a formula and keep every face."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import SystemRandom
from typing import NamedTuple

from rulebook.dice.tree import OPERATORS, Brackets, Dice, Formula, Negation, Operation, Tree
from rulebook.errors import RulesError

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
        if expected is not None and len(self._faces) != expected:
            raise RulesError("face_count", count=expected, given=len(self._faces))

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise RulesError("face_count", count=self._used + 1, given=self._used)
        face = self._faces[self._used]
        if type(face) is not int or not 1 <= face <= sides:
            raise RulesError("impossible_face", number=self._used + 1, sides=str(sides))
        self._used += 1
        return face


class RolledDice(NamedTuple):
    dice: Dice
    faces: tuple[int, ...]
    dropped: frozenset[int]  # indexes into `faces`

    @property
    def total(self) -> int:
        return sum(self.faces) - sum(self.faces[index] for index in self.dropped)


@dataclass(frozen=True)
class Roll:
    formula: Formula
    groups: tuple[RolledDice, ...]
    total: int

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face from left to right, dropped ones too."""
        return tuple(face for group in self.groups for face in group.faces)

    @property
    def label(self) -> str:
        return self.formula.label


def roll_formula(formula: Formula, source: FaceSource) -> Roll:
    groups: list[RolledDice] = []

    def total(tree: Tree) -> int:
        match tree:
            case Dice():
                groups.append(_roll_dice(tree, source))
                return groups[-1].total
            case Operation(symbol, left, right):
                return OPERATORS[symbol](total(left), total(right))
            case Negation(operand):
                return -total(operand)
            case Brackets(inner):
                return total(inner)
            case _:
                return tree

    result = total(formula.tree)
    return Roll(formula, tuple(groups), result)


def _roll_dice(dice: Dice, source: FaceSource) -> RolledDice:
    faces = tuple(source(dice.sides) for _ in range(dice.count))
    best_first = sorted(range(dice.count), key=faces.__getitem__, reverse=dice.keeps_highest)
    return RolledDice(dice, faces, frozenset(best_first[dice.kept :]))
