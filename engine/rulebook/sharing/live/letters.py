"""The three kinds of letter. Each holds all that its reader has yet to confirm.

So a later one stands for every earlier one, and losing, repeating or reordering them does no harm.
"""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, TypeVar

from rulebook.bounds import AtMost
from rulebook.dice.limits import MAX_LENGTH
from rulebook.errors import DataError
from rulebook.sharing.carriers.phrases import PHRASES
from rulebook.stored.codec import load, plain
from rulebook.stored.journal.change import Number, Seen
from rulebook.stored.passages import Passages
from rulebook.stored.reading import read_json, write_json
from rulebook.stored.record import Key, Label, OpenRoll, Record
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name

L = TypeVar("L")

PROTOCOL = 1
LONGEST = 40_000  # characters; sealed, that stays within a stock relay's 65,000 bytes
MOST_DEEDS = 20  # in one letter
WHISPER = AtMost(500)
_MOST_UNPACKED = 2**19
_LARGEST_SHARE = 0.7
# Part of the protocol: changing it needs a new number.
_PHRASES = PHRASES + (
    b'"standing":"seated","heard":"done":"held":{"seen":{"sheet":"rules":"deeds":[{"number":'
    b'"kind":"roll","record":{"throws":[{"formula":"d20+","faces":["who":"","role":"","mark":""}'
    b'"label":"","figures":[],"notes":[]"detail":"target":"moment":"asks":[{"id":"thread":[{'
    b'"unhurt","badly_hurt","down",false],[true,["green"]],"handles":["acting":"aimed":"turn":'
    b'"tracking.damage","ddj.damage","ddj.miss","tone":"failure","plain"},"amount":null,"verdict":'
    b'"ddj.hit","tone":"success"},{"title":"ddj.attack_roll","about":"heros_throw":null,'
    b'{"serial":"here":["scene":{"round":"order":[[false,["rolls":['
)

Device = Annotated[str, AtMost(64)]  # its public key
Whisper = Annotated[str, WHISPER]


class Wish(StrEnum):
    TAKE = "take"  # a free character
    BRING = "bring"
    MAKE = "make"
    RETURN = "return"  # to a seat that another device holds
    WATCH = "watch"


class Standing(StrEnum):
    UNHEARD = "unheard"  # the GM has yet to answer
    KNOCKING = "knocking"
    SEATED = "seated"
    WATCHING = "watching"
    FULL = "full"
    VOID = "void"  # the link is
    REMOVED = "removed"
    ENDED = "ended"

    @property
    def is_in(self) -> bool:
        return self in (Standing.SEATED, Standing.WATCHING)

    @property
    def is_over(self) -> bool:
        return self in (Standing.VOID, Standing.REMOVED, Standing.ENDED)


class Doing(StrEnum):
    ROLL = "roll"
    WHISPER = "whisper"
    END_TURN = "end_turn"


@dataclass(frozen=True)
class Claim:
    wish: Wish
    character: Id = ""  # a free one's handle, or the id of the one that is brought
    name: Name = ""


@dataclass(frozen=True, kw_only=True)
class Held:
    """What the writer has of the sheet and of the GM's rules, so that neither is sent again."""

    seen: Seen = field(default_factory=dict)
    sheet: Id = ""  # fingerprints
    rules: Id = ""


@dataclass(frozen=True, kw_only=True)
class Deed:
    """What a player has done that is not a change to their sheet."""

    kind: Doing
    number: Number = 0
    record: Record | None = None
    text: Whisper = ""
    ask: Id = ""  # that it answers
    weapon: Id = ""
    target: Id = ""  # a handle
    moment: Id = ""  # of the turn that the player saw
    is_for_another: bool = False  # it heals or harms whomever the GM picks


@dataclass(frozen=True)
class Asked:
    id: Id
    title: Key
    about: Label
    formula: Annotated[str, AtMost(MAX_LENGTH)]


@dataclass(frozen=True)
class Said:
    text: Whisper
    by_gm: bool


@dataclass(frozen=True)
class Free:
    handle: Id
    name: Name


@dataclass(frozen=True, kw_only=True)
class ToGm:
    serial: Number = 0
    password: Id = ""
    claim: Claim | None = None
    held: Held = Held()
    sheet: Any = None  # a character's envelope
    only_confirms: bool = False  # what is `held`, which needs no answer
    deeds: Annotated[tuple[Deed, ...], AtMost(MOST_DEEDS, "items")] = ()


@dataclass(frozen=True, kw_only=True)
class ToSeat:
    standing: Standing
    serial: Number = 0
    heard: Number = 0  # the serial of the last letter that was dealt with in full
    free: Annotated[tuple[Free, ...], roster.CHARACTERS] = ()
    table_key: Device = ""
    character: Id = ""
    held: Held = Held()
    rules: Any = None  # an invitation's envelope
    sheet: Any = None
    is_too_long: bool = False  # the sheet, for a letter
    is_gone: bool = False  # the character, from the GM's party
    done: Number = 0  # the number of the last deed
    refused: Number = 0  # the number of the last one that did not count
    cause: Key = ""
    asks: Annotated[tuple[Asked, ...], AtMost(20, "items")] = ()
    thread: Annotated[tuple[Said, ...], AtMost(20, "items")] = ()


@dataclass(frozen=True, kw_only=True)
class ToTable:
    serial: Number = 0
    here: Annotated[tuple[Name, ...], roster.CHARACTERS] = ()
    scene: Any = field(default=None, hash=False)  # the game's own
    rolls: Annotated[tuple[OpenRoll, ...], roster.CHARACTERS] = ()
    has_ended: bool = False
    read_aloud: Passages = ()


def _packed(content: bytes) -> str:
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_PHRASES)
    return f"{PROTOCOL}:{b64encode(packer.compress(content) + packer.flush()).decode()}"


def _content(letter: object) -> bytes:
    return write_json(plain(letter)).encode(errors="replace")


def written(letter: object) -> str:
    """Empty if it is too long."""
    content = _content(letter)
    text = _packed(content) if len(content) <= _MOST_UNPACKED else ""
    return text if len(text) <= LONGEST else ""


def leaves_room(part: object) -> bool:
    """For the rest of a letter. Most parts are short enough even before they are compressed."""
    content, room = _content(part), _LARGEST_SHARE * LONGEST
    if len(content) > _LARGEST_SHARE * _MOST_UNPACKED:
        return False
    return len(content) <= room / 2 or len(_packed(content)) <= room


def read(kind: type[L], text: str) -> L:
    protocol, _, packed = text.partition(":")
    if protocol != str(PROTOCOL):
        raise DataError("newer_version")
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS, zdict=_PHRASES)
    try:
        content = unpacker.decompress(b64decode(packed[:LONGEST]), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        raise DataError("link_altered") from None
    return load(kind, read_json(content.decode(errors="replace")))
