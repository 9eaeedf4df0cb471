"""My character: one screen, which shows one part of the sheet at a time."""

from enum import StrEnum

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.systems import tracking as tracked
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.party_commands import AddCharacters, RemoveCharacter
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.game import Tool
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.sheet import landing, own_sheet
from rulebook.view.sheet.own_sheet import Screen
from rulebook.view.three_d6 import common, sample, tiles
from rulebook.view.three_d6.sheet import editor, paper, rolls, tracking
from rulebook.view.widgets import counters, instruments, tokens
from rulebook.view.widgets.icons import Icon

_NAME = Text("name", "table.name", longest=NAME, wide=True, remembered=False)


class Tab(StrEnum):
    PLAY = Screen.PLAY
    SHEET = "sheet"
    TRACKING = "tracking"
    NOTES = "notes"


_ICONS = {
    Tab.PLAY: Icon.DICE,
    Tab.SHEET: Icon.SHEET,
    Tab.TRACKING: Icon.EFFECT,
    Tab.NOTES: Icon.NOTES,
}
_WITH_SEND_BUTTON = (Tab.SHEET, Screen.SEND)


def _play(call: Call[Table], character: Character) -> Node:
    words = call.words
    attributes, skills = rolls.buttons(call, character)
    empty = [parts.note(words("traits.empty")), own_sheet.button(words("sheet.edit"), Screen.EDIT)]
    lasting = tracking.tags(words, character.effects) or h.small[words("traits.no_effects")]
    return [
        h.div(".line.bearer")[
            tokens.portrait(call, character),
            h.p(".name")[h.bdi(".numeral")[character.name], lasting],
        ],
        instruments.result_slot(call, words("traits.hint") if attributes or skills else ""),
        own_sheet.leaf(
            call,
            Tab.PLAY,
            h.div(".tallies")[counters.draw(call, character.id, character.counters, editing=False)],
            tiles.grid(words, attributes, skills),
            not (attributes or skills) and empty,
        ),
        h.div(".row.told")[rolls.difficulty_picker(call), rolls.other_roll(call, character)],
    ]


def _tab(call: Call[Table], character: Character, view: str) -> Node:
    if view == Tab.TRACKING:
        return own_sheet.page(call, view, tracking.draw(call, character))
    if view == Tab.NOTES:
        return own_sheet.page(call, view, editor.notes(call, character, "prose"))
    if view == Tab.SHEET:
        foot = parts.buttons(sending.character_opener(call, character))
        edit = own_sheet.button(call.words("sheet.edit"), Screen.EDIT, "bare", Icon.EDIT)
        return own_sheet.page(call, view, editor.numbers(call, character, edit), foot)
    return _play(call, character)


def _tabs(call: Call[Table], view: str) -> Node:
    captions = {str(tab): (icon, call.words(f"traits.tab_{tab}")) for tab, icon in _ICONS.items()}
    return own_sheet.tabs(view, captions)


def _newcomer(call: Call[Table]) -> Node:
    words = call.words
    content = h.div(".making")[
        h.h2(".heading")[words("table.new_character")],
        h.p[words("traits.how_to_make")],
        h.div(data_enter="create")[parts.fields(call, _NAME)],
        h.div(".sample.plate.note")[
            h.p[h.strong[words("sheet.example")]],
            h.p[words("traits.example")],
        ],
        own_sheet.other_ways(call),
    ]
    foot = parts.buttons(
        bool(call.table.characters) and own_sheet.button(words("sheet.back"), Screen.SWITCH),
        parts.button(words("sheet.next"), "create", "primary"),
    )
    return own_sheet.page(call, Screen.NEW, [landing.greeting(call), content], foot)


def _screen(call: Call[Table], character: Character | None, view: str) -> tuple[str, Node]:
    words, party_ = call.words, call.table.characters
    if view == Screen.BLANK:
        return view, own_sheet.page(
            call, view, paper.blank(words), own_sheet.done(words, prints=True)
        )
    if view == Screen.NEW or not party_:
        return Screen.NEW, _newcomer(call)
    if character is None or view == Screen.SWITCH:
        chooser = own_sheet.chooser(call, party_, lambda _: "")
        foot = character is not None and own_sheet.done(words)
        return Screen.SWITCH, own_sheet.page(call, Screen.SWITCH, chooser, foot)
    if view == Screen.PRINT:
        foot = own_sheet.done(words, prints=True)
        return view, own_sheet.page(call, view, paper.filled(words, character), foot)
    if view == Screen.SEND:
        return view, own_sheet.page(
            call, view, landing.sender(call, character), own_sheet.done(words)
        )
    if view == Screen.EDIT:
        is_guest = landing.guest(call, [character])
        content = [
            editor.draw(call, character),
            editor.notes(call, character) if is_guest else None,
            members.remove_button(call, character),
        ]
        foot = landing.send_back(call, character) if is_guest else own_sheet.done(words)
        return view, own_sheet.page(call, view, content, foot)
    return view, _tab(call, character, view)


def draw(call: Call[Table]) -> Node:
    view = own_sheet.current(call, Tab)
    chosen = None if view == Screen.NEW else common.chosen(call)
    character = landing.on_screen(call, call.table.characters, chosen)
    screen, body = own_sheet.unless_receiving(call, lambda: _screen(call, character, view))
    return own_sheet.layout(
        view,
        screen,
        own_sheet.head(call, character, "", sends=screen not in _WITH_SEND_BUTTON),
        body,
        tabs=screen in tuple(Tab) and _tabs(call, view),
        paper=paper.filled(call.words, character) if character else paper.blank(call.words),
    )


def _create(call: Call[Table]) -> None:
    with _NAME.at_fault():
        tracked.require_name(call[_NAME])
    made = Character(call.new_id(), call[_NAME])
    members.add_blank(call, AddCharacters((made,)), made)
    call.reset(_NAME)
    own_sheet.go(call, Screen.EDIT)


def _load_sample(call: Call[Table]) -> None:
    sample.load(call)
    own_sheet.go(call, Screen.PLAY)


def _remove(call: Call[Table], character_id: str) -> Node:
    own_sheet.go(call, Screen.PLAY)
    return members.remove(call, RemoveCharacter(character_id), character_id)


TOOL = Tool(
    "3d6.character",
    draw,
    {
        **landing.actions(),
        **editor.ACTIONS,
        **rolls.ACTIONS,
        "create": _create,
        "sample": _load_sample,
        "remove": takes(_remove, str),
    },
    (common.MODIFIERS,),
    at_table=True,
    players_own=True,
    ahead=True,
)
