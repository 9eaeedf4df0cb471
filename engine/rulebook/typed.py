"""Numbers as people type and paste them."""

import re

from rulebook.bounds import Range
from rulebook.errors import FormulaError, RulesError

# One character for one, so that positions in messages still point into what was typed.
_PLAIN = {
    **dict.fromkeys(map(ord, "−–—‒‑‐﹣"), "-"),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"), " "),
    **{full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)},
}
_WHOLE = re.compile(r"([+-]?) ?([0-9]+|[1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\3[0-9]{3})*)")
_FRACTIONAL = re.compile(r"[+-]? ?[0-9]*[.,][0-9]+")
_LONGEST = 100


def plain(text: str) -> str:
    """The text with look-alike dashes, invisible marks and full-width forms made plain."""
    return text.translate(_PLAIN)


def whole_number(text: str, allowed: Range, unit: str = "") -> int:
    """Read a whole number. `unit` is a pattern for a word that may follow it, such as XP."""
    if len(text) > _LONGEST:
        raise RulesError("out_of_range", low=allowed.low, high=allowed.high)
    text = " ".join(plain(text).split())
    if not text:
        raise RulesError("number_missing")
    digits = re.sub(rf"(?i) ?(?:{unit})$", "", text) if unit else text
    match = _WHOLE.fullmatch(digits)
    if match is None:
        raise RulesError("not_whole" if _FRACTIONAL.fullmatch(digits) else "not_number", text=text)
    value = int(match[1] + re.sub("[^0-9]", "", match[2]))
    allowed.check(value)
    return value


def is_sum(text: str, allowed: Range) -> bool:
    """A leading sign is arithmetic only where the number itself can't have one."""
    text = plain(text).strip()
    return bool(re.search("[+-]", text if allowed.low >= 0 else text[1:]))


def sum_of(text: str, base: int, allowed: Range, unit: str = "") -> int:
    """Read a whole number, `12-5`, or a change to `base` such as `+5`. A loss stops at 0."""
    if len(text) > _LONGEST or not is_sum(text, allowed):
        return whole_number(text, allowed, unit)
    first, *terms = re.split("(?=[+-])", plain(text).strip())
    widest = Range(-(10**_LONGEST), 10**_LONGEST)
    start = whole_number(first, widest, unit) if first else base if allowed.low >= 0 else 0
    total = start + sum(whole_number(term, widest, unit) for term in terms)
    total = max(total, 0) if allowed.low == 0 else total
    allowed.check(total)
    return total


def faces(text: str, sides: int, count: int = 1) -> list[int]:
    """Read the faces of real dice. A real d10 shows its ten as 0, and a d100 its hundred as 00."""
    parts = re.findall(r"[^\s,;+]+", plain(text))
    if len(text) > _LONGEST or not all(re.fullmatch("[0-9]+", part) for part in parts):
        raise RulesError("faces_unreadable")
    if (sides, count) == (100, 1):
        _refuse_percentile_pair(parts)
    return [int(part) or (sides if sides in (10, 100) else 0) for part in parts]


def _refuse_percentile_pair(parts: list[str]) -> None:
    """A real d100 is often two dice, one of tens and one of units."""
    pair = re.fullmatch("([0-9])0? ([0-9])", " ".join(sorted(parts, key=len, reverse=True)))
    if pair:
        face = str(int(pair[1] + pair[2]) or 100)
        raise FormulaError(
            "percentile_pair", suggestion=face, tens=f"{pair[1]}0", units=pair[2], face=face
        )
