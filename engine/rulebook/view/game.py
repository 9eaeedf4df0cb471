"""What a game and a tool declare. Any package here that defines `GAME` is a game of the book."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from htpy import Node

from rulebook import view
from rulebook.stored.campaign import T, Table
from rulebook.stored.record import UNTOLD, OpenRoll, Record
from rulebook.strings import Words
from rulebook.systems.roster import Named

if TYPE_CHECKING:
    from rulebook.view.actions import Action
    from rulebook.view.call import Call
    from rulebook.view.fields import Field


class Cast(NamedTuple):
    """Who takes part in a roll, by their ids. From this a game's filter works out what to tell."""

    by: tuple[str, ...] = ()  # who made each throw; nobody, for an amount that the GM rolls
    actor: str = ""  # whose attack it is part of
    at: tuple[str, ...] = ()  # whom it is meant for
    amount: int | None = None  # of damage or healing

    @classmethod
    def by_name(cls, record: Record, among: Iterable[Named]) -> "Cast":
        """For a roll that kept only names. Of two with one name, it takes the first."""
        ids = {each.name: each.id for each in reversed(list(among))}
        return cls(tuple(ids.get(throw.who, "") for throw in record.throws))


@dataclass(frozen=True)
class Tool(Generic[T]):
    id: str  # <game>.<kind>; its heading is the string <game>.<kind>_title
    draw: Callable[["Call[T]"], Node]
    actions: Mapping[str, "Action[T]"] = field(default_factory=dict)
    fields: tuple["Field[Any]", ...] = ()
    # The texts that the table gives to fields: the chosen character's numbers, the house rules.
    supplies: Callable[["Call[T]"], dict[str, str]] | None = None
    # Such a tool is about saved data: it has no link to share, and nothing to show until it loads.
    at_table: bool = False
    # The page keeps it drawn, and the outcomes of its `data_ahead` buttons, to open at once.
    ahead: bool = False
    # The action that Enter performs in a field with no nearer `data_enter`, or "" for none.
    # Left out, it is the first of `actions`, and none for a tool that is `at_table`.
    enter: str | Callable[["Call[T]"], str] | None = field(default=None, kw_only=True)

    def on_enter(self, call: "Call[T]") -> str:
        if self.enter is None:
            return "" if self.at_table else next(iter(self.actions), "")
        return self.enter if isinstance(self.enter, str) else self.enter(call)

    # A screen for one player, which holds nothing of the GM's.
    players_own: bool = False

    @property
    def is_gms(self) -> bool:
        """Its rolls are private unless it announces them: see `audience.py`."""
        return self.at_table and not self.players_own

    @property
    def game(self) -> str:
        return self.id.partition(".")[0]

    @property
    def kind(self) -> str:
        return self.id.partition(".")[2]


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
    # More tools, by kind: modules with a `TOOL`, imported only for a page that shows it.
    tool_modules: Mapping[str, str] = field(default_factory=dict)
    # The filter: what the players may know of a roll that a GM's tool has announced.
    for_players: Callable[[T, Record, Cast], OpenRoll] = lambda _table, _record, _cast: UNTOLD
    # Puts what the filter gave on the players' view, in a game that has one.
    publish: Callable[["Call[Any]", Sequence[OpenRoll]], None] = lambda _call, _rolls: None
    withdraw: Callable[["Call[Any]", str], None] = lambda _call, _tap: None  # after an Undo


@cache
def games() -> dict[str, Game[Table]]:
    packages = (found.name for found in pkgutil.iter_modules(view.__path__) if found.ispkg)
    modules = [import_module(f"{view.__name__}.{name}") for name in sorted(packages)]
    return {module.GAME.id: module.GAME for module in modules if hasattr(module, "GAME")}


@cache
def table_kinds() -> dict[str, type[Table]]:
    return {game.id: game.table for game in games().values() if game.table}
