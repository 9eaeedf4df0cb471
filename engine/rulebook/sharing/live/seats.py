"""What a GM's and a player's browser keep of a live table. None of it is ever exported."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self, TypeVar

from rulebook.errors import RulesError
from rulebook.sharing.live.letters import (
    Asked,
    Claim,
    Deed,
    Device,
    Held,
    Said,
    Standing,
    ToSeat,
    ToTable,
)
from rulebook.sharing.live.window import Window
from rulebook.sharing.live_address import Address, Relays
from rulebook.stored.codec import load
from rulebook.stored.documents import Documents
from rulebook.stored.library import GUEST, HOST, POSTED
from rulebook.stored.reading import read_json, write_json
from rulebook.stored.record import OpenRoll, Record, Throw

D = TypeVar("D")

MOST_SEATS = 30
MOST_OUTSIDE = 12  # devices that are knocking, or were turned away


class Line(StrEnum):
    """How a relay is doing."""

    CONNECTING = "connecting"
    OPEN = "open"
    UNREACHABLE = "unreachable"
    STALLED = "stalled"
    REFUSING = "refusing"
    FORGETFUL = "forgetful"


@dataclass(frozen=True, kw_only=True)
class Reach:
    """What the page last said of its connections."""

    device: Device = ""  # its own key
    relays: Mapping[str, Line] = field(default_factory=dict, hash=False)
    present: tuple[Device, ...] = ()


@dataclass(frozen=True)
class News:
    """What a player's latest letter did to their sheet."""

    id: str
    time: int
    said: str  # in the language of the page that heard it
    marks: tuple[Any, ...]  # those that would overrule it
    is_counted_once: bool  # since the GM had noted the same
    sheet: str = ""  # the fingerprint of the sheet as it left it


@dataclass(frozen=True, kw_only=True)
class Seat:
    device: Device
    standing: Standing = Standing.KNOCKING
    claim: Claim | None = None
    character: str = ""
    has_sheet: bool = False  # it has been at this table, so a removed one must not come back
    thread: tuple[Said, ...] = ()
    awaits_gm: int = 0  # since which of the host's `arrivals`; 0 if nothing does
    ready_since: int = 0  # likewise, of a character that awaits approval
    is_new: bool = False  # the player made or brought it, and the GM has yet to approve it
    news: News | None = None
    covert: Record | None = None  # the roll that came with their whisper
    is_unreadable: bool = False  # its last letter was


@dataclass(frozen=True)
class Wanted:
    """A throw that a player is asked for."""

    character: str
    title: str
    about: str
    formula: str
    answer: Throw | None = None
    is_real: bool = False


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A tap of the GM's that waits for the players' dice, and is then made again with them."""

    id: str
    wanted: tuple[Wanted, ...]
    tool: str = ""  # none for the roll that goes with a whisper
    action: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    remembered: Mapping[str, str] = field(default_factory=dict)
    verdicts: tuple[Record, ...] = ()  # so far
    ended: int = 0  # before which of the host's `arrivals`; 0 while it waits


@dataclass(frozen=True)
class Shown:
    tap: str
    roll: OpenRoll


@dataclass(frozen=True)
class Undealt:
    """A player's roll that heals or harms somebody else, once the GM has picked whom."""

    id: str
    character: str  # who rolled it
    record: Record
    since: int  # which of the host's `arrivals`
    dealt_in: str = ""  # the tap; undoing it brings the roll back


