"""Where a link leaves its reader: a GM at a player's numbers, an invited player at a welcome."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import cast

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems import roster
from rulebook.view import live_hooks, parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.sharing import incoming, sending, waiting
from rulebook.view.sheet import own_sheet
from rulebook.view.sheet.own_sheet import C, Hero, Screen


@dataclass(frozen=True)
class Guest:
    """A player's sheet, which the GM edits and sends back without playing it."""

    character: str = ""


def guest(call: Call[T], characters: Iterable[C]) -> C | None:
    who = call.state(Guest).character
    return roster.get(characters, who)


def on_screen(call: Call[T], characters: Iterable[C], chosen: C | None) -> C | None:
    """Whose name and paper are shown. Beside a preview, it is the character that has come."""
    if sent := incoming.character(call):
        return cast("C", roster.get(characters, sent.id) or sent)
    return guest(call, characters) or chosen


def look_over(call: Call[T], character_id: str) -> None:
    call.set_state(Guest(character_id))
    own_sheet.go(call, Screen.EDIT)


def send_back(call: Call[T], character: Hero) -> Node:
    """The foot of a guest's sheet."""
    return parts.buttons(
        own_sheet.button(call.words("sheet.later"), Screen.PLAY),
        parts.button(call.words("live.approve"), f"live-approve/{character.id}", "primary")
        if live_hooks.is_seated(call, character.id)
        else sending.character_opener(call, character, "sending.send_back", "primary"),
    )


def sender(call: Call[T], character: Hero) -> Node:
    """A GM expects no reply."""
    if guest(call, [character]):
        return h.div(".send")[sending.character_button(call, character, "primary")]
    return own_sheet.sender(call, character)


def greeting(call: Call[T]) -> Node:
    """For an invited player who has no character yet."""
    words, campaign = call.words, call.campaign
    if not campaign.joined or call.table.characters:
        return None
    welcome = words("sheet.welcome_to" if campaign.name else "sheet.welcome", name=campaign.name)
    return h.div(".greeting")[
        h.p[h.strong[welcome], " ", words("sheet.new_to_it")],
        parts.buttons(h.a(".button", data_path=f"{call.game}/")[words("sheet.first_scene")]),
    ]


def _view(call: Call[T], screen: str) -> None:
    """A GM who is done with a guest goes back to the party."""
    if screen == Screen.PLAY and call.state(Guest).character:
        call.effects.go = f"{call.game}/table/#party"
    if screen not in (Screen.EDIT, Screen.PRINT):
        call.set_state(Guest())
    own_sheet.go(call, screen)


def _preview(call: Call[T]) -> Node:
    """The address may only name a sheet that was accepted on the GM's page."""
    address = call.values.get("link", "")
    if not address.startswith(waiting.REVIEW):
        return incoming.preview(call)
    incoming.detach(call)
    who = address.removeprefix(waiting.REVIEW)
    if roster.get(call.table.characters, who) and who in call.campaign.players:
        look_over(call, who)
    return None


def _accept(call: Call[T], shown: str) -> Node:
    """A GM lands at a sheet that waits for them. Anyone else's is one tap away."""
    said, plan = incoming.take_in(call, shown)
    call.set_state(Guest())
    own_sheet.go(call, Screen.PLAY)
    who = waiting.brought(plan)
    sheet = roster.get(call.table.characters, who)
    if plan and sheet and waiting.waits(plan.arrivals[0], who):
        look_over(call, who)
        return None
    if sheet is None or who == call.campaign.chosen:
        return said
    caption = call.words("sending.open_sheet", name=sheet.name)
    return [said, parts.buttons(parts.button(caption, f"choose/{who}"))]


def actions() -> Mapping[str, Action[T]]:
    """All that a game's "My character" shares with the others."""
    return {
        **own_sheet.actions(),
        "preview": _preview,
        "accept": takes(_accept, str),
        "view": takes(_view, str),
    }
