"""The pieces that tools are laid out from."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.strings import Words
from rulebook.view import suggestions
from rulebook.view.call import Call
from rulebook.view.fields import Field

LONGEST_FRACTION = 100_000
RESUPPLY = "resupply"  # an action of every tool
_ROW = Markup('<tr><th scope="row">{}</th>{}</tr>')
_CELL = Markup("<td>{}</td>")


def rendered(*nodes: Node) -> Markup:
    return Markup(h.fragment[nodes])


def fields(call: Call[T], *shown: Field[Any] | None) -> Node:
    present = [field for field in shown if field]
    return not call.is_example and [
        h.div(".fields")[[call.show(field) for field in present]],
        _overrides(call, [f for f in present if not f.hidden and call.is_overridden(f)]),
    ]


def _overrides(call: Call[T], overridden: list[Field[Any]]) -> Node:
    """Says which fields are not the sheet's or the table's, with one tap back."""
    if not overridden:
        return None
    words = call.words
    whose = "sheet" if overridden[0].personal else "table"
    names = ", ".join(words(field.label) for field in overridden)
    action = "/".join([RESUPPLY, *(field.name for field in overridden)])
    return h.div(".overridden")[
        note(words(f"ui.not_the_{whose}s", fields=names)),
        button(words(f"ui.back_to_{whose}"), action, "quiet"),
    ]


@lru_cache(maxsize=512, typed=True)  # typed, since Markup equals the text that it must not be
def button(
    text: str,
    action: str,
    style: str = "",
    small: str = "",
    *,
    repeats: bool = False,
    **attributes: Attribute,
) -> Markup:
    """A double tap counts once, unless it `repeats`: a roll that changes nothing but the log."""
    tag = h.button(
        name="action", value=action, class_=style or None, data_repeats=repeats, **attributes
    )
    return Markup(tag[text, small and [" ", h.small[small]]])


def buttons(*shown: Node) -> Node:
    return h.div(".buttons")[shown] if any(shown) else None


def fold(
    title: Node, *content: Node, opened: bool = False, uid: str | None = None, name: str = ""
) -> Node:
    """With a `name`, requests carry a value that is "on" while the fold is open."""
    return h.details(".fold", open=opened, id=uid, data_tells=name or None)[
        h.summary[title], content
    ]


def lazy_fold(call: Call[T], name: str, title: Node, content: Callable[[], Node]) -> Node:
    """A fold that is drawn only while it is open, which keeps taps quick at a full table."""
    is_open = call.values.get(name) == "on"
    toggle = h.button(
        ".fold-title", type="button", name=name, aria_expanded=str(is_open).lower(), data_fold=True
    )
    return h.div(".fold", id=f"{call.uid}-{name}")[toggle[title], is_open and content()]


def note(text: Node) -> Node:
    return h.p(".note")[text]


def refusal(call: Call[T], error: RulesError) -> Node:
    """The cause, and for a formula the very place."""
    place = error.position
    typed = call.text(error.field) if isinstance(error.field, Field) else ""
    pointer = None
    if place is not None and typed:
        pointer = h.code[typed[:place], h.mark[typed[place : place + 1] or " "], typed[place + 1 :]]
    offer = error.field and suggestions.button(call.words, error, error.field.name)
    return h.div(".refusal")[h.p[error.message(call.words.language)], pointer, offer or None]


def derived(*content: Node, **attributes: Attribute) -> Node:
    """What follows from the fields or the table. The page hides it while it may be out of date."""
    return h.div(".derived", **attributes)[content]


def odds(call: Call[T], draw: Callable[[Call[T]], Node]) -> Node:
    """The odds that follow from the fields, or why there are none."""
    try:
        content = call.worked_out(draw)
    except RulesError as error:
        if call.is_building and error.code != "odds_too_costly":
            raise
        already_said = call.refusal and call.refusal.code == error.code
        content = not already_said and note(error.message(call.words.language))
    return derived(content)


def output(call: Call[T], standing: Node = None, *, lasts: bool = False) -> Node:
    """The last result stays until an action gives a new one, or its step is no longer the last.

    A result that follows from the table is passed as `standing`, and shows when there is no other.
    One that `lasts` outlives later steps, and actions that have nothing to say.
    """
    if standing is not None:
        return h.output(data_new=bool(call.effects.rolls or call.refusal))[call.result or standing]
    is_new = bool(call.result) if lasts else call.result is not None
    after = call.tool.at_table and (call.key if lasts else call.last_step)
    return h.output(data_keep=not is_new, data_new=is_new, data_after=after)[call.result]


def answer(call: Call[T], draw: Callable[[Call[T]], Node]) -> Node:
    """The output of a tool that answers as one types."""
    try:
        content = call.worked_out(draw)
    except RulesError as error:
        content = refusal(call, error)
    return h.output(".derived")[content]


def link_to_copy(words: Words, path: str) -> Node:
    """The page makes the path a whole address, in the reader's language."""
    return h.div(".entry")[
        h.input(data_link=path, readonly=True, aria_label=words("sending.link")),
        h.button(type="button", data_copy=True)[words("sending.copy_link")],
    ]


def chance(words: Words, caption: str, value: Fraction, *, exact: bool = True) -> Node:
    fraction = exact and 1 < value.denominator <= LONGEST_FRACTION and h.small[f" {value}"]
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
