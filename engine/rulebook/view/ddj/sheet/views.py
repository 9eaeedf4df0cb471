"""Which part of the sheet is on the screen. It always opens at Play."""

from enum import StrEnum
from functools import lru_cache

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call

_FIELD = "view"


class View(StrEnum):
    PLAY = "play"
    GEAR = "gear"
    ABILITIES = "abilities"
    STORY = "story"
    LEVEL = "level"
    EDIT = "edit"
    SEND = "send"
    PRINT = "print"
    BLANK = "blank"
    SWITCH = "switch"
    NEW = "new"


TABS = (View.PLAY, View.GEAR, View.ABILITIES, View.STORY, View.LEVEL)


def current(call: Call[Table]) -> View:
    text = call.values.get(_FIELD, "")
    return View(text) if text in tuple(View) else View.PLAY


def go(call: Call[Table], view: View) -> None:
    call.fill(_FIELD, view.value)


def field(call: Call[Table]) -> Node:
    return h.input(type="hidden", name=_FIELD, value=current(call).value)


def button(caption: str, view: View, style: str = "") -> Node:
    return parts.button(caption, f"view/{view}", style)


def tab_button(caption: Node, view: View, style: str = "", **attributes: Attribute) -> Node:
    """Unlike `button`, it leaves the last result in its slot."""
    tag = h.button(type="button", class_=style or None, data_fill=_FIELD, value=view, **attributes)
    return tag[caption]


@lru_cache(maxsize=32)
def tabs(words: Words, shown: View, *, level_waits: bool) -> Markup:
    def tab(view: View) -> Node:
        style = "waits" if view is View.LEVEL and level_waits else ""
        is_shown = str(view is shown).lower()
        return tab_button(words(f"sheet.tab_{view}"), view, style, aria_current=is_shown)

    return Markup(h.div(".tabs")[map(tab, TABS)])
