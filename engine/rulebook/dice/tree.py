"""The syntax tree of a formula."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebook.dice.limits import MAX_EXPLOSIONS

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
FUDGE_SIDES = 3


class Condition(NamedTuple):
    relation: str  # <=, >= or =
    number: int

    def holds(self, value: int) -> bool:
        if self.relation == "=":
            return value == self.number
        return value >= self.number if self.relation == ">=" else value <= self.number

    def __str__(self) -> str:
        return f"{self.relation}{self.number}"


@dataclass(frozen=True)
class Dice:
    """A group of like dice. Its modifiers apply in the order of these fields."""

    count: int
    sides: int
    fudge: bool = False  # faces 1, 2 and 3 stand for minus, blank and plus
    reroll: Condition | None = None
    rerolls_once: bool = False  # or until the condition fails
    explodes: bool = False
    least: int | None = None
    most: int | None = None
    selector: str = ""  # kh, kl, dh or dl
    selected: int = 0
    success: Condition | None = None

    @property
    def kept(self) -> int:
        return self.selected if self.selector.startswith("k") else self.count - self.selected

    @property
    def keeps_highest(self) -> bool:
        return self.selector in ("kh", "dl")

    @property
    def has_extra_rolls(self) -> bool:
        return self.explodes or self.reroll is not None

    @property
    def rerolled_faces(self) -> int:
        return sum(map(self.reroll.holds, range(1, self.sides + 1))) if self.reroll else 0

    @property
    def rolls_needed(self) -> int:
        """What the dice limit counts: the most rolls, or for `rr` twice their average."""
        if self.explodes:
            return self.count * (1 + MAX_EXPLOSIONS)
        if self.reroll is None:
            return self.count
        if self.rerolls_once:
            return 2 * self.count
        return -(-2 * self.count * self.sides // (self.sides - self.rerolled_faces))

    def value(self, face: int) -> int:
        """What a face is worth, once it is raised or lowered."""
        if self.fudge:
            return face - 2
        if self.least is not None and face < self.least:
            return self.least
        return face if self.most is None else min(face, self.most)

    def score(self, face: int) -> int:
        """What a face adds to the total."""
        value = self.value(face)
        return int(self.success.holds(value)) if self.success else value

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}d{'F' if self.fudge else self.sides}"
        if self.reroll:
            text += ("ro" if self.rerolls_once else "rr") + str(self.reroll).removeprefix("=")
        text += "!" if self.explodes else ""
        text += "" if self.least is None else f"min{self.least}"
        text += "" if self.most is None else f"max{self.most}"
        text += f"{self.selector}{self.selected}" if self.selector else ""
        return text + (f"cs{self.success}" if self.success else "")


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


def written(tree: Tree) -> str:
    return "".join(map(str, terms(tree)))


@dataclass(frozen=True)
class Formula:
    tree: Tree
    text: str  # the tree alone, in plain notation: as typed, where it was typed so
    label: str = ""
    target: int | None = None
    repeats: int = 1
    advantage: str = ""  # adv or dis, where a word has doubled the tree's d20

    @property
    def groups(self) -> list[Dice]:
        return [term for term in terms(self.tree) if isinstance(term, Dice)]

    @property
    def dice_count(self) -> int:
        """The dice that are picked up, before any extra rolls."""
        return sum(group.count for group in self.groups)

    @property
    def has_extra_rolls(self) -> bool:
        return any(group.has_extra_rolls for group in self.groups)

    @property
    def bare(self) -> "Formula":
        """What decides the total, and nothing else."""
        return Formula(self.tree, self.text, advantage=self.advantage)

    @property
    def text_with_target(self) -> str:
        """All that one roll needs to be replayed and judged."""
        return self.text if self.target is None else f"{self.text} vs {self.target}"

    def __str__(self) -> str:
        def as_asked(term: int | Dice | str) -> int | Dice | str:
            if self.advantage and isinstance(term, Dice) and term.sides == 20:
                return replace(term, count=1, selector="", selected=0)
            return term

        text = "".join(str(as_asked(term)) for term in terms(self.tree))
        text += f" {self.advantage}" if self.advantage else ""
        text += "" if self.target is None else f" vs {self.target}"
        return text if self.repeats == 1 else f"{self.repeats}#{text}"
