"""The party as a grid: a row of rolls for each character, whose name opens the rest."""

from dataclasses import dataclass

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets.icons import Icon

_FOLDS = ("sheet", "ledger")
_ITEM = Markup('<li class="%s">%s%s</li>')


@dataclass(frozen=True)
class Details:
    character: str = ""  # under whose row they are open


def opened(call: Call[T]) -> str:
    """A character's id. An open sheet with no row named is the chosen character's."""
    has_sheet = any(call.values.get(fold) == "on" for fold in _FOLDS)
    return call.state(Details).character or (call.campaign.chosen if has_sheet else "")


def toggle(call: Call[T], character_id: str) -> bool:
    """Whether their details are now open. The reader then plays them across the book."""
    opens = opened(call) != character_id
    call.set_state(Details(character_id if opens else ""))
    if opens:
        call.choose(character_id)
        call.scroll_to = character_id
    else:
        for fold in _FOLDS:
            call.fill(fold, "")
    return opens


def show_new(call: Call[T], character_id: str) -> None:
    call.set_state(Details(character_id))
    call.focus_on = character_id


def opener(character_id: str, *, is_open: bool) -> h.Element:
    return h.button(
        ".line",
        name="action",
        value=f"choose/{character_id}",
        aria_expanded=str(is_open).lower(),
        data_character=character_id,
    )


def item(row: Markup, details: Node, style: str = "") -> Markup:
    return _ITEM % (style, row, parts.rendered(details) if details else "")


def adder(call: Call[T], style: str = "") -> Node:
    caption, uid = call.words("table.new_character"), f"{call.uid}-add"
    return parts.button(caption, "add", style, id=uid, data_icon=Icon.ADD)
