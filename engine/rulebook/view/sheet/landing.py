"""Where a link leaves its reader: a GM at a player's numbers, an invited player at a welcome."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import htpy as h
from htpy import Node

from rulebook.sharing import places
from rulebook.sharing.envelope import Piece
from rulebook.sharing.plan import Arrival
from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.sharing import incoming, sending
from rulebook.view.sharing.teller import record_in
from rulebook.view.sheet import own_sheet
from rulebook.view.sheet.own_sheet import C, Hero, Screen

Waits = Callable[
    [Any, bool], bool
]  # whether a sheet needs its GM, given whether it is a newcomer's


@dataclass(frozen=True)
class Guest:
    """A player's sheet, which the GM edits and sends back without playing it."""

    character: str = ""


def guest(call: Call[T], characters: Iterable[C]) -> C | None:
    who = call.state(Guest).character
    return next((each for each in characters if each.id == who), None)


def look_over(call: Call[T], character_id: str) -> None:
    call.set_state(Guest(character_id))
    own_sheet.go(call, Screen.EDIT)


def send_back(call: Call[T], character: Hero) -> Node:
    """The foot of a guest's sheet."""
    return parts.buttons(
        own_sheet.button(call.words("sheet.later"), Screen.PLAY),
        sending.character_opener(call, character, "sending.send_back", "primary"),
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
    if screen not in (Screen.EDIT, Screen.PRINT):
        call.set_state(Guest())
    own_sheet.go(call, screen)


def _is_for_the_gm(arrival: Arrival, who: str) -> bool:
    """Someone whose one sheet is their own is a player, though no GM has answered them yet."""
    here, after = arrival.here, arrival.meeting.after
    own = tuple(each for each in here.state.table.characters if each.id not in after.known.players)
    alone = here.campaign.holding(here.state.having({"characters": own}))
    is_a_player = after.campaign.joined or (bool(own) and places.is_a_players(alone))
    return who in after.known.players and not is_a_player


def _accept(waits: Waits, call: Call[T], shown: str) -> Node:
    """A GM lands at a sheet that waits for them. Anyone else's is one tap away."""
    said, plan = incoming.take_in(call, shown)
    _view(call, Screen.PLAY)
    if not (plan and plan.arrivals and plan.arrivals[0].piece is Piece.CHARACTER):
        return said
    arrival = plan.arrivals[0]
    who = arrival.parcel.campaign.table.characters[0].id
    sheet = record_in(call.table.characters, who)
    is_new = not record_in(arrival.here.state.table.characters, who)
    is_played = who == call.campaign.chosen
    if sheet and _is_for_the_gm(arrival, who) and waits(sheet, is_new and not is_played):
        look_over(call, who)
        return None
    if sheet is None or is_played:
        return said
    caption = call.words("sending.open_sheet", name=sheet.name)
    return [said, parts.buttons(parts.button(caption, f"choose/{who}"))]


def actions(waits: Waits) -> Mapping[str, Action[T]]:
    """All that a game's "My character" shares with the others."""
    accept: Action[T] = takes(partial(_accept, waits), str)
    return {**own_sheet.actions(), "accept": accept, "view": takes(_view, str)}
