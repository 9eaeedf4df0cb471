"""The GM's say over who sits at the table."""

import os
from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.live.letters import Standing, Wish
from rulebook.sharing.live.seats import MOST_SEATS, Host, Seat
from rulebook.systems.commands import require
from rulebook.view.call import Call
from rulebook.view.live import hosting, roles

_VOIDED = 5  # earlier passwords, whose holders are told that the link is void


def new_password() -> str:
    return os.urandom(12).hex()


def new_table_key() -> str:
    return os.urandom(32).hex()


def seat_of(host: Host, device: str) -> Seat:
    if (seat := host.seat(device)) is None:
        raise RulesError("gone")
    return seat


def wished_for(call: Call[Any], host: Host, seat: Seat) -> str:
    """The id of the character whom a device has asked to play, if it has named one."""
    claim = seat.claim
    if claim and claim.wish is Wish.TAKE:
        sheet = hosting.free_characters(call, host).get(claim.character)
        return sheet.id if sheet else ""
    return claim.character if claim and claim.wish is Wish.BRING else ""


def admit(call: Call[Any], device: str, wish: Wish, who: str) -> None:
    """The button names what it agrees to, since the player may have asked for something else."""
    host = roles.host(call)
    seat = seat_of(host, device)
    require(seat.standing is Standing.KNOCKING and seat.claim and seat.claim.wish is wish)
    require(who in host.players if wish is Wish.RETURN else who == wished_for(call, host, seat))
    require(who or wish in (Wish.MAKE, Wish.WATCH))
    if earlier := host.players.get(who):
        host = _without(host, earlier)
    if len(host.inside) >= MOST_SEATS:
        raise RulesError("too_many_seats", limit=MOST_SEATS)
    standing = Standing.WATCHING if wish is Wish.WATCH else Standing.SEATED
    has_sheet = any(each.id == who for each in call.table.characters)
    seated = Seat(device=device, standing=standing, character=who, has_sheet=has_sheet)
    if earlier:  # what waits for the GM is the player's, whatever their device
        seated = replace(earlier, device=device, has_sheet=has_sheet, is_unreadable=False)
    roles.keep(call, host.having(seated))


def _without(host: Host, seat: Seat) -> Host:
    """What is said to the whole table gets a new key, which that device is never told."""
    key = new_table_key() if seat.standing.is_in else host.table_key
    return replace(host.having(Seat(device=seat.device, standing=Standing.REMOVED)), table_key=key)


def remove(call: Call[Any], device: str) -> None:
    host = roles.host(call)
    roles.keep(call, _without(host, seat_of(host, device)))


def void_link(call: Call[Any]) -> None:
    """Those who have been let in stay."""
    host = roles.host(call)
    for seat in host.seats:
        if seat.standing is Standing.KNOCKING:
            host = host.having(Seat(device=seat.device, standing=Standing.VOID))
    voided = (*host.voided, host.password)[-_VOIDED:]
    roles.keep(call, host, password=new_password(), voided=voided)


def end(call: Call[Any]) -> None:
    roles.keep(call, roles.host(call), has_ended=True, asks=())
