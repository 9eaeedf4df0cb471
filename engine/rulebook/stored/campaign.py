"""A campaign: the unit of saved data, with its undo history."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from rulebook.bounds import AtMost, Range
from rulebook.errors import DataError, RulesError
from rulebook.stored import stamps
from rulebook.stored.codec import dump, load
from rulebook.stored.patch import difference, patched
from rulebook.stored.record import Record
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name

UNDO_DEPTH = 50
NOTES = AtMost(20_000)

Time = Annotated[int, Range(0, 8 * 10**12)]  # milliseconds since 1970


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


class Table(Protocol):
    """What a game's table offers. It is a frozen dataclass whose defaults are an empty table.

    A field that is a tuple holds `Named` records, and is merged record by record.
    """

    @property
    def characters(self) -> Sequence[Named]: ...

    def mended(self) -> Self:
        """The table without references to records that are not in it."""


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Step:
    """One change that can be undone."""

    what: str  # the key of a string
    subject: str  # whom or what it was about
    tap: Id
    time: Time
    _: KW_ONLY
    visit: str = ""  # to a field, when the step is typing into it
    also_in: tuple[str, ...] = ()  # other campaigns that the same tap changed
    made: tuple[str, ...] = ()  # other documents that it brought
    edits: Any = ()  # those that lead back


@dataclass(frozen=True)
class Secret:
    """A spontaneous check that the GM has yet to reveal."""

    tap: Id
    records: Annotated[tuple[Record, ...], roster.CHARACTERS]


@dataclass(frozen=True)
class Campaign(Generic[T]):
    version: int
    game: Id
    table: T  # with the house rules, which are the game's own
    _: KW_ONLY
    id: Id = ""  # comes with the name, and tells campaigns apart between devices
    name: Name = ""
    notes: Annotated[str, NOTES] = ""
    secret: Secret | None = None
    stamps: Mapping[str, Time] = field(default_factory=dict)
    chosen: Id = ""
    joined: bool = False  # by a GM's invitation, so the reader is a player in it
    is_copy: bool = False  # it shares its records with its source, so only `id` tells them apart
    deleted: bool = False
    copied: Time = 0  # when a copy last left this browser
    history: Annotated[tuple[Step, ...], AtMost(UNDO_DEPTH, "items")] = ()

    @property
    def blank_parts(self) -> dict[str, Any]:
        return Campaign(self.version, self.game, type(self.table)()).parts

    @property
    def is_blank(self) -> bool:
        return self.parts == self.blank_parts

    def changed(self, after: Self, step: Step, *, always: bool = False) -> Self:
        """`always` keeps a step that changed nothing here, such as a reroll of the same face."""
        edits = dump(difference(after, self))
        if not edits and not always:
            return self
        history = (*self.history, replace(step, edits=edits))[-UNDO_DEPTH:]
        return replace(self._stamped(after, step.time), history=history)

    def undone(self, now: int) -> Self:
        if not self.history:
            raise DataError("nothing_to_undo")
        try:
            before = load(type(self), patched(self, self.history[-1].edits), type(self.table))
        except RulesError:
            raise DataError("undo_damaged") from None
        before = replace(before, table=before.table.mended(), history=self.history[:-1])
        return self._stamped(before, now)

    def _stamped(self, after: Self, now: int) -> Self:
        """A merge, and undoing one, bring their own stamps."""
        if after.stamps != self.stamps:
            return after
        return replace(after, stamps=stamps.renewed(self.stamps, self.parts, after.parts, now))

    @property
    def parts(self) -> dict[str, Any]:
        """What is stamped and merged, by name: the table's fields and the campaign's own."""
        return {**vars(self.table), "name": self.name, "notes": self.notes, "secret": self.secret}

    def with_parts(self, parts: Mapping[str, Any]) -> Self:
        table = type(self.table)(**{name: parts[name] for name in vars(self.table)})
        own = {name: part for name, part in parts.items() if name not in vars(table)}
        return replace(self, table=table.mended(), **own)
