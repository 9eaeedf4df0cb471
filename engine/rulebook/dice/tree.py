"""The syntax tree of a formula."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    selector: str = ""  # kh, kl, dh or dl
    selected: int = 0

    @property
    def kept(self) -> int:
        return self.selected if self.selector.startswith("k") else self.count - self.selected

    @property
    def keeps_highest(self) -> bool:
        return self.selector in ("kh", "dl")

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        return f"{count}d{self.sides}{self.selector}{self.selected if self.selector else ''}"


@dataclass(frozen=True)
class Negation:
    operand: "Tree"


@dataclass(frozen=True)
class Brackets:
    inner: "Tree"


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Tree"
    right: "Tree"


Tree = int | Dice | Negation | Brackets | Operation


def terms(tree: Tree) -> Iterator[int | Dice | str]:
    """The numbers, dice and symbols of a tree, as they are written."""
    match tree:
        case Operation(symbol, left, right):
            yield from (*terms(left), symbol, *terms(right))
        case Negation(operand):
            yield from ("-", *terms(operand))
        case Brackets(inner):
            yield from ("(", *terms(inner), ")")
        case _:
            yield tree


@dataclass(frozen=True)
class Formula:
    tree: Tree
    text: str  # as typed, less the label
    label: str = ""

    @property
    def groups(self) -> list[Dice]:
        return [term for term in terms(self.tree) if isinstance(term, Dice)]

    @property
    def dice_count(self) -> int:
        return sum(group.count for group in self.groups)

    def __str__(self) -> str:
        return "".join(map(str, terms(self.tree)))