@dataclass(frozen=True, kw_only=True)
class Host:
    campaign: str  # its id
    password: str
    table_key: str
    relays: Relays = ()  # none means the site's
    voided: tuple[str, ...] = ()  # earlier passwords
    has_ended: bool = False
    reach: Reach = Reach()
    seats: tuple[Seat, ...] = ()
    arrivals: int = 0  # of all that gives the GM a button
    asks: tuple[Ask, ...] = ()
    verdicts_step: str = ""  # the campaign's last: ended asks show until the GM makes another
    rolls: tuple[Shown, ...] = ()  # the latest open ones, in a game with no players' view
    undealt: tuple[Undealt, ...] = ()
    last_deed: str = ""  # the tap in which a player last played their turn
    last_deed_since: int = 0

    def seat(self, device: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.device == device), None)

    def having(self, seat: Seat) -> Self:
        others = {each.device: each for each in self.seats}
        return replace(self, seats=tuple((others | {seat.device: seat}).values()))

    @property
    def players(self) -> dict[str, Seat]:
        """By their characters."""
        return {s.character: s for s in self.seats if s.standing is Standing.SEATED and s.character}

    @property
    def open_asks(self) -> list[Ask]:
        return [ask for ask in self.asks if not ask.ended]

    @property
    def inside(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.standing.is_in]


@dataclass(frozen=True, kw_only=True)
class Guest:
    campaign: str
    address: Address
    only_watches: bool = False  # it is the GM's own second device
    reach: Reach = Reach()
    claim: Claim | None = None
    character: str = ""
    told: ToSeat = ToSeat(standing=Standing.UNHEARD)  # without its sheet and rules
    table: ToTable = ToTable()
    deeds: tuple[Deed, ...] = ()  # that the GM has yet to confirm
    numbered: int = 0  # deeds so far
    answered: tuple[str, ...] = ()  # asks
    spent_on_another: str = ""  # the latest such step's tap; the GM may have dealt its roll
    target: str = ""
    notice: str = ""  # the latest news, in the language of the page that heard it
    has_unread: bool = False  # an answer to a whisper
    unsent_sheet: bool = False
    is_too_long: bool = False  # the sheet, for a letter
    needs_update: bool = False

    @property
    def open_asks(self) -> list[Asked]:
        return [each for each in self.told.asks if each.id not in self.answered]


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """With one other device, or with the whole table."""

    gist: str = ""  # of the last letter written: the next is due when this changes
    held: Held = Held()  # by the other end
    read: int = 0  # the serial of the last letter whose sheet was taken in
    heard: int = 0  # and of the last that was dealt with in full
    done: int = 0
    refused: int = 0
    cause: str = ""
    minute: int = 0
    deeds_in_it: int = 0


@dataclass(frozen=True, kw_only=True)
class Posted:
    """The bookkeeping of letters. No screen reads it, so none redraws when it changes."""

    serial: int = 0
    window: Window = Window()
    exchanges: Mapping[str, Exchange] = field(default_factory=dict)
    sheet: str = ""  # a player's: its fingerprint after the last exchange
    number: int = 0  # of their own last change by then, which may have left the sheet as it was
    edits: int = 0  # and how often it has had reason to write about it
    unconfirmed: int = 0  # sheets from the GM since they last wrote
    rules: str = ""


_FOLDERS: dict[type, str] = {Host: HOST, Guest: GUEST, Posted: POSTED}


# The last of each kind that was read or written, with its text: a tap looks at it many times.
_latest: dict[type, tuple[str, object]] = {}


def _loaded(kind: Any, text: str) -> object:
    with suppress(RulesError):
        return load(kind, read_json(text))
    return None


def stored(documents: Documents, kind: type[D], key: str) -> D | None:
    """A damaged one counts as none, which costs a new invitation and no data."""
    text = documents.get(_FOLDERS[kind] + key)
    if not text:
        return None
    if kind not in _latest or _latest[kind][0] != text:
        _latest[kind] = text, _loaded(kind, text)
    found = _latest[kind][1]
    return found if isinstance(found, kind) else None


def store(documents: Documents, key: str, kept: Host | Guest | Posted) -> None:
    name, text = _FOLDERS[type(kept)] + key, write_json(kept)
    _latest[type(kept)] = text, kept
    if text != documents.get(name):
        documents.put(name, text)
