"""What surrounds every part of the sheet: its name, Undo, the menu, and whose sheet it is."""

from dataclasses import replace
from typing import cast

import htpy as h
from htpy import Node

from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, WithArguments, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample
from rulebook.view.ddj.sheet import editor, views
from rulebook.view.ddj.sheet.views import View
from rulebook.view.table import incoming, party, sending, undo
from rulebook.view.widgets import instruments

_SHOW_LINK = cast("WithArguments[Table]", sending.ACTIONS["send"])


def send_button(call: Call[Table], character: Character) -> Node:
    """It leads to the screen that shows the link, and never unfolds where it stands."""
    return sending.character_button(replace(call, values={}), character)


def sender(call: Call[Table], character: Character) -> Node:
    return [
        h.div(".send")[sending.character_button(call, character, "primary")],
        parts.note(call.words("sheet.paste_reply")),
        sending.pickers(call),
    ]


def _menu(call: Call[Table], character: Character | None, *, sends: bool) -> Node:
    words = call.words
    own = character is not None and [
        views.button(words("sheet.edit"), View.EDIT),
        sends and send_button(call, character),
        views.button(words("sheet.print"), View.PRINT),
    ]
    items = h.div(".sheet-menu")[
        own,
        views.button(words("sheet.print_blank"), View.BLANK),
        views.button(words("sheet.switch"), View.SWITCH),
        h.button(type="button", data_opens="dice")[words("sheet.dice")],
        h.button(type="button", data_keep_awake=True, aria_pressed="false")[words("sheet.awake")],
        undo.reminder(call, "../table/#backup"),
    ]
    return instruments.popup(f"{call.uid}-menu", "⋯", items, aria_label=words("sheet.menu"))


def head(call: Call[Table], character: Character | None, *, sends: bool) -> Node:
    """`sends` is false on a screen that has a button of its own for that."""
    words = call.words
    if character is None:
        name, about = words("ddj.character_title"), call.campaign.name
    else:
        level = words("ddj.level", number=character.ledger.level.number)
        mark = words("table.sample") if sample.is_one(character.id) else ""
        name, about = character.name, " · ".join(filter(None, [level, mark]))
    return h.div(".sheet-head")[
        h.p[h.b[h.bdi[name]], " ", h.small[h.bdi[about]]],
        undo.button(call),
        _menu(call, character, sends=sends),
    ]


def other_ways(call: Call[Table]) -> Node:
    """To a character, besides making one."""
    words = call.words
    return [
        sending.pickers(call),
        not call.table.characters
        and parts.buttons(parts.button(words("sheet.try_sample"), "sample")),
    ]


def chooser(call: Call[Table]) -> Node:
    words, chosen = call.words, call.campaign.chosen
    people = [
        parts.button(
            c.name or "?",
            f"choose/{c.id}",
            small=editor.needs(words, c) or words("ddj.level", number=c.ledger.level.number),
            aria_pressed=str(c.id == chosen).lower(),
        )
        for c in call.table.characters
    ]
    return [
        bool(people) and h.p(".subtitle")[words("sheet.who")],
        h.div(".chips.pairs.people")[people],
        parts.buttons(views.button(words("table.new_character"), View.NEW)),
        other_ways(call),
        parts.buttons(h.a(".button", href="../table/#campaigns")[words("sheet.campaigns")]),
    ]


def _choose(call: Call[Table], character_id: str) -> None:
    call.keep(replace(call.campaign, chosen=call.table.character(character_id).id))
    views.go(call, View.PLAY)


def _load_sample(call: Call[Table]) -> None:
    table = call.table.apply(AddCharacters(sample.party(call)))
    party.samples_added(call, table if table.encounters else sample.with_encounters(call, table))
    views.go(call, View.PLAY)


def _accept(call: Call[Table], shown: str) -> Node:
    """An invited player has no character of their own yet, and goes straight to making one."""
    said = incoming.accept(call, shown)
    has_own = not all(sample.is_one(character.id) for character in call.table.characters)
    is_sheet_sent = call.character is not None and not call.campaign.id
    views.go(call, View.PLAY if has_own or is_sheet_sent else View.NEW)
    return said


def _send(call: Call[Table], subject: object) -> None:
    """The last step of making shows the link itself."""
    _SHOW_LINK.perform(call, subject)
    character = common.chosen(call)
    if not (character and character.making == STEPS and views.current(call) is View.PLAY):
        views.go(call, View.SEND)


ACTIONS: dict[str, Action[Table]] = {
    **sending.ACTIONS,
    "send": WithArguments(_send, _SHOW_LINK.readers),
    "accept": takes(_accept, str),
    "undo": takes(undo.undo, str),
    "view": takes(views.go, View),
    "choose": takes(_choose, str),
    "sample": _load_sample,
}
