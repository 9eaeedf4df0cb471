"""What people put around a formula: a chat command, a repeat, labels, a word for advantage."""

import re
from itertools import pairwise
from typing import NamedTuple

from rulebook.dice.limits import MAX_REPEATS
from rulebook.dice.refusal import NotationError
from rulebook.dice.tokens import STARTS_A_TERM, Cursor, Token, tokenize
from rulebook.typed import plain

_COMMAND = re.compile(
    r"""\s*(?:[/!.]?(?:roll|ролл)|[/!.](?:gmroll|gr|r|р|бросок))(?:@\w+)?(?=[\s0-9(]|[dдк][0-9%]|$)
      | \s*[/!](?=[0-9]*[dдк][0-9%])""",
    re.VERBOSE | re.IGNORECASE,
)
# A number and a label that opens with dice: anything else after the mark is only a label.
REPEAT = re.compile(
    r"\s*([0-9]+)\s*[#№](?=[-+*/()\s0-9]*[dдкkв](?:\s*[0-9%]|[fф](?![^\W\d_kк])))", re.IGNORECASE
)
_ENDS_A_TERM = ("number", "%", "fudge", "!", "selector", ")")


class Frame(NamedTuple):
    cursor: Cursor  # over the arithmetic and its target
    repeats: int
    label: str
    advantage: Token | None
    asides: list[Token]


def unframe(text: str) -> Frame:
    start, end = _inside_chat_syntax(plain(text))
    repeats = 1
    if repeat := REPEAT.match(plain(text), start):
        repeats, start = int(repeat[1]), repeat.end()
        if not 1 <= repeats <= MAX_REPEATS:
            count = Token("number", repeat[1], repeat.start(1))
            raise NotationError("repeat_range", count, limit=MAX_REPEATS)
    tokens: list[Token] = []
    labels: list[Token] = []
    advantage = None
    for before, token in pairwise([Token("end", "", start), *tokenize(text, start, end)]):
        # Lifting a word out must not join its neighbours, as in d20+5 adv d4.
        parted = (
            before.kind in ("adv", "dis", "aside") and tokens and tokens[-1].kind in _ENDS_A_TERM
        )
        if parted and token.kind in STARTS_A_TERM:
            raise NotationError("operator_missing", token)
        if token.kind in ("adv", "dis"):
            if advantage:
                raise NotationError("advantage_twice", token)
            advantage = token
        elif token.kind in ("label", "aside"):
            _require_label(text, token, tokens)
            labels.append(token)
        else:
            tokens.append(token)
    label = ", ".join(filter(None, (_inside(text, token).strip() for token in labels)))
    asides = [token for token in labels if token.kind == "aside"]
    return Frame(Cursor(text, tokens), repeats, label, advantage, asides)


def _inside_chat_syntax(text: str) -> tuple[int, int]:
    command = _COMMAND.match(text)
    start = command.end() if command else 0
    rest = text[start:].strip()
    if rest.startswith("[[") and rest.endswith("]]"):
        return text.index("[[") + 2, text.rindex("]]")
    return start, len(text)


def _inside(text: str, label: Token) -> str:
    """From the text as typed, since a label keeps its own dashes."""
    mark = 2 if label.text.startswith("//") else 1
    return text[label.position + mark : label.end - (label.kind == "aside")]


def _require_label(text: str, label: Token, before: list[Token]) -> None:
    """Part of a formula is never dropped for standing in square brackets or after //."""
    if label.text[0] in "#№":
        return
    inside, head, tail = _inside(text, label), text[: label.position], text[label.end :]
    kinds = {token.kind for token in tokenize(inside)}
    is_notation = kinds & {"number", "fudge", "adv", "dis"} and not kinds & {"word", "other"}
    if label.kind == "aside":
        if is_notation:
            meant = f" {inside}" if kinds & {"adv", "dis", "vs"} else f"({inside})"
            raise NotationError("square_brackets", label, head + meant + tail)
        if re.match(r"\s*[-+]\s*[dдк]?[0-9]", plain(inside), re.IGNORECASE):  # [+1 sword]
            readings = f"{head}{inside}{tail}", f"{head}{tail} # {inside}"
            raise NotationError("square_brackets", label, *readings)
        if before and before[-1].kind not in _ENDS_A_TERM:
            raise NotationError("term_missing", label)
    elif is_notation and kinds & {"adv", "dis"}:
        raise NotationError("advantage_in_label", label, f"{head} {inside}")
    elif is_notation or re.match(r"[0-9]+\b", inside):
        raise NotationError("double_slash", label, f"{head}/{inside}", f"{head}#{inside}")
