"""Text to a formula, or to a refusal whose suggestion is sure to be accepted."""

from collections.abc import Callable
from functools import lru_cache

from rulebook.dice.grammar import Reader
from rulebook.dice.limits import MAX_LENGTH
from rulebook.dice.refusal import NotationError
from rulebook.dice.tree import Formula
from rulebook.errors import FormulaError

_MOST_CORRECTIONS = 6  # in one suggestion


def parse(text: str) -> Formula:
    """Any formula, with its target and its repeats."""
    return _helpfully(_read, text)


def parse_one(text: str) -> Formula:
    """A formula that has one total."""
    return _helpfully(_read_one, text)


def parse_amount(text: str) -> Formula:
    """A formula that stands for an amount, such as damage. "+3" may be appended to its `text`."""
    return _helpfully(_read_amount, text)


def parse_typed(text: str) -> Formula:
    """Like `parse`, for a formula that was just typed where it may repeat: 6x4d6 is in doubt."""
    formula = parse(text)
    cursor = Reader(text).cursor
    count, mark = cursor.next, cursor.peek(1)
    if formula.repeats == 1 and count.kind == "number" and mark.text.lower() in ("x", "х"):
        repeated, multiplied = (cursor.replaced(mark, mark, sign) for sign in "#*")
        if _is_repeat(repeated):
            raise NotationError("repeat_or_multiply", mark, repeated, multiplied, text=count.text)
    return formula


def as_saved(text: str) -> str:
    """A saved formula, spelled so that `parse_typed` takes it in the meaning that it has."""
    try:
        parse_typed(text)
    except FormulaError as error:
        if isinstance(error, NotationError) and error.code == "repeat_or_multiply":
            return error.readings[1]
    return text


def _is_repeat(text: str) -> bool:
    try:
        return _read(text).repeats > 1
    except FormulaError:
        return False


def _helpfully(read: Callable[[str], Formula], text: str) -> Formula:
    if not isinstance(text, str):
        raise FormulaError("formula_missing")
    try:
        return read(text)
    except NotationError as error:
        corrected = [_corrected(read, guess) for guess in error.readings]
        error.readings = tuple(filter(None, corrected))
        error.suggestion = corrected[0] if len(corrected) == 1 else None
        raise


def _corrected(read: Callable[[str], Formula], text: str) -> str | None:
    """The text, with any further faults mended, if `read` then accepts it."""
    for _ in range(_MOST_CORRECTIONS):
        text = " ".join(text.split())
        try:
            read(text)
        except NotationError as error:
            if len(error.readings) != 1:
                return None
            (text,) = error.readings
        except FormulaError:
            return None
        else:
            return text
    return None


@lru_cache(maxsize=128)
def _read(text: str) -> Formula:
    if len(text) <= MAX_LENGTH:
        formula = Reader(text).formula()
        if len(formula.text_with_target) <= MAX_LENGTH:  # the log reads that form back
            return formula
    raise FormulaError("formula_too_long", limit=MAX_LENGTH)


def _read_one(text: str) -> Formula:
    formula = _read(text)
    if formula.repeats > 1:
        raise FormulaError("repeat_not_total", repeats=formula.repeats)
    return formula


def _read_amount(text: str) -> Formula:
    formula = _read_one(text)
    if formula.target is not None:
        meant = f"{formula.text} # {formula.label}" if formula.label else formula.text
        mark = next(t for t in reversed(Reader(text).cursor.tokens) if t.kind in (">=", "vs"))
        raise NotationError("target_not_amount", mark, meant)
    return formula
