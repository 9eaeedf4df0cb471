"""A change: one command as it is stored and sent, with its dice and its author."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from rulebook.bounds import AtMost, Range
from rulebook.dice.limits import MAX_DICE, MAX_TARGET
from rulebook.systems import roster
from rulebook.systems.roster import Id

Number = Annotated[int, Range(0, 10**9)]
Ids = Annotated[tuple[Id, ...], roster.CHARACTERS]

Seen = Mapping[str, Number]
"""The highest number known from each source of changes.

A source is an author, `AUTHOR.CHARACTER` for changes that came in that character's link, or an
origin, which stands for all that happened before a journal began.
"""

EVERYONE = "*"  # in place of a character's id
ORIGIN = "="  # begins an origin's name


@dataclass(frozen=True)
class Change:
    author: Id
    number: Number
    command: Any  # its name, then its arguments; empty where `retold` is all that there is
    _: KW_ONLY
    faces: Annotated[tuple[int, ...], AtMost(MAX_DICE, "dice")] = ()
    called: Annotated[int, Range(-MAX_TARGET, MAX_TARGET)] | None = None  # in place of faces
    moment: tuple[str, ...] = ()  # of play, which must be the same for it to apply
    by_player: bool = False
    sheets: Ids = ()  # the characters whom it is about
    retold: tuple[Any, ...] = ()  # what it did to them, where the command is the GM's alone
    brings: bool = False  # its sheets can't be worked out from any earlier ones
    only: Id = ""  # the character in whose link it came, cut down to that sheet

    @property
    def name(self) -> str:
        return str(self.command[0]) if isinstance(self.command, list) and self.command else ""

    @property
    def label(self) -> str:
        """The same on every device."""
        return f"{self.author}:{self.number}"

    @property
    def source(self) -> str:
        return f"{self.author}.{self.only}" if self.only else self.author

    @property
    def key(self) -> tuple[str, int, str]:
        """A journal may hold a change both whole and as it came in a link."""
        return self.author, self.number, self.only

    def is_in(self, seen: Seen) -> bool:
        return self.number <= max(seen.get(self.author, 0), seen.get(self.source, 0))


@dataclass(frozen=True)
class Entry:
    """A change, and what became of it on this device."""

    change: Change
    _: KW_ONLY
    back: Any = ()  # the edits that lead back, as `patch.packed` gives them
    spared: tuple[str, ...] = ()  # sheets that it was kept from: see `marks.spared`
    refused: str = ""  # the code of the cause

    def counts_for(self, character: str) -> bool:
        return character in self.change.sheets and not is_spared(self.spared, character)


def is_spared(spared: Collection[str], character: str) -> bool:
    return EVERYONE in spared or character in spared


def highest(*vectors: Seen) -> dict[str, int]:
    merged: dict[str, int] = {}
    for vector in vectors:
        merged |= {source: n for source, n in vector.items() if n > merged.get(source, 0)}
    return merged


def covers(seen: Seen, other: Seen) -> bool:
    return all(max(seen.get(s, 0), seen.get(s.partition(".")[0], 0)) >= n for s, n in other.items())


def of_sheet(seen: Seen, character: str) -> dict[str, int]:
    """What is known of one character, by author. It names no other character."""

    def own() -> Iterator[Seen]:
        for source, number in seen.items():
            author, _, only = source.partition(".")
            if only == character or not (only or author.startswith(ORIGIN)):
                yield {author: number}

    return highest(*own())


def for_sheet(seen: Seen, character: str) -> dict[str, int]:
    """The reverse of `of_sheet`."""
    return {f"{author}.{character}": number for author, number in seen.items()}
