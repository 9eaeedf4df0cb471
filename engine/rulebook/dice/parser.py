"""Read a formula whole, or refuse it with the cause and the place.

sum     = product (("+" | "-") product)*
product = signed ("*" signed)*
signed  = ["+" | "-"] (number | dice | "(" sum ")")
dice    = [number] "d" (number | "%") [selector [number]]
"""

import re
from functools import lru_cache

from rulebook.dice import limits
from rulebook.dice.tokens import Token, tokenize
from rulebook.dice.tree import Brackets, Dice, Formula, Negation, Operation, Tree
from rulebook.errors import FormulaError
from rulebook.typed import plain

# On a Russian keyboard, the key of # types №.
_LABEL_MARK = re.compile("[#№＃]")


def parse(text: str) -> Formula:
    if not isinstance(text, str):
        raise FormulaError("formula_missing")
    if len(text) > limits.MAX_LENGTH:
        raise FormulaError("formula_too_long", limit=limits.MAX_LENGTH)
    return _parse(text)


def parse_amount(text: str) -> Formula:
    """A formula that stands for an amount, such as damage. "+3" may be appended to its `text`."""
    return parse(text)


@lru_cache(maxsize=128)
def _parse(text: str) -> Formula:
    notation, *label = _LABEL_MARK.split(text, maxsplit=1)
    notation = plain(notation)
    if not notation.strip():
        raise FormulaError("formula_missing")
    return Formula(_Parser(tokenize(notation)).whole(), notation.strip(), "".join(label).strip())


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.waiting = tokens[::-1]
        self.depth = 0
        self.dice_count = 0

    def whole(self) -> Tree:
        tree = self.sum()
        if self.next.kind != "end":
            raise self.leftover()
        return tree

    def sum(self) -> Tree:
        tree = self.product()
        while sign := self.take("+", "-"):
            tree = Operation(sign.kind, tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while self.take("*"):
            tree = Operation("*", tree, self.signed())
        return tree

    def signed(self) -> Tree:
        sign = self.take("+", "-")
        operand = self.brackets() if self.next.kind == "(" else self.number_or_dice()
        return Negation(operand) if sign and sign.kind == "-" else operand

    def brackets(self) -> Tree:
        opening = self.waiting.pop()
        self.depth += 1
        if self.depth > limits.MAX_BRACKETS:
            raise FormulaError("too_deep", position=opening.position, limit=limits.MAX_BRACKETS)
        inner = self.sum()
        if self.next.kind == "end":
            raise FormulaError("bracket_unclosed", position=opening.position)
        if not self.take(")"):
            raise self.leftover()
        self.depth -= 1
        return Brackets(inner)

    def number_or_dice(self) -> Tree:
        start = self.next.position
        number = self.take("number")
        if not self.take("die"):
            if number is None:
                raise FormulaError("term_missing", position=start)
            return int(number.text)
        count = int(number.text) if number else 1
        if count == 0:
            raise FormulaError("no_dice", position=start)
        self.dice_count += count
        if self.dice_count > limits.MAX_DICE:
            raise FormulaError("too_many_dice", position=start, limit=limits.MAX_DICE)
        return self.with_selector(count, self.sides())

    def sides(self) -> int:
        position = self.next.position
        if self.take("%"):
            return 100
        number = self.take("number")
        if number is None or int(number.text) == 0:
            raise FormulaError("no_sides", position=position)
        if int(number.text) > limits.MAX_SIDES:
            raise FormulaError("too_many_sides", position=position, limit=limits.MAX_SIDES)
        return int(number.text)

    def with_selector(self, count: int, sides: int) -> Dice:
        letter = self.next
        if letter.kind == "die" and letter.text.lower() in "kк" and count > 1:
            amount = self.waiting[-2].text if self.waiting[-2].kind == "number" else "1"
            raise FormulaError("bare_keep", position=letter.position, amount=amount)
        selector = self.take("selector")
        if selector is None:
            return Dice(count, sides)
        number = self.take("number")
        name = selector.text.lower().replace("к", "k")
        dice = Dice(count, sides, name, int(number.text) if number else 1)
        if dice.kept > count:
            raise FormulaError("keeps_too_many", position=selector.position, rolled=count)
        if dice.kept < 1:
            raise FormulaError("keeps_nothing", position=selector.position)
        return dice

    @property
    def next(self) -> Token:
        return self.waiting[-1]

    def take(self, *kinds: str) -> Token | None:
        return self.waiting.pop() if self.next.kind in kinds else None

    def leftover(self) -> FormulaError:
        codes = {")": "bracket_unopened", "selector": "stray_selector", "%": "unknown_symbol"}
        code = codes.get(self.next.kind, "operator_missing")
        return FormulaError(code, position=self.next.position, text=self.next.text)
