"""Words that are notation, but for a slip of the finger."""

import re

from rulebook.dice.refusal import NotationError
from rulebook.dice.tokens import KEYWORDS, MODIFIERS, RELATIONS, Cursor, tokenize
from rulebook.sequences import shared_length

_LATIN_KEYS = "qwertyuiop[] asdfghjkl;' zxcvbnm,."
_RUSSIAN_KEYS = "йцукенгшщзхъ фывапролджэ ячсмитьбю"
_OTHER_LAYOUT = str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS)
_SELECTORS = ("kh", "kl", "dh", "dl")
_MEANINGS = {**KEYWORDS, **{selector: selector for selector in _SELECTORS}}
_LONG = 6  # a shorter word with any one letter changed is often a real one: wis, add
_REAL_WORDS = ("is",)


def first_slip(cursor: Cursor) -> NotationError | None:
    """In any of the words that are yet to be read."""
    for ahead, word in enumerate(cursor.tokens[cursor.index :]):
        if word.kind == "word" and (meant := _digits(cursor, ahead) or _keywords(cursor, ahead)):
            readings = (cursor.replaced(word, word, each) for each in meant)
            return NotationError("slip", word, *readings, meant=" / ".join(meant))
    return None


def _is_glued(cursor: Cursor, ahead: int, side: int) -> bool:
    """To a number before the word (-1) or after it (1)."""
    return cursor.peek(ahead + side).kind == "number" and cursor.touches(ahead + max(side, 0))


def _digits(cursor: Cursor, ahead: int) -> list[str]:
    """A letter that looks like a digit, as in 1d2O and 2кб, or a die's letter typed twice."""
    typed = cursor.peek(ahead).text
    mended = re.sub("(?i)(?<=^[dдкk])б", "6", typed)
    if _is_glued(cursor, ahead, -1):
        mended = re.sub("(?i)^[oо]+", lambda letters: "0" * len(letters[0]), mended)
    if _is_glued(cursor, ahead, 1):
        mended = re.sub("(?i)^([dдкk])[dдкk]$", r"\1", mended)
    is_notation = mended != typed and all(token.kind != "word" for token in tokenize(mended))
    return [mended] if is_notation else []


def _keywords(cursor: Cursor, ahead: int) -> list[str]:
    """One spelling for each meaning that could stand in this place."""
    word = cursor.peek(ahead)
    kinds = {"adv", "dis"}
    if cursor.peek(ahead + 1).kind == "number":
        kinds.add("vs")
    follows_dice = any(t.kind in ("die", "fudge") for t in cursor.tokens[: cursor.index + ahead])
    is_glued = _is_glued(cursor, ahead, -1) or _is_glued(cursor, ahead, 1)
    if follows_dice and (is_glued or cursor.peek(ahead + 1).kind in RELATIONS):
        kinds.update(MODIFIERS, _SELECTORS)
    found: dict[str, str] = {}
    for keyword, kind in _MEANINGS.items():
        if kind in kinds and _is_slip(word.text.lower(), keyword):
            found.setdefault(kind, keyword)
    return list(found.values())


def _is_slip(typed: str, meant: str) -> bool:
    """The wrong layout; two letters swapped; one missed, doubled or hit on the next key."""
    if len(typed) < 2 or typed in _REAL_WORDS:
        return False
    if typed.translate(_OTHER_LAYOUT) == meant:
        return True
    start = shared_length(typed, meant)
    end = shared_length(typed[start:][::-1], meant[start:][::-1])
    extra, missing = typed[start : len(typed) - end], meant[start : len(meant) - end]
    if len(extra) > 1 or len(missing) > 1:
        return len(extra) == 2 and extra == missing[::-1]
    if not extra or len(meant) >= _LONG:
        return True
    if not missing:
        return extra * 2 in typed
    keys = f"{_LATIN_KEYS} {_RUSSIAN_KEYS}"
    return extra + missing in keys or missing + extra in keys
