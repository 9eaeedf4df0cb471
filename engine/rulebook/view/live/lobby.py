"""From a live table's link to a seat at it."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.sharing.live import seats
from rulebook.sharing.live.letters import Claim, Standing, Wish
from rulebook.sharing.live.seats import Guest, Host
from rulebook.sharing.live_address import Address
from rulebook.stored.codec import fingerprint
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.live import reach, roles
from rulebook.view.live.seating import seating_of
from rulebook.view.widgets import tokens


def join(call: Call[Any], game: str, address: Address) -> None:
    """The invitation has been taken in, and its campaign is open."""
    library, key = call.library, call.library.open_key(game)
    campaign = library.read(key)
    if seats.stored(call.documents, Host, key):
        raise RulesError("own_table")
    guest = seats.stored(call.documents, Guest, key)
    if guest and guest.address.gm == address.gm and not guest.told.standing.is_over:
        guest = replace(guest, address=address)
    else:
        roles.forget(library, key, call.tap)
        guest = Guest(campaign=campaign.id, address=address, only_watches=not campaign.joined)
    seats.store(call.documents, key, guest)
    roles.mark(library, key, call.tap, is_live=True)
    if guest.told.standing.is_in:
        roles.settle_in(library, key, call.tap)
    if not call.tool.players_own or game != call.game:
        call.effects.go = f"{game}/sheet/"


def claim(call: Call[Any], wish: Wish, character: str) -> None:
    guest = roles.guest(call)
    if guest.told.standing.is_in:
        raise RulesError("wrong_moment")
    name = call.table.sheet(character).name if wish is Wish.BRING else ""
    character = call.campaign.chosen if wish is Wish.MAKE else character
    roles.keep(call, guest, claim=Claim(wish, character, name))
    if wish is Wish.WATCH:
        call.effects.go = seating_of(call.game).players_view


def think_again(call: Call[Any]) -> None:
    guest = roles.guest(call)
    roles.keep(call, guest, claim=guest.claim if guest.told.standing.is_in else None)


def leave(call: Call[Any]) -> None:
    roles.guest(call)
    roles.forget(call.library, call.key, call.tap)


def waits_in_it(call: Call[Any], guest: Guest) -> bool:
    """One who brings a character has its sheet in the meantime."""
    standing, wish = guest.told.standing, guest.claim and guest.claim.wish
    if standing.is_over or standing is Standing.SEATED:
        return False
    return not (call.character and wish is Wish.BRING)


def draw(call: Call[Any]) -> Node:
    guest, words = roles.found(call, Guest), call.words
    if guest is None or not waits_in_it(call, guest):
        return None
    standing = guest.told.standing
    leaving = parts.button(words("live.leave"), "live-leave", "bare")
    if standing is Standing.WATCHING:
        view = h.a(".button.primary", href=f"../../{seating_of(call.game).players_view}")
        content: Node = parts.buttons(view[words("live.show_view")])
    elif guest.claim and standing is not Standing.FULL:
        content = [
            h.p(role="status")[reach.why_nothing_comes(words, guest)],
            parts.buttons(parts.button(words("live.think_again"), "live-unclaim")),
        ]
    else:
        content = _choices(call, guest)
    return h.div(".lobby")[
        h.p(".heading")[h.bdi[call.campaign.name or words("live.title")]],
        content,
        guest.needs_update and not guest.claim and h.p(".callout")[words("live.update")],
        reach.is_cut(guest.reach) and reach.relays(words, guest.reach),
        parts.buttons(leaving),
    ]


def _choices(call: Call[Any], guest: Guest) -> Node:
    words, told = call.words, guest.told

    def choice(picture: Node, name: str, about: str, action: str, **more: bool) -> Node:
        button = h.button(".line", more, name="action", value=f"live-claim/{action}")
        return h.li[button[picture, h.span(".name")[h.bdi[name], h.small[about]]]]

    def other(wish: Wish) -> Node:
        return parts.button(words(f"live.wish_{wish}"), f"live-claim/{wish}/")

    watching = bool(seating_of(call.game).players_view) and other(Wish.WATCH)
    if guest.only_watches:
        return [parts.note(words("live.own_campaign")), parts.buttons(watching)]
    if told.standing is Standing.UNHEARD:
        return h.p(role="status")[words("live.looking_for_gm")]
    if told.standing is Standing.FULL:
        return [h.p[words("live.full", limit=seats.MOST_SEATS)], parts.buttons(other(Wish.RETURN))]
    handles = {each.handle for each in told.free}
    own = [
        choice(
            tokens.of_hero(c),
            c.name,
            words("live.bring"),
            f"{Wish.BRING}/{c.id}",
            **{"data-claim": fingerprint(c.id) in handles},
        )
        for c in call.table.characters
    ]
    own_handles = {fingerprint(each.id) for each in call.table.characters}
    free = [
        choice(
            tokens.drawn(each.name, "slate"),
            each.name,
            words("live.free"),
            f"{Wish.TAKE}/{each.handle}",
            **{"data-claim": True},
        )
        for each in told.free
        if each.handle not in own_handles
    ]
    return [
        h.p[words("live.pick_character")],
        bool(own or free) and h.div(".plate")[h.ul(".lines")[own, free]],
        h.div(".choices.plate")[other(Wish.MAKE), other(Wish.RETURN), watching],
    ]
