"""Split a formula into tokens, whichever keyboard it was typed on."""

import re
from typing import NamedTuple

from rulebook.typed import plain

_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER})"
_DIE = "[dдкkв]"  # в shares a key with d, as № does with #
_TOKEN = re.compile(
    rf"""(?P<label>(?:[#№]|//).*)
      | (?P<aside>\[[^\[\]]*\])
      | (?P<fraction>[0-9]*(?<!vs)[.,][0-9]+)
      | (?P<number>[0-9]+)
      | (?P<selector>[kкd][hl])(?=[xх]|min|max|cs|r[or]|{_END})
      | (?P<fudge>{_DIE}[fф])(?=[kкd][hl]|[xх]|min|max|cs|r[or]|{_END})
      | (?P<die>{_DIE})(?!\s*{_LETTER})
      | (?P<times>[*×·∙⋅∗]|[xх](?:(?=[dдкk](?:\s*[0-9%]|[fф]{_END}))|{_END}))
      | (?P<relation>[<>]=|=[<>]|[<>=≥≤⩾⩽])
      | (?P<symbol>[-+()%!/÷])
      | (?P<word>{_LETTER}+)
      | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
KEYWORDS = {
    word: kind
    for kind, words in {
        "ro": "ro rо",  # the second spellings have a Cyrillic look-alike
        "cs": "cs сs",
        "rr": "rr",
        "min": "min мин",
        "max": "max макс",
        "vs": "vs versus against против dc сл сложность сложности",
        "adv": "adv advantage преим преимущество преимуществом",
        "dis": "dis disadv disadvantage помеха помехой",
    }.items()
    for word in words.split()
}
_AFTER_VS = (".", "ac", "кд", "кб")  # not AP, which a total must exceed
_SPELLINGS = {"÷": "/", "≥": ">=", "⩾": ">=", "=>": ">=", "≤": "<=", "⩽": "<=", "=<": "<="}

RELATIONS = (">=", "<=", "=", ">", "<")
STARTS_A_TERM = ("number", "die", "fudge")
MODIFIERS = ("ro", "rr", "!", "min", "max", "selector", "cs")


class Token(NamedTuple):
    kind: str  # a group of `_TOKEN`, a kind of keyword, "end", or the symbol itself
    text: str
    position: int

    @property
    def end(self) -> int:
        return self.position + len(self.text)


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Never refuses: what has no meaning is a `word` or an `other`, for the parser to explain."""
    text = plain(text)[:end]
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start):
        kind, found, position = str(match.lastgroup), match[0], match.start()
        if kind == "word":
            kind = KEYWORDS.get(found.lower(), kind)
        elif kind in ("relation", "symbol"):
            kind = _SPELLINGS.get(found, found)
        elif kind == "times":
            kind = "*"
        if tokens and (phrase := _phrase(tokens[-1], kind, found)):
            kind, position = phrase, tokens.pop().position
        tokens.append(Token(kind, text[position : match.end()], position))
    return tokens


def _phrase(before: Token, kind: str, text: str) -> str:
    """The kind of two tokens that make one, as in "with advantage", "vs DC" and "vs."."""
    if kind in ("adv", "dis") and before.text.lower() in ("with", "с", "c"):
        return kind
    return "vs" if before.kind == "vs" and (kind == "vs" or text.lower() in _AFTER_VS) else ""


class Cursor:
    """A place among the tokens of `text`."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = [*tokens, Token("end", "", tokens[-1].end if tokens else 0)]
        self.index = 0

    def peek(self, ahead: int = 0) -> Token:
        """Past either end, the `end` token."""
        index = self.index + ahead
        return self.tokens[index if 0 <= index < len(self.tokens) else -1]

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    @property
    def previous(self) -> Token:
        return self.peek(-1)

    def touches(self, ahead: int = 0) -> bool:
        """Whether that token follows the one before it with no space between."""
        return self.peek(ahead - 1).end == self.peek(ahead).position

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.index += 1
        return self.previous

    def take_number(self) -> int | None:
        token = self.take("number")
        return int(token.text) if token else None

    def replaced(self, first: Token, last: Token, new: str) -> str:
        """The text, with `new` in place of the tokens from `first` to `last`."""
        return self.text[: first.position] + new + self.text[last.end :]
