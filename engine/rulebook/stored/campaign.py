"""A campaign: the unit of saved data."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from rulebook.bounds import AtMost, Range
from rulebook.stored.record import Record
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name, Named

NOTES = AtMost(500_000)  # they are the GM's adventure

Time = Annotated[int, Range(0, 8 * 10**12)]  # milliseconds since 1970
Count = Annotated[int, Range(0, 10**9)]


class Table(Protocol):
    """What a game's table offers. It is a frozen dataclass whose defaults are an empty table.

    A field that is a tuple holds `Named` records.
    """

    @property
    def characters(self) -> Sequence[Named]: ...

    def mended(self) -> Self:
        """The table without references to records that are not in it."""


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Secret:
    """A spontaneous check that the GM has yet to reveal."""

    tap: Id
    records: Annotated[tuple[Record, ...], roster.CHARACTERS]


@dataclass(frozen=True)
class State(Generic[T]):
    """All that commands change, and that two devices come to agree on."""

    table: T  # with the house rules, which are the game's own
    _: KW_ONLY
    name: Name = ""
    notes: Annotated[str, NOTES] = ""
    secret: Secret | None = None

    @property
    def parts(self) -> dict[str, Any]:
        """By name: the table's fields and the campaign's own."""
        return {**vars(self.table), "name": self.name, "notes": self.notes, "secret": self.secret}

    def having(self, parts: Mapping[str, Any]) -> Self:
        own = {name: part for name, part in parts.items() if name not in vars(self.table)}
        table: Any = self.table
        table = replace(table, **{name: part for name, part in parts.items() if name not in own})
        return replace(self, table=table.mended(), **own)


@dataclass(frozen=True)
class Step:
    """What one Undo takes back."""

    what: str  # the key of a string
    subject: str  # whom or what it was about
    tap: Id
    _: KW_ONLY
    visit: str = ""  # to a field, when the step is typing into it
    also_in: tuple[str, ...] = ()  # other campaigns that the same tap changed
    # `steps` fills in the rest.
    count: Count = 0  # it is the campaign's so-manyth
    first: Count = 1  # the numbers of its changes
    last: Count = 0
    place: Count = 0  # of the first of them in the journal


@dataclass(frozen=True)
class Campaign(Generic[T]):
    """What every tap needs. The notes, the journal and earlier steps are stored apart."""

    version: int
    game: Id
    table: T
    _: KW_ONLY
    name: Name = ""
    has_notes: bool = False
    secret: Secret | None = None

    id: Id = ""  # the same on every device
    joined: bool = False  # by a GM's invitation or link, so the reader is a player in it
    players: Annotated[tuple[Id, ...], roster.CHARACTERS] = ()  # whose sheets are on other devices
    inherited: bool = False  # from format 2, where one campaign could have two ids, or none
    chosen: Id = ""
    changed: Time = 0

    # The rest means something in this browser alone.
    deleted: bool = False
    live: bool = False  # so that other campaigns need not look for a live table's documents
    copied: Time = 0  # when a copy last left it
    uncopied: Count = 0  # steps since then
    author: Id = ""  # of the changes made here
    number: Count = 0  # of the latest of them
    first: Count = 0  # the journal's entries are at the places from here
    end: Count = 0  # up to here
    step: Step | None = None
    oldest_step: Count = 0  # the count of the last one that is too old to undo
    import_step: Count = 0  # the count of the latest import

    @property
    def is_blank(self) -> bool:
        return not self.has_notes and self.state() == State(type(self.table)())

    def state(self, notes: str = "") -> State[T]:
        return State(self.table, name=self.name, notes=notes, secret=self.secret)

    def with_players(self, new: Iterable[str], party: Iterable[Named]) -> Self:
        there, named = {each.id for each in party}, dict.fromkeys((*self.players, *new))
        players = tuple(who for who in named if who in there)
        return replace(self, players=players[: roster.CHARACTERS.limit])

    def holding(self, state: State[T]) -> Self:
        table, notes = state.table, bool(state.notes)
        return replace(self, table=table, name=state.name, has_notes=notes, secret=state.secret)
