"""Which part of the sheet is on the screen. It always opens at Play."""

from enum import StrEnum
from functools import lru_cache

from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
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
    captions = {str(view): (icon, words(f"sheet.tab_{view}")) for view, icon in TABS.items()}
    return parts.rendered(
        own_sheet.tabs(shown, captions, waiting=View.LEVEL if level_waits else "")
    )
