"""A roll as the reader sees it: dice, arithmetic and verdict. Also as plain text, for a chat."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import Roll
from rulebook.dice.rolling import RolledDice
from rulebook.dice.tree import Dice, Formula, terms
from rulebook.stored.record import Record, Throw
from rulebook.strings import MINUS, Words

MOST_DICE_DRAWN = 24
_SYMBOLS = str.maketrans({"-": MINUS, "*": "×"})
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
# These would reach out of an isolate, or override the direction of all that follows.
_NO_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])

# A group check draws a card for everyone. These escape as htpy does, in a fraction of the time.
_CARD = Markup('<div class="card %s">%s</div>')
_TITLE = Markup('<p class="card-title">%s</p>')
_THROW = Markup(
    '<p class="throw"><span class="formula">%s%s</span> <span class="sum">%s</span>'
    '<b class="total">%s</b>%s</p>'
)
_RAW_TOTAL = Markup('<span class="raw-total">%s</span> → ')
_ISOLATED = Markup("<bdi>%s</bdi>")
_WHO = Markup("<b>%s</b> ")
_MARK = Markup(" <mark>%s</mark>")
_VERDICT = Markup('<p class="verdict"><strong>%s</strong> <span>%s</span></p>')
_NOTE = Markup('<p class="note">%s</p>')
_DIE = Markup('<span class="die d%s">%s</span>')
_DROPPED_DIE = Markup('<s class="die d%s">%s<span class="unseen"> %s</span></s>')


def notation(formula: Formula) -> str:
    return str(formula).translate(_SYMBOLS)


@lru_cache(maxsize=16)
def card(words: Words, record: Record) -> Markup:
    title = Markup(" · ").join(_title(words, record, _isolated))
    figures = _figures(words, record)
    verdict = record.verdict and words.stored(record.verdict)
    lines = [
        title and _TITLE % title,
        *(_throw(words, throw) for throw in record.throws),
        (verdict or figures) and _VERDICT % (verdict, figures),
        *(_NOTE % words.stored(note) for note in record.notes),
    ]
    return _CARD % (record.tone, Markup().join(lines) or _NOTE % words.stored(""))


def plain_text(words: Words, record: Record) -> str:
    def written(group: RolledDice) -> list[str]:
        kept = [str(f) for i, f in enumerate(group.faces) if i not in group.dropped]
        dropped = ", ".join(str(group.faces[i]) for i in sorted(group.dropped))
        return [f"[{' + '.join(kept)}{dropped and '; ' + words('roller.dropped') + ': '}{dropped}]"]

    def line(throw: Throw) -> str:
        rolled = throw.rolled
        sum_ = "".join(_arithmetic(rolled, written, brackets=False))
        who = _isolated_text(_who(words, throw))
        mark = throw.mark and f" ({words.stored(throw.mark)})"
        total = " → ".join(_totals(throw, rolled))
        return f"{who and who + ': '}{notation(rolled.formula)} → {sum_} = {total}{mark}"

    parts = [
        *_title(words, record, _isolated_text),
        *map(line, record.throws),
        record.verdict and words.stored(record.verdict),
        _figures(words, record),
        *map(words.stored, record.notes),
    ]
    return " · ".join(filter(None, parts)) or words.stored("")


def _isolated(text: str) -> Markup:
    """A right-to-left name must not reorder the numbers beside it."""
    return _ISOLATED % text.translate(_NO_DIRECTION_CONTROLS)


def _isolated_text(text: str) -> str:
    """The same for a chat. Only text that needs them gets the invisible marks."""
    text = text.translate(_NO_DIRECTION_CONTROLS)
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def _title(words: Words, record: Record, isolate: Callable[[str], str]) -> list[str]:
    parts = record.title and words.stored(record.title), record.label and isolate(record.label)
    return [part for part in parts if part]


def _figures(words: Words, record: Record) -> str:
    return ", ".join(
        f"{words.stored(f.name)}\N{NO-BREAK SPACE}{words.number(f.value)}" for f in record.figures
    )


def _who(words: Words, throw: Throw) -> str:
    return throw.who or (throw.role and words.stored(throw.role))


def _totals(throw: Throw, rolled: Roll) -> list[str]:
    """The formula's total, and then what it counts as, if that differs."""
    changed = throw.counts_as not in (None, rolled.total)
    totals = [rolled.total, throw.counts_as] if changed else [rolled.total]
    return [str(total).translate(_SYMBOLS) for total in totals]


def _throw(words: Words, throw: Throw) -> Markup:
    rolled = throw.rolled
    who = _who(words, throw)
    many = len(rolled.faces) > MOST_DICE_DRAWN

    def drawn(group: RolledDice) -> list[str]:
        return [f"[{group.dice} → {group.total}]"] if many else _dice(words, group)

    *raw, total = _totals(throw, rolled)
    sum_ = [*_arithmetic(rolled, drawn, brackets=not many), " = ", *(_RAW_TOTAL % t for t in raw)]
    line = _THROW % (
        who and _WHO % _isolated(who),
        notation(rolled.formula),
        Markup().join(sum_),
        total,
        throw.mark and _MARK % words.stored(throw.mark),
    )
    if not many:
        return line
    return line + Markup(
        h.details(".faces")[h.summary[words("roller.every_face")], _every_face(words, rolled)]
    )


def _dice(words: Words, group: RolledDice) -> list[str]:
    sides = group.dice.sides
    parts: list[str] = []
    counted = False
    for index, face in enumerate(group.faces):
        if index in group.dropped:
            parts.append(_DROPPED_DIE % (sides, face, words("roller.dropped")))
        else:
            parts += [" + " if counted else "", _DIE % (sides, face)]
            counted = True
    return parts


def _every_face(words: Words, rolled: Roll) -> Node:
    def listed(group: RolledDice, *, dropped: bool) -> str:
        return " ".join(
            str(f) for i, f in enumerate(group.faces) if (i in group.dropped) == dropped
        )

    return [
        h.p[
            f"{group.dice}: {listed(group, dropped=False)}",
            bool(group.dropped)
            and [f"; {words('roller.dropped')}: ", h.s[listed(group, dropped=True)]],
        ]
        for group in rolled.groups
    ]


def _arithmetic(
    rolled: Roll, write: Callable[[RolledDice], list[str]], *, brackets: bool
) -> Iterator[str]:
    """The formula with faces in place of dice, bracketed wherever a bare sum would mislead."""
    written = ["", *terms(rolled.formula.tree), ""]
    groups = iter(rolled.groups)
    for before, term, after in zip(written, written[1:], written[2:], strict=False):
        if isinstance(term, Dice):
            wrap = brackets and term.kept > 1 and (before in ("-", "*") or after == "*")
            faces = write(next(groups))
            yield from ["(", *faces, ")"] if wrap else faces
        elif term in ("+", "-", "*") and before not in ("", "(", "+", "-", "*"):
            yield f" {term} ".translate(_SYMBOLS)
        else:
            yield str(term).translate(_SYMBOLS)
