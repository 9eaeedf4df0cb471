"""Which part of the sheet is on the screen. It always opens at Play."""

from enum import StrEnum
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets.icons import Icon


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


TABS = {
    View.PLAY: Icon.PLAY,
    View.GEAR: Icon.GEAR,
    View.ABILITIES: Icon.ABILITIES,
    View.LEVEL: Icon.LEVEL,
    View.STORY: Icon.NOTES,
}


def current(call: Call[Table]) -> View:
    return View(own_sheet.current(call, TABS))


@lru_cache(maxsize=32)
def tabs(words: Words, shown: View, *, level_waits: bool) -> Markup:
    def tab(view: View) -> Node:
        style = "waits" if view is View.LEVEL and level_waits else ""
        is_shown = str(view is shown).lower()
        return own_sheet.tab_button(
            words(f"sheet.tab_{view}"), view, style, aria_current=is_shown, data_icon=TABS[view]
        )

    return Markup(h.div(".tabs")[map(tab, TABS)])
