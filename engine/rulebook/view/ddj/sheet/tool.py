"""My character: one screen, which shows one part of the sheet at a time."""

from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import award, common, rewards
from rulebook.view.ddj.sheet import (
    belongings,
    editor,
    frame,
    growth,
    health,
    lists,
    making,
    next_roll,
    paper,
    play,
    rolls,
    stage,
    start,
    using,
    views,
)
from rulebook.view.ddj.sheet.views import View
from rulebook.view.ddj.things import handing
from rulebook.view.game import Tool
from rulebook.view.sharing import sending
from rulebook.view.sheet import landing, own_sheet

_WITH_SEND_BUTTON = (View.SEND, View.EDIT, f"step{STEPS}")
_XP = replace(award.AMOUNT, label="sheet.xp_told", remembered=False)


def _done(call: Call[Table], *more: Node) -> Node:
    style = "" if more else "primary"
    return parts.buttons(own_sheet.button(call.words("sheet.done"), View.PLAY, style), *more)


def _after_editing(call: Call[Table], character: Character) -> Node:
    if landing.guest(call, [character]):
        return landing.send_back(call, character)
    send = sending.character_opener(call, character)
    if editor.waits(character):  # "Done" would pass for approving it
        return parts.buttons(own_sheet.button(call.words("sheet.later"), View.PLAY), send)
    return _done(call, send)


def _level(call: Call[Table], character: Character) -> Node:
    words, who = call.words, character.id
    return [
        h.div(".plate")[rewards.progress(words, character.ledger.xp)],
        growth.open_rewards(call, character),
        h.div(".plate", data_enter=f"gain/{who}")[
            parts.fields(call, _XP),
            parts.buttons(
                parts.button(words("sheet.gain"), f"gain/{who}"),
                parts.button(words("sheet.lose"), f"lose/{who}"),
            ),
        ],
        growth.history(words, character.ledger),
        growth.second_thoughts(call, character),
    ]


def _tab(call: Call[Table], character: Character, view: View) -> Node:
    if view is View.STORY:
        return own_sheet.page(call, view, editor.writing(call, character))
    if view is View.LEVEL:
        return own_sheet.page(call, view, _level(call, character))
    if view is View.GEAR:
        return own_sheet.page(call, view, belongings.gear(call, character), rolls=True)
    if view is View.ABILITIES:
        return own_sheet.page(call, view, belongings.abilities(call, character), rolls=True)
    return [health.draw(call, character), stage.draw(call, character), play.draw(call, character)]


def _making(call: Call[Table], character: Character) -> tuple[str, Node]:
    screen, foot = f"step{character.making}", making.buttons(call.words, character)
    return screen, own_sheet.page(
        call, screen, making.draw(call, character), foot, rolls=character.making == 2
    )


def _without_character(call: Call[Table], view: View) -> tuple[str, Node]:
    if view is View.SWITCH or (call.table.characters and view is not View.NEW):
        return View.SWITCH, own_sheet.page(call, View.SWITCH, frame.chooser(call))
    back = bool(call.table.characters) and own_sheet.button(call.words("sheet.back"), View.SWITCH)
    content = [making.first_step(call), parts.buttons(back)]
    return View.NEW, own_sheet.page(call, View.NEW, content, making.first_buttons(call))


def _screen(call: Call[Table], character: Character | None) -> tuple[str, Node]:
    """Its name, and all that is under the head."""
    words, view = call.words, views.current(call)
    print_ = h.button(".primary", type="button", data_print=True)[words("sheet.print")]
    if view is View.BLANK:
        return view, own_sheet.page(call, view, paper.blank(words), _done(call, print_))
    if character is None:
        return _without_character(call, view)
    has_no_tabs = bool(character.making or landing.guest(call, [character]))
    pages = {
        View.PRINT: lambda: own_sheet.page(
            call, view, paper.filled(words, character), _done(call, print_)
        ),
        View.EDIT: lambda: own_sheet.page(
            call,
            view,
            editor.draw(call, character, with_writing=has_no_tabs),
            _after_editing(call, character),
        ),
        View.SEND: lambda: own_sheet.page(call, view, landing.sender(call, character), _done(call)),
        View.SWITCH: lambda: own_sheet.page(call, view, frame.chooser(call), _done(call)),
    }
    if view in pages:
        return view, pages[view]()
    if character.making:
        return _making(call, character)
    return view, _tab(call, character, view)


def _tabs(call: Call[Table], character: Character) -> Node:
    waits = bool(growth.waiting(call.words, character))
    return views.tabs(call.words, views.current(call), level_waits=waits)


def draw(call: Call[Table]) -> Node:
    chosen = None if views.current(call) is View.NEW else common.chosen(call)
    character = landing.on_screen(call, call.table.characters, chosen)
    screen, body = own_sheet.unless_receiving(call, lambda: _screen(call, character))
    about = frame.level(call, character) if character else ""
    head = own_sheet.head(call, character, about, sends=screen not in _WITH_SEND_BUTTON)
    tabs = character is not None and screen in views.TABS and _tabs(call, character)
    whole = paper.filled(call.words, character) if character else paper.blank(call.words)
    return own_sheet.layout(views.current(call), screen, head, body, tabs=tabs, paper=whole)


def _change_xp(sign: int, call: Call[Table], character_id: str) -> Node:
    return award.award(call, [call.table.character(character_id)], sign * call[_XP])


TOOL = Tool(
    "ddj.character",
    draw,
    {
        **editor.ACTIONS,
        **frame.ACTIONS,
        **health.ACTIONS,
        **lists.ACTIONS,
        **making.ACTIONS,
        **rolls.ACTIONS,
        **start.ACTIONS,
        **next_roll.ACTIONS,
        **using.ACTIONS,
        **handing.TAKE_BACK,
        "gain": takes(partial(_change_xp, 1), str),
        "lose": takes(partial(_change_xp, -1), str),
    },
    at_table=True,
    players_own=True,
    ahead=True,
)
