"""A roll as the reader sees it: dice, arithmetic and verdict. Also as plain text, for a chat."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from rulebook.dice import Roll
from rulebook.dice.counting import quick_distribution
from rulebook.dice.tree import Dice, Formula, terms
from rulebook.stored.record import Record, Throw
from rulebook.strings import NO_DIRECTION_CONTROLS, Words, isolated
from rulebook.view import arithmetic

# A group check draws a card for everyone. These escape as htpy does, in a fraction of the time.
_CARD = Markup('<div class="card %s">%s</div>')
_TITLE = Markup('<p class="card-title">%s</p>')
_THROW = Markup('<p class="throw"><span class="formula">%s%s</span> %s%s</p>')
_SUM = Markup('<span class="sum">%s =\xa0%s</span><b class="total">%s</b>')
_TOTAL_ALONE = Markup('<span class="sum"><b class="total">%s</b></span>')
_RAW_TOTAL = Markup('<span class="raw-total">%s</span> → ')
_ISOLATED = Markup("<bdi>%s</bdi>")
_WHO = Markup("<b>%s</b> ")
_MARK = Markup(" <mark>%s</mark>")
_VERDICT = Markup('<p class="verdict"><strong>%s</strong> <span>%s</span></p>')
_NOTE = Markup('<p class="note">%s</p>')
_EXPLANATION = Markup('<p class="note explanation">%s</p>')
_PROMPT = ".tell_gm"  # ends the key of a verdict that only asks the player to say the total


def notation(formula: Formula) -> str:
    return str(formula).translate(arithmetic.SYMBOLS).replace(" vs ", " ≥ ")


@lru_cache(maxsize=128)
def card(words: Words, record: Record, *, prompts: bool = False) -> Markup:
    """It `prompts` only on a player's own sheet, at the moment of the roll."""
    heading = Markup(" · ").join(title(words, record))
    numbers, said = figures(words, record), verdict(words, record, prompts=prompts)
    lines = [
        heading and _TITLE % heading,
        *(_throw(words, throw) for throw in record.throws),
        (said or numbers) and _VERDICT % (said, numbers),
        *(_NOTE % words.stored(note) for note in record.notes),
    ]
    return _CARD % (_style(record), Markup().join(lines) or _NOTE % words.stored(""))


def _style(record: Record) -> str:
    if not _has_lone_die(record):
        return record.tone
    is_wordy = record.throws[0].mark or len(record.notes) > 1
    return f"{record.tone} lone wordy" if is_wordy else f"{record.tone} lone"


def verdict(words: Words, record: Record, *, prompts: bool = False) -> str:
    is_said = record.verdict and (prompts or not record.verdict.endswith(_PROMPT))
    return words.stored(record.verdict) if is_said else ""


def total(throw: Throw) -> str:
    return _totals(throw, throw.rolled)[-1]


def _has_lone_die(record: Record) -> bool:
    """One die, which comes first in its sum, can be drawn apart from the rest."""
    if len(record.throws) != 1 or len(record.throws[0].faces) != 1:
        return False
    return isinstance(next(iter(terms(record.throws[0].rolled.formula.tree))), Dice)


def for_a_chat(words: Words, record: Record) -> str:
    """As much of a roll as its audience allows. No other way leads from a record to plain text."""
    told = record.for_players
    if told is None:
        return _plain_text(words, record)
    text = _plain_text(words, told.as_record())
    return text if told.amount is None else f"{text} · {words.number(told.amount)}"


def _plain_text(words: Words, record: Record) -> str:
    def line(throw: Throw) -> str:
        rolled = throw.rolled
        sum_, explanation = arithmetic.written(words, rolled), arithmetic.explained(words, rolled)
        who = isolated(_who(words, throw))
        mark = throw.mark and f" ({words.stored(throw.mark)})"
        totals = " → ".join(_totals(throw, rolled))
        text = f"{who and who + ': '}{_heading(words, rolled.formula)} → {sum_} = {totals}{mark}"
        return f"{text} ({explanation})" if explanation else text

    parts = [
        *title(words, record, isolated),
        *map(line, record.throws),
        verdict(words, record),
        figures(words, record),
        *map(words.stored, record.notes),
    ]
    return " · ".join(filter(None, parts)) or words.stored("")


def isolate(text: str) -> Markup:
    """A right-to-left name must not reorder the numbers beside it."""
    return _ISOLATED % text.translate(NO_DIRECTION_CONTROLS)


def title(words: Words, record: Record, apart: Callable[[str], str] = isolate) -> list[str]:
    parts = record.title and words.stored(record.title), record.label and apart(record.label)
    return [part for part in parts if part]


def figures(words: Words, record: Record) -> str:
    return ", ".join(
        f"{words.stored(f.name)}\N{NO-BREAK SPACE}{words.number(f.value)}" for f in record.figures
    )


def _who(words: Words, throw: Throw) -> str:
    return throw.who or (throw.role and words.stored(throw.role))


def _heading(words: Words, formula: Formula) -> str:
    """With a target comes its chance, unless counting that would hold up the log."""
    text = notation(formula).replace(" ≥ ", f" {words('roller.versus')} ")
    if formula.target is None or not (odds := quick_distribution(formula.tree)):
        return text
    chance = words.percent(odds.at_least(formula.target))
    return words("roller.with_chance", formula=text, chance=chance)


def _totals(throw: Throw, rolled: Roll) -> list[str]:
    """The formula's total, and then what it counts as, if that differs."""
    changed = throw.counts_as not in (None, rolled.total)
    totals = [rolled.total, throw.counts_as] if changed else [rolled.total]
    return [str(total).translate(arithmetic.SYMBOLS) for total in totals]


def _sum(words: Words, throw: Throw) -> Markup:
    """One die or one number is its own total: "4 = 4" says nothing."""
    rolled = throw.rolled
    drawn, (*raw, last) = arithmetic.drawn(words, rolled), _totals(throw, rolled)
    is_one_die = isinstance(rolled.formula.tree, Dice) and rolled.faces == (rolled.total,)
    if not raw and (drawn == last or (is_one_die and not arithmetic.explained(words, rolled))):
        return _TOTAL_ALONE % drawn
    return _SUM % (drawn, _RAW_TOTAL % raw[0] if raw else "", last)


def _throw(words: Words, throw: Throw) -> Markup:
    who, rolled = _who(words, throw), throw.rolled
    line = _THROW % (
        who and _WHO % isolate(who),
        _heading(words, rolled.formula),
        _sum(words, throw),
        throw.mark and _MARK % words.stored(throw.mark),
    )
    if explanation := arithmetic.explained(words, rolled):
        line += _EXPLANATION % explanation
    if arithmetic.has_many_dice(rolled):
        groups = [h.p[arithmetic.every_face(words, group)] for group in rolled.groups]
        line += Markup(h.details(".faces")[h.summary[words("roller.every_face")], groups])
    return line
