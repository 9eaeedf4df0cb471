"""What a line of loot sets apart: brackets, a comment, and emphasis that follows a name."""

import re
from collections.abc import Iterator

from rulebook.view.ddj.things.money import WORD

_BRACKETS = dict(zip("([{<", ")]}>", strict=True))
_OPENING = re.compile(
    r"[(\[{<]|(?P<comment>(?<!:)//|(?<= )#(?= ))|(?P<paired>/\*|~~|\|\|)"
    r"|(?P<emphasis>(?<= )(?:\*{1,3}|_{1,3})(?=[^\s*_])|(?<=[^\W\d_])\*{1,3}(?=[^\W\d_]))"
)
# What comes before a name, or promises more of one: "2 *potions*", "scroll of *fireball*".
_UNNAMED = re.compile(
    rf"(?:(?:^|[,;.!?] |\b(?:and|и) )(?:(?:{WORD}|the|\+?\d[\ddкд+]*(?: ?[xх×])?) ){{0,2}}"
    r"|\b(?:of|из) (?:the )?)$",
    re.IGNORECASE,
)
_NEAR = 40  # characters
_TIMES = re.compile(r"\*\d+(?:$|[,;]| [^*]{0,40}$)")  # "1d4 *10 gold"
_STRAY = re.compile(r"(?<![\w*])(?!(?<=\w )\*\d)[*_]++(?=\S)|(?<=[^\s*_])[*_]++(?!\w)")
_MASKED = re.compile(r"[(\[{<]\0*")


def _closed(text: str, start: int) -> int:
    awaited = list[str]()
    for at in range(start, len(text)):
        if text[at] in _BRACKETS:
            awaited.append(_BRACKETS[text[at]])
        elif text[at] == awaited[-1]:
            awaited.pop()
        if not awaited:
            return at + 1
    return len(text)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """One that is never closed runs to the end."""
    end = 0
    while found := _OPENING.search(text, end):
        start, end = found.span()
        if found["emphasis"] and (
            _UNNAMED.search(text, max(start - _NEAR, 0), start) or _TIMES.match(text, start)
        ):
            continue
        if found[0] in _BRACKETS:
            end = _closed(text, start)
        else:
            closing = -1 if found["comment"] else text.find(found[0][::-1], end)
            end = len(text) if closing < 0 else closing + len(found[0])
        yield start, end


def cut(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of open words, with the aside that follows it, if any."""
    reached = 0
    for start, end in _spans(text):
        yield text[reached:start], text[start:end]
        reached = end
    yield text[reached:], ""


def masked(text: str) -> str:
    """As long as it was, with each aside as an opening bracket and NULs."""
    return "".join(words + "(".ljust(len(aside), "\0") * bool(aside) for words, aside in cut(text))


def plain(text: str) -> str:
    """With every aside in brackets, and no other emphasis."""

    def bracketed(aside: str) -> str:
        if not aside or aside[0] in _BRACKETS:
            return aside
        words = re.sub(r"[()\[\]{}<>]", " ", aside).strip("*_ ")
        return f" ({words})"

    whole = "".join(_STRAY.sub("", words) + bracketed(aside) for words, aside in cut(text))
    return " ".join(whole.split())


def bare(text: str) -> str:
    """Without its asides."""
    return " ".join(_MASKED.sub("", masked(plain(text))).split()).strip(" *_")
