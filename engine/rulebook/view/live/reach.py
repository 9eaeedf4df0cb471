"""Who can be reached, and how: the consent, who is here, and why nothing gets through."""

from collections.abc import Sequence
from typing import Any

import htpy as h
from htpy import Node

from rulebook.sharing.live.letters import Standing, ToTable
from rulebook.sharing.live.seats import MOST_SEATS, Guest, Host, Line, Reach
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.live import roles


def consent(words: Words, own_relays: Sequence[str] = ()) -> Node:
    named = bool(own_relays) and h.p[words("live.own_relays", relays=", ".join(own_relays))]
    return h.div(".callout")[h.p[words("live.consent")], named]


def code(device: str) -> str:
    """Both screens show it, so a GM knows whose phone is asking."""
    return f"{int(device[:8], 16) % 1000:03}" if device else ""


def is_cut(reach: Reach) -> bool:
    return bool(reach.relays) and not {Line.OPEN, Line.CONNECTING} & {*reach.relays.values()}


def relays(words: Words, reach: Reach) -> Node:
    lines = [
        h.li(".line")[h.p(".name")[address, h.small[words(f"live.relay_{state}")]]]
        for address, state in reach.relays.items()
    ]
    return [h.ul(".lines.relays")[lines], is_cut(reach) and parts.note(words("live.use_links"))]


def who_is_here(call: Call[Any]) -> str:
    words = call.words
    if host := roles.found(call, Host):
        seated = host.players.values()
        here = sum(seat.device in host.reach.present for seat in seated)
        counted = words("live.here", here=here, all=len(seated)) if seated else words("live.open")
        return words("live.cut") if is_cut(host.reach) else counted
    guest = roles.found(call, Guest)
    if guest is None or guest.told.standing.is_over:
        return ""
    if is_cut(guest.reach):
        return words("live.cut")
    return words("live.gm_here" if guest.reach.present else "live.gm_away")


def why_nothing_comes(words: Words, guest: Guest) -> str:
    """For a device that is outside the table, or can't read its letters."""
    standing = guest.told.standing
    if guest.needs_update:
        return words("live.update")
    if standing.is_over or standing is Standing.FULL:
        return words(f"live.{standing}", limit=MOST_SEATS)
    return "" if standing.is_in else words("live.waiting_outside", code=code(guest.reach.device))


def watched(call: Call[Any]) -> tuple[ToTable, str] | None:
    guest = roles.found(call, Guest)
    if guest is None:
        return None
    trouble = why_nothing_comes(call.words, guest)
    return ToTable() if trouble else guest.table, trouble


def has_the_gm(call: Call[Any]) -> bool:
    guest, chosen = roles.found(call, Guest), call.campaign.chosen
    if guest is None or guest.told.standing.is_over or is_cut(guest.reach):
        return False
    return chosen in (guest.character, guest.claim and guest.claim.character)
