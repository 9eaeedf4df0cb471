"""Read what follows a group's sides, and refuse the spellings that rollers disagree on.

modifiers = [("ro" | "rr") condition] ["!"] ["min" number] ["max" number]
            [selector [number]] ["cs" condition]
"""

from dataclasses import replace

from rulebook.dice.refusal import NotationError
from rulebook.dice.tokens import MODIFIERS, RELATIONS, Cursor, Token
from rulebook.dice.tree import Condition, Dice

# Modifiers of one stage give the same result in any order.
_STAGES = {"ro": 0, "rr": 0, "!": 1, "min": 2, "max": 2, "selector": 2, "cs": 3}


def with_modifiers(cursor: Cursor, dice: Dice) -> Dice:
    spans: list[tuple[Token, Token]] = []
    while kind := _next_modifier(cursor, dice):
        first = cursor.next._replace(kind=kind)
        cursor.index += 1
        _require_company(dice, first, [token.kind for token, _ in spans])
        dice = _READERS[kind](cursor, dice, first)
        spans.append((first, cursor.previous))
    in_order = sorted(spans, key=lambda span: _STAGES[span[0].kind])
    if spans != in_order:
        meant = "".join(cursor.text[first.position : last.end] for first, last in in_order)
        fixed = cursor.replaced(spans[0][0], spans[-1][1], meant)
        raise NotationError("modifier_order", spans[0][0], fixed, meant=meant)
    _refuse_other_spellings(cursor, dice)
    return dice


def _next_modifier(cursor: Cursor, dice: Dice) -> str:
    token, after = cursor.next, cursor.peek(1)
    if token.kind == "die":  # the second d of 4d6d1
        drops = token.text.lower() not in "kк" and cursor.touches() and after.kind == "number"
        return "selector" if drops and int(after.text) < dice.count else ""
    if token.kind == "!" and after.kind == "word" and not cursor.touches():
        return ""  # another roller's mark for a label
    return token.kind if token.kind in MODIFIERS else ""


def _require_company(dice: Dice, token: Token, earlier: list[str]) -> None:
    kinds = {*earlier, token.kind}
    if token.kind in earlier or {"ro", "rr"} <= kinds:
        raise NotationError("modifier_twice", token)
    if dice.fudge and token.kind != "selector":
        raise NotationError("fudge_modifier", token)
    if {"!", "selector"} <= kinds:
        raise NotationError("explode_and_keep", token)
    if "!" in kinds and kinds - {"!", "cs"}:
        raise NotationError("explode_and_change", token)


def _reroll(cursor: Cursor, dice: Dice, name: Token) -> Dice:
    if cursor.next.kind not in ("number", *RELATIONS):
        fixed = cursor.replaced(name, name, f"{name.kind}1")
        raise NotationError("number_needed", name, fixed, example=f"2d6{name.kind}1")
    dice = replace(dice, reroll=_condition(cursor, dice, name), rerolls_once=name.kind == "ro")
    if not dice.rerolls_once and dice.rerolled_faces == dice.sides:
        raise NotationError("no_face_left", name)
    return dice


def _explode(cursor: Cursor, dice: Dice, mark: Token) -> Dice:
    if dice.sides == 1:
        raise NotationError("always_explodes", mark)
    after, number = cursor.next, cursor.peek(1)
    if not cursor.touches():
        return replace(dice, explodes=True)
    if after.kind == "!":
        raise NotationError("explode_variant", mark, cursor.replaced(mark, after, "!"), text="!!")
    if after.text.lower() == "p":
        raise NotationError("explode_variant", mark, text="!p")
    if after.kind == ">=" and number.kind == "number":
        is_target = int(number.text) > dice.sides
        guesses = [cursor.replaced(after, after, " vs ")] if is_target else []
        raise NotationError("explode_or_target", after, *guesses, number=number.text)
    if after.kind == "number" and int(after.text) == dice.sides:
        raise NotationError("explode_condition", after, cursor.replaced(after, after, ""))
    if after.kind in ("number", *RELATIONS):
        raise NotationError("explode_condition", after)
    return replace(dice, explodes=True)


def _bound(cursor: Cursor, dice: Dice, name: Token) -> Dice:
    number = cursor.take_number()
    if number is None:
        raise NotationError("number_needed", name, example=f"2d6{name.kind}3")
    dice = replace(dice, least=number) if name.kind == "min" else replace(dice, most=number)
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise NotationError("min_above_max", name)
    return dice


def _select(cursor: Cursor, dice: Dice, name: Token) -> Dice:
    number = cursor.take_number()
    selector = name.text.lower().replace("к", "k") if len(name.text) > 1 else "dl"
    dice = replace(dice, selector=selector, selected=1 if number is None else number)
    if dice.kept > dice.count:
        raise NotationError("keeps_too_many", name, rolled=dice.count)
    if dice.kept < 1:
        raise NotationError("keeps_nothing", name)
    return dice


def _count(cursor: Cursor, dice: Dice, name: Token) -> Dice:
    if (number := cursor.next).kind == "number":
        spellings = f"cs>={number.text}", f"cs={number.text}"
        raise _either("count_relation", cursor, name, number, *spellings)
    success = _condition(cursor, dice, name)
    if dice.selector and success.relation == "=":
        raise NotationError("keep_and_count_equal", name)
    return replace(dice, success=success)


def _condition(cursor: Cursor, dice: Dice, name: Token) -> Condition:
    relation = token.kind if (token := cursor.take(*RELATIONS)) else "="
    number = cursor.take_number()
    if number is None:
        example = "5d10cs>=8" if name.kind == "cs" else f"2d6{name.kind}<=2"
        raise NotationError("number_needed", name, example=example)
    if relation in ("<", ">"):
        beyond = number - 1 if relation == "<" else number + 1
        is_last_face = name.kind != "cs" and beyond == (1 if relation == "<" else dice.sides)
        strict = f"{name.kind}{'' if is_last_face else relation + '='}{beyond}"
        loose = f"{name.kind}{relation}={number}"
        raise _either("strict_relation", cursor, name, cursor.previous, strict, loose)
    return Condition(relation, number)


def _refuse_other_spellings(cursor: Cursor, dice: Dice) -> None:
    token, after = cursor.next, cursor.peek(1)
    letter = token.text.lower()
    if letter in ("x", "х") and after.kind in ("+", "-", "end", ")", "vs", *RELATIONS):
        raise NotationError("x_before_sign", token, cursor.replaced(token, token, "!"))
    if letter in ("k", "к") and dice.count > 1 and (cursor.touches() or token.kind == "die"):
        amount = after.text if after.kind == "number" else "1"
        if int(amount) <= dice.count:
            fixed = cursor.replaced(token, token, "kh")
            raise NotationError("bare_keep", token, fixed, amount=amount)
    if letter == "r":
        raise _either("bare_reroll", cursor, token, token, "ro", "rr")


def _either(
    code: str, cursor: Cursor, first: Token, last: Token, one: str, other: str
) -> NotationError:
    readings = (cursor.replaced(first, last, spelling) for spelling in (one, other))
    typed = cursor.text[first.position : last.end]
    return NotationError(code, first, *readings, text=typed, one=one, other=other)


_READERS = {
    "ro": _reroll,
    "rr": _reroll,
    "!": _explode,
    "min": _bound,
    "max": _bound,
    "selector": _select,
    "cs": _count,
}
