"""Split a formula into tokens, whichever keyboard it was typed on."""

import re
from typing import NamedTuple

from rulebook.errors import FormulaError

_TOKEN = re.compile(
    r"""(?P<fraction>[0-9]*[.,][0-9]+)
      | (?P<number>[0-9]+)
      | (?P<selector>[kкd][hl])(?![^\W\d_xх])
      | (?P<die>[dдкkв])(?![^\W\d_])
      | (?P<times>[*×·∙⋅∗]|[xх](?:(?=[dдкk]\s*[0-9%])|(?![^\W\d_])))
      | (?P<symbol>[-+()%])
      | (?P<word>[^\W\d_]+)
      | (?P<other>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_UNSUPPORTED = {"!": "exploding", "/": "division", "÷": "division", ":": "division"}


class Token(NamedTuple):
    kind: str  # number, selector, die, end, or the symbol itself
    text: str
    position: int


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, found, position = str(match.lastgroup), match[0], match.start()
        if kind == "fraction":
            raise FormulaError("not_whole", position=position, text=found)
        if kind == "word":
            raise FormulaError("unknown_word", position=position, text=found)
        if kind == "other":
            code = _UNSUPPORTED.get(found, "unknown_symbol")
            raise FormulaError(code, position=position, text=found)
        tokens.append(Token({"times": "*", "symbol": found}.get(kind, kind), found, position))
    return [*tokens, Token("end", "", len(text.rstrip()))]
