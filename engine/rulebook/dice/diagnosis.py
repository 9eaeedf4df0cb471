"""Name the true cause when the grammar meets a token that has no place, and guess the intent."""

from typing import Protocol

from rulebook.dice.counting import quick_distribution
from rulebook.dice.frame import Frame
from rulebook.dice.refusal import NotationError
from rulebook.dice.tokens import MODIFIERS, RELATIONS, Cursor, Token
from rulebook.dice.tree import Dice, Tree
from rulebook.dice.words import diagnose_words
from rulebook.errors import FormulaError


class Reader(Protocol):
    """The grammar's reader, where it stopped."""

    frame: Frame
    cursor: Cursor
    depth: int
    groups: list[tuple[Dice, Token, Token]]

    def brackets(self, opening: Token) -> Tree: ...
    def could_count(self, last: Token, target: int) -> bool: ...


def diagnose(reader: Reader, *, term_wanted: bool) -> NotationError:
    cursor = reader.cursor
    token, after = cursor.next, cursor.peek(1)
    if cursor.index == 0 and token.text in ("/", "!", ".") and after.text[:1].isalpha():
        return _chat_command(cursor)
    if cursor.index == 0 and token.kind == "vs" and after.kind == "number":
        moved = f"{cursor.text[after.end :].lstrip(' :,')} vs {after.text}"
        return NotationError("target_not_number", token, moved)
    if token.text in ("{", "}") or (token.text == "," and reader.depth):
        return NotationError("sets", token)
    if token.kind in ("word", "min", "max") and after.kind == "(" and cursor.touches(1):
        return NotationError("functions", token)
    if token.kind == "fraction":
        if cursor.previous.kind == "*" and token.text.lstrip("0") in (".5", ",5"):
            return NotationError("not_whole", token, cursor.replaced(cursor.previous, token, "/2"))
        is_variant = cursor.previous.kind == "fudge"
        return NotationError("unknown_modifier" if is_variant else "not_whole", token)
    opens_words = token.text in ("!", "(", ":", ",", ";", '"', "«", "“") and after.kind == "word"
    if token.kind == "word" or (opens_words and not term_wanted):
        after_dice = bool(reader.groups) and reader.groups[-1][2] == cursor.previous
        return diagnose_words(cursor, reader.groups[-1][0] if after_dice else None, term_wanted)
    if token.text == "^" or token.kind == cursor.previous.kind == "*":
        return NotationError("powers", token)
    if token.kind in ("other", "%"):
        return _symbol(cursor)
    return _missing_term(cursor) if term_wanted else _after_a_term(reader)


def _missing_term(cursor: Cursor) -> NotationError:
    sign, token = cursor.previous, cursor.next
    dangles = sign.kind in ("+", "-", "*", "/") and token.kind in ("end", ")", "vs", ">=")
    guesses = [cursor.replaced(sign, sign, "")] if dangles else []
    return NotationError("term_missing", token, *guesses)


def _chat_command(cursor: Cursor) -> NotationError:
    mark, name, count = cursor.next, cursor.peek(1), cursor.peek(2)
    typed = mark.text + name.text
    if count.kind == "number" and not cursor.touches(3) and name.text.lower() == "rr":
        fixed = f"{count.text}#{cursor.text[count.end :].lstrip()}"
    else:
        fixed = cursor.text[name.end :]
    return NotationError("chat_command", mark, fixed, text=typed)


def _symbol(cursor: Cursor) -> NotationError:
    token, after = cursor.next, cursor.peek(1)
    if token.text == "[":
        return NotationError("bracket_unclosed", token)
    if token.text == "]":
        return NotationError("bracket_unopened", token)
    if (
        token.text in (":", "\\")
        and after.kind == "number"
        and cursor.touches()
        and cursor.touches(1)
    ):
        return NotationError("division_sign", token, cursor.replaced(token, token, "/"))
    if after.kind == "end" or (cursor.index == 0 and token.text in "`'\"«“"):
        is_punctuation = token.text in ".,;:?`'\"«»“”"
        guesses = [cursor.replaced(token, token, "")] if is_punctuation else []
        return NotationError("unknown_symbol", token, *guesses)
    return NotationError("several_formulas" if token.text in ",;" else "unknown_symbol", token)


