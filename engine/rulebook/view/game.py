"""What a game declares, with all that its author needs to declare it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from htpy import Node

from rulebook.stored.campaign import T, Table
from rulebook.stored.record import UNTOLD, OpenRoll, Record
from rulebook.strings import Words
from rulebook.view.call import Call, Tool
from rulebook.view.cast import Cast
from rulebook.view.discovery import declared, table_kinds
from rulebook.view.events import Links, last_word

__all__ = ["Cast", "Game", "Tool", "games", "table_kinds"]


@dataclass(frozen=True)
class Game(Generic[T]):
    id: str  # also its folder of pages and its strings file
    accent: tuple[str, str]  # on a light page, on a dark page
    tools: tuple[Tool[T], ...] = ()
    figures: Mapping[str, Callable[[Words], Node]] = field(default_factory=dict)
    facts: Mapping[str, Callable[[Words], str]] = field(default_factory=dict)
    table: type[T] | None = None
    dice: tuple[int, ...] = ()  # their sides, for the roller's tray
    teller: str = ""  # a module with a `TELLER`, which puts changes into words for a preview
    seating: str = ""  # a module with a `SEATING`: what the game adds to the live table
    # More tools, by kind: modules with a `TOOL`, imported only for a page that shows it.
    tool_modules: Mapping[str, str] = field(default_factory=dict)
    # The filter: what the players may know of a roll that a GM's tool has announced.
    for_players: Callable[[T, Record, Cast], OpenRoll] = lambda _table, _record, _cast: UNTOLD
    # Puts what the filter gave on the players' view, in a game that has one.
    publish: Callable[[Call[Any], Sequence[OpenRoll]], None] = lambda _call, _rolls: None
    withdraw: Callable[[Call[Any], str], None] = lambda _call, _tap: None  # after an Undo
    # While something is under way, the GM's bar has this title, and under it any further texts.
    under_way: Callable[[Words, T], Sequence[str]] = lambda _words, _table: ()
    # For the log: which rolls are one event, what its line says, and whose token is red.
    links: Callable[[Record], Links] = lambda _record: Links()
    gist: Callable[[Sequence[Record]], Record] = last_word
    is_enemy: Callable[[T, str], bool] = lambda _table, _name: False


def games() -> dict[str, Game[Table]]:
    return declared()
