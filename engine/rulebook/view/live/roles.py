"""This device's part at a live table, read from its documents afresh each time."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rulebook.errors import DataError, RulesError
from rulebook.sharing.live import seats
from rulebook.sharing.live.seats import Guest, Host, Shown
from rulebook.stored import steps
from rulebook.stored.journal import door
from rulebook.stored.library import LIVE, Library
from rulebook.stored.record import UNTOLD, OpenRoll
from rulebook.view.call import Call

R = TypeVar("R", Host, Guest)

LATEST_ROLLS = 4


def found(call: Call[Any], kind: type[R]) -> R | None:
    """Undoing the invitation's import leaves another campaign under the same key."""
    role = seats.stored(call.documents, kind, call.key)
    return role if role and role.campaign == call.campaign.id else None


def is_seated(call: Call[Any], who: str) -> bool:
    own = found(call, Host)
    return own is not None and not own.has_ended and who in own.players


def required(call: Call[Any], kind: type[R]) -> R:
    if (role := found(call, kind)) is None:
        raise RulesError("wrong_moment")
    return role


def host(call: Call[Any]) -> Host:
    return required(call, Host)


def guest(call: Call[Any]) -> Guest:
    return required(call, Guest)


def keep(call: Call[Any], role: Host | Guest, **changes: Any) -> None:
    seats.store(call.documents, call.key, replace(role, **changes))


def mark(library: Library, key: str, tap: str, *, is_live: bool) -> None:
    if library.read(key).live != is_live:
        library.write(key, replace(door.begun(library, key, tap), live=is_live), tap)


def settle_in(library: Library, key: str, tap: str) -> None:
    """Undoing the invitation's import would leave the table, which has a button of its own."""
    if steps.can_undo_an_import(library.read(key)):
        library.write(key, steps.interrupted(door.begun(library, key, tap)), tap)


def forget(library: Library, key: str, tap: str) -> None:
    """The device's key goes too, so nothing that was sent to it can be read again."""
    for folder in LIVE:
        library.documents.put(folder + key, None)
    mark(library, key, tap, is_live=False)


def publish(call: Call[Any], rolls: Sequence[OpenRoll]) -> None:
    told = [Shown(call.tap, roll) for roll in rolls if roll != UNTOLD]
    if told and (own := found(call, Host)):
        keep(call, own, rolls=(*told, *own.rolls)[: max(LATEST_ROLLS, len(told))])


def withdraw(call: Call[Any], tap: str) -> None:
    if (seat := found(call, Guest)) and seat.spent_on_another == tap:
        raise DataError("undo_sent")
    if own := found(call, Host):
        rolls = tuple(each for each in own.rolls if each.tap != tap)
        undealt = (replace(e, dealt_in="") if e.dealt_in == tap else e for e in own.undealt)
        keep(call, own, rolls=rolls, undealt=tuple(undealt))
