"""An amount of damage or healing: one key, a die to roll, or a typed number or formula."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook import typed
from rulebook.bounds import AtMost, Range
from rulebook.dice import parse_amount, roll_formula
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.record import Figure, Record, Throw
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Text

AMOUNT = Range(0, 9_999)
_KEYS = (*map(str, range(1, 21)), "d4", "d6", "d8", "d10", "2d6")
_TYPED = "typed"
_KEY = Markup('<button name="action" value="%s/%s" data-amount="%s">%s</button>')


def _field(verb: str) -> Text:
    return Text(
        f"{verb}_amount",
        "tracking.other_amount",
        longest=AtMost(60),
        hint="tracking.amount_hint",
        literal=True,
        remembered=False,
    )


@lru_cache(maxsize=32)
def _keys(path: str) -> Markup:
    return Markup(h.div(".keys")[Markup().join(_KEY % (path, key, key, key) for key in _KEYS)])


def draw(call: Call[T], path: str, caption: str) -> Node:
    """Its actions are `path` and one more argument, for `taken`. One pad to a verb in a tool."""
    action = f"{path}/{_TYPED}"
    return [
        h.div(".entry", data_enter=action)[
            call.show(_field(path.partition("/")[0])), parts.button(caption, action, "primary")
        ],
        _keys(path),
    ]


def taken(call: Call[T], verb: str, key: str, title: str, who: str = "") -> tuple[int, Node]:
    """Log the amount under the string `title`. Gives it, and its card if it was rolled."""
    field = _field(verb)
    with field.at_fault():
        text = call[field] if key == _TYPED else key
        if not any(map(str.isalpha, text)) and not typed.is_sum(text.lstrip("+ "), AMOUNT):
            amount, card = typed.whole_number(text, AMOUNT), None
        else:
            amount, card = _rolled(call, text, title, who)
    if card is None:
        log(call, amount, title, who)
    call.reset(field)
    return amount, card


def log(call: Call[T], amount: int, title: str, who: str) -> None:
    call.log(Record((), title, who, figures=(Figure("tracking.amount", amount),)))


def _rolled(call: Call[T], formula: str, title: str, who: str) -> tuple[int, Node]:
    rolled = roll_formula(parse_amount(formula), call.source)
    if not rolled.groups:
        if rolled.total < 0:
            raise RulesError("amount_signed")
        AMOUNT.check(rolled.total)
        return rolled.total, None
    amount = max(0, rolled.total)
    return amount, call.log(Record((Throw.of(rolled, who, counts_as=amount),), title))
