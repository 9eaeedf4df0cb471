"""The pieces that tools are laid out from."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.view.call import Call
from rulebook.view.fields import Field

LONGEST_FRACTION = 100_000
_ROW = Markup('<tr><th scope="row">{}</th>{}</tr>')
_CELL = Markup("<td>{}</td>")


def rendered(*nodes: Node) -> Markup:
    return Markup(h.fragment[nodes])


def fields(call: Call, *shown: Field[Any] | None) -> Node:
    return not call.is_example and h.div(".fields")[[call.show(f) for f in shown if f]]


@lru_cache(maxsize=512, typed=True)  # typed, since Markup equals the text that it must not be
def button(
    text: str, action: str, style: str = "", small: str = "", **attributes: Attribute
) -> Markup:
    tag = h.button(name="action", value=action, class_=style or None, **attributes)
    return Markup(tag[text, small and [" ", h.small[small]]])


def buttons(*shown: Node) -> Node:
    return h.div(".buttons")[shown] if any(shown) else None


def fold(title: Node, *content: Node, opened: bool = False, uid: str | None = None) -> Node:
    return h.details(".fold", open=opened, id=uid)[h.summary[title], content]


def note(text: Node) -> Node:
    return h.p(".note")[text]


def refusal(words: Words, error: RulesError, typed: str = "") -> Node:
    """The cause, and for a formula the very place."""
    place = error.position
    pointer = None
    if place is not None and typed:
        pointer = h.code[typed[:place], h.mark[typed[place : place + 1] or " "], typed[place + 1 :]]
    return h.div(".refusal")[h.p[error.message(words.language)], pointer]


def rescue(words: Words, name: str) -> Node:
    """The two ways out for a stored document that can't be read."""
    return buttons(
        h.button(type="button", data_rescue=name)[words("store.rescue")],
        h.button(type="button", data_afresh=name)[words("store.afresh")],
    )


def odds(call: Call, draw: Callable[[Call], Node]) -> Node:
    """What follows from the fields. The page hides it while it may be out of date."""
    try:
        content = call.worked_out(draw)
    except RulesError as error:
        call.problem = error
        already_said = call.refusal and str(call.refusal) == str(error)
        content = not already_said and note(error.message(call.words.language))
    return h.div(".odds")[content]


def output(call: Call) -> Node:
    """The last result stays until an action gives a new one."""
    return h.output(data_keep=call.result is None, data_new=call.result is not None)[call.result]


def answer(call: Call, draw: Callable[[Call], Node]) -> Node:
    """The output of a tool that answers as one types."""
    try:
        content = call.worked_out(draw)
    except RulesError as error:
        content = refusal(call.words, error)
    return h.output(".odds")[content]


def chance(words: Words, caption: str, value: Fraction) -> Node:
    fraction = 1 < value.denominator <= LONGEST_FRACTION and h.small[f" {value}"]
    return h.p(".chance")[h.span[caption], " ", h.b[words.percent(value)], fraction]


def table(head: Sequence[str], rows: Iterable[Sequence[str]], style: str = "") -> Node:
    """Cells are text or Markup. Templates keep a hundred rows quick in the browser."""
    body = (_ROW.format(first, Markup().join(map(_CELL.format, rest))) for first, *rest in rows)
    return h.table(class_=f"rules {style}".strip())[
        h.thead[h.tr[[h.th(scope="col")[title] for title in head]]],
        h.tbody[Markup().join(body)],
    ]


def flow(*steps: Node) -> Node:
    """A diagram of boxes joined by arrows. It is a list, so it wraps and reads aloud."""
    return h.ol(".flow")[[h.li[step] for step in steps]]


def box(title: str, *lines: str) -> Node:
    return h.div(".box")[h.strong[title], [[" ", h.span[line]] for line in lines]]


def inline_roll(words: Words, formula: str, text: Node, style: str = "roll") -> Node:
    label = words("ui.roll_formula", formula=formula)
    return h.button(class_=style, type="button", data_roll=formula, aria_label=label)[text]


@lru_cache(maxsize=2)
def dice_tray(words: Words, dice: tuple[int, ...]) -> Markup:
    shapes = [
        inline_roll(words, f"d{sides}", h.span(class_=f"die d{sides}")[f"d{sides}"], "pick")
        for sides in dice
    ]
    return Markup(h.div(".tray")[shapes])