def _after_a_term(reader: Reader) -> NotationError:
    cursor = reader.cursor
    token, after = cursor.next, cursor.peek(1)
    if token.kind == ")":  # with more to come, where it was opened would change the total
        guesses = [cursor.replaced(token, token, "")] if after.kind in ("end", "vs", ">=") else []
        return NotationError("bracket_unopened", token, *guesses)
    if token.kind in MODIFIERS:
        return _stray_modifier(reader)
    if token.kind in ("vs", *RELATIONS):
        return _comparison(reader)
    if token.kind == "(":
        return _brackets(reader)
    is_die = token.kind in ("die", "fudge")
    if is_die and cursor.previous.kind == ")" and cursor.touches():
        return NotationError("computed_dice", token)
    if token.kind == "number" and after.text.lower() in ("times", "раз", "раза"):
        start = cursor.tokens[0].position
        fixed = f"{token.text}#{cursor.text[start : token.position]}{cursor.text[after.end :]}"
        return NotationError(
            "other_spelling",
            token,
            fixed,
            text=f"{token.text} {after.text}",
            meant=f"{token.text}#",
        )
    if cursor.index == 1 and token.kind == "number" and after.kind in ("die", "fudge"):
        count = cursor.previous
        readings = (cursor.replaced(count, token, count.text + mark + token.text) for mark in "#+")
        return NotationError("repeat_or_add", token, *readings, text=count.text)
    # After a d20, more dice are as likely to be the damage of an attack.
    adds = reader.groups and all(dice.sides != 20 for dice, *_ in reader.groups)
    if adds and (is_die or after.kind in ("die", "fudge")) and not cursor.touches():
        fixed = cursor.replaced(token, token, f"+ {token.text}")
        return NotationError("operator_missing", token, fixed)
    return NotationError("operator_missing", token)


def _stray_modifier(reader: Reader) -> NotationError:
    cursor = reader.cursor
    token = cursor.next
    if token.kind in ("min", "max"):  # moving it would turn a bound on the total into another rule
        return NotationError("stray_bound", token)
    if len(reader.groups) != 1 or cursor.previous.kind == ")":
        return NotationError("stray_modifier", token)
    cursor.index += 1
    if token.kind != "!":
        cursor.take(*RELATIONS)
        cursor.take("number")
    text, dice_end, end = cursor.text, reader.groups[0][2].end, cursor.previous.end
    fixed = text[:dice_end] + text[token.position : end] + text[dice_end : token.position]
    return NotationError("stray_modifier", token, fixed + text[end:])


def _comparison(reader: Reader) -> NotationError:
    cursor = reader.cursor
    mark, number = cursor.next, cursor.peek(1)
    if reader.depth:
        return NotationError("target_in_brackets", mark)
    if number.kind != "number":
        return NotationError("target_not_number", number)
    if mark.kind != ">":
        return NotationError("target_relation", mark)
    one, other = int(number.text) + 1, int(number.text)
    if reader.could_count(cursor.previous, other):
        head, tail = cursor.text[: cursor.previous.end], cursor.text[number.end :]
        ways = (f"{head}{way}{least}{tail}" for way in ("cs>=", " vs ") for least in (one, other))
        return NotationError("strict_total_or_each", mark, *ways, one=str(one), other=str(other))
    readings = (cursor.replaced(mark, number, f">= {least}") for least in (one, other))
    typed = f"> {number.text}"
    return NotationError(
        "strict_relation", mark, *readings, text=typed, one=f">= {one}", other=f">= {other}"
    )


def _brackets(reader: Reader) -> NotationError:
    """Stat blocks write an average beside its dice, either way round: 10 (2d6+3), 2d6+3 (10)."""
    cursor = reader.cursor
    before, opening, first = cursor.previous, cursor.next, cursor.peek(1)
    if first.kind == ")" and reader.frame.advantage:  # the word was in the brackets
        word = cursor.text[opening.end : first.position]
        fixed = cursor.replaced(opening, first, f" {word} ")
        return NotationError("advantage_in_brackets", opening, fixed)
    touching = cursor.touches()
    had_dice = bool(reader.groups)
    ends_dice = had_dice and reader.groups[-1][2] == before
    cursor.index += 1
    try:
        inside = reader.brackets(opening)
    except FormulaError:
        return NotationError("operator_missing", opening)
    closing = cursor.previous
    inner = cursor.text[opening.end : closing.position]
    if first.kind in ("+", "-"):
        return NotationError("operator_missing", opening, cursor.replaced(opening, closing, inner))
    if had_dice and inner.strip() == first.text and first.kind == "number":
        return _average(opening, first, cursor.replaced(opening, closing, ""))
    if before.kind == "number" and not ends_dice:
        odds = quick_distribution(inside)
        if odds and len(odds.totals) > 1 and abs(odds.mean - int(before.text)) < 1:
            is_alone = cursor.next.kind not in ("*", "/") and before == cursor.tokens[0]
            meant = inner if is_alone else f"({inner})"
            return _average(before, before, cursor.replaced(before, closing, meant))
        if touching:
            fixed = cursor.replaced(opening, opening, "*(")
            return NotationError("operator_missing", opening, fixed)
    return NotationError("operator_missing", opening)


def _average(at: Token, number: Token, fixed: str) -> NotationError:
    return NotationError("average_given", at, fixed, text=number.text)
