"""Read a formula whole, or refuse it with the cause and the place.

formula = sum [(">=" | "vs") ["+" | "-"] number]
sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed)*
signed  = ["+" | "-"] (number | dice | "(" sum ")")
dice    = [number] ("d" (number | "%") | "dF") modifiers
"""

from dataclasses import replace

from rulebook.dice import limits
from rulebook.dice.cost import estimate
from rulebook.dice.counting import quick_distribution
from rulebook.dice.frame import unframe
from rulebook.dice.modifiers import with_modifiers
from rulebook.dice.refusal import NotationError
from rulebook.dice.tokens import Token
from rulebook.dice.tree import (
    FUDGE_SIDES,
    Brackets,
    Dice,
    Formula,
    Negation,
    Operation,
    Tree,
    written,
)
from rulebook.errors import FormulaError
from rulebook.typed import plain


class Reader:
    def __init__(self, text: str) -> None:
        self.frame = unframe(text)
        self.cursor = self.frame.cursor
        self.depth = 0
        self.rolls = 0
        self.groups: list[tuple[Dice, Token, Token]] = []  # each with its first and last token

    def formula(self) -> Formula:
        cursor, frame = self.cursor, self.frame
        if cursor.next.kind == "end":
            raise FormulaError("formula_missing")
        start = cursor.next.position
        tree = self.sum()
        end = cursor.previous.end
        target = self.target()
        if cursor.next.kind != "end":
            raise self.unexpected()
        if frame.advantage:
            self.require_single_d20(frame.advantage)
        interrupted = frame.advantage or any(start < a.position < end for a in frame.asides)
        text = written(tree) if interrupted else plain(cursor.text[start:end])
        advantage = frame.advantage.kind if frame.advantage else ""
        return Formula(tree, text, frame.label, target, frame.repeats, advantage)

    def sum(self) -> Tree:
        tree = self.product()
        while sign := self.cursor.take("+", "-"):
            tree = Operation(sign.kind, tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        while sign := self.cursor.take("*", "/"):
            right = self.signed()
            if sign.kind == "/":
                _require_divisor(right, sign)
            tree = Operation(sign.kind, tree, right)
        return tree

    def signed(self) -> Tree:
        sign = self.cursor.take("+", "-")
        opening = self.cursor.take("(")
        operand = self.brackets(opening) if opening else self.number_or_dice()
        return Negation(operand) if sign and sign.kind == "-" else operand

    def brackets(self, opening: Token) -> Tree:
        self.depth += 1
        if self.depth > limits.MAX_BRACKETS:
            raise NotationError("too_deep", opening, limit=limits.MAX_BRACKETS)
        inner = self.sum()
        cursor, last = self.cursor, self.cursor.previous
        never_closed = all(token.kind != ")" for token in cursor.tokens[cursor.index :])
        if never_closed and cursor.next.kind in ("end", "vs", ">="):
            closed = cursor.replaced(last, last, f"{last.text})")
            raise NotationError("bracket_unclosed", opening, closed)
        if not cursor.take(")"):
            raise self.unexpected()
        self.depth -= 1
        return Brackets(inner)

    def number_or_dice(self) -> Tree:
        first = self.cursor.next
        number = self.cursor.take_number()
        die = self.cursor.take("die", "fudge")
        if die is None:
            if number is None:
                raise self.unexpected(term_wanted=True)
            return number
        count = 1 if number is None else number
        if count == 0:
            raise NotationError("no_dice", first)
        bare = Dice(count, FUDGE_SIDES, True) if die.kind == "fudge" else Dice(count, self.sides())
        dice = with_modifiers(self.cursor, bare)
        self.groups.append((dice, first, self.cursor.previous))
        if self.frame.advantage and _is_lone_d20(dice):
            selector = "kh" if self.frame.advantage.kind == "adv" else "kl"
            dice = replace(dice, count=2, selector=selector, selected=1)
        self.rolls += dice.rolls_needed * self.frame.repeats
        if self.rolls > limits.MAX_DICE:
            extra = self.frame.repeats > 1 or any(d.has_extra_rolls for d, *_ in self.groups)
            code = "too_many_rolls" if extra and count <= limits.MAX_DICE else "too_many_dice"
            raise NotationError(code, first, limit=limits.MAX_DICE)
        return dice

    def sides(self) -> int:
        token = self.cursor.next
        if token.kind == "(":
            raise NotationError("computed_dice", token)
        if token.kind == "fraction":
            raise self.unexpected()
        if self.cursor.take("%"):
            return 100
        number = self.cursor.take_number()
        if token.text == "00":
            return 100
        if not number:
            raise NotationError("no_sides", token)
        if number > limits.MAX_SIDES:
            raise NotationError("too_many_sides", token, limit=limits.MAX_SIDES)
        return number

    def target(self) -> int | None:
        cursor = self.cursor
        last = cursor.previous
        mark = cursor.take(">=", "vs")
        if mark is None:
            return None
        sign = cursor.take("+", "-")
        number = cursor.take_number()
        if number is None or cursor.next.kind in ("+", "-", "*", "/", "die", ">=", "vs"):
            raise NotationError("target_not_number", cursor.next)
        if number > limits.MAX_TARGET:
            raise NotationError("target_too_large", cursor.previous, limit=limits.MAX_TARGET)
        target = -number if sign and sign.kind == "-" else number
        if mark.kind == ">=" and self.could_count(last, target):
            each = cursor.text[: last.end] + "cs>=" + cursor.text[mark.end :].lstrip()
            total = f"{cursor.text[: last.end]} vs {cursor.text[mark.end :].lstrip()}"
            raise NotationError("total_or_each", mark, each, total, number=str(target))
        return target

    def could_count(self, last: Token, target: int) -> bool:
        """Whether `last` ends several dice, any one of which could reach the target alone."""
        return any(
            end == last and dice.kept > 1 and target <= dice.sides
            for dice, _, end in self.groups
            if not (dice.success or dice.fudge)
        )

    def require_single_d20(self, word: Token) -> None:
        twenties = [group for group in self.groups if group[0].sides == 20]
        if len(twenties) != 1:
            raise NotationError("advantage_needs_d20", word)
        dice, first, _ = twenties[0]
        if dice == Dice(2, 20):
            raise NotationError("advantage_needs_d20", word, self.cursor.replaced(first, first, ""))
        if not _is_lone_d20(dice):
            raise NotationError("advantage_needs_d20", word)

    def unexpected(self, *, term_wanted: bool = False) -> NotationError:
        from rulebook.dice.diagnosis import diagnose  # most visits never need it

        return diagnose(self, term_wanted=term_wanted)


def _is_lone_d20(dice: Dice) -> bool:
    others = dice.selector or dice.explodes or dice.success
    return (dice.count, dice.sides) == (1, 20) and not others


def _require_divisor(divisor: Tree, sign: Token) -> None:
    bounds = estimate(divisor)
    if bounds.lowest == bounds.highest == 0:
        raise NotationError("division_by_zero", sign)
    if bounds.lowest <= 0 <= bounds.highest:
        exact = quick_distribution(divisor)
        if exact is None or exact.exactly(0):
            raise NotationError("divisor_may_be_zero", sign)
