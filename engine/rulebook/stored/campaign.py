"""A campaign: the unit of saved data, with its undo history."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from rulebook.bounds import AtMost, Range
from rulebook.errors import DataError, RulesError
from rulebook.stored import stamps
from rulebook.stored.codec import load
from rulebook.stored.patch import difference, packed, patched
from rulebook.stored.record import Record
from rulebook.stored.stamps import Stamps
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name, Named

UNDO_DEPTH = 50
NOTES = AtMost(20_000)
TIME = Range(0, 8 * 10**12)  # milliseconds since 1970

Time = Annotated[int, TIME]
Times = Annotated[tuple[Time, ...], AtMost(stamps.TIMES_KEPT, "items")]


class Table(Protocol):
    """What a game's table offers. It is a frozen dataclass whose defaults are an empty table.

    A field that is a tuple holds `Named` records, and is merged record by record.
    """

    @property
    def characters(self) -> Sequence[Named]: ...

    def mended(self) -> Self:
        """The table without references to records that are not in it."""


@runtime_checkable
class Reconciles(Protocol):
    """A table with numbers that follow from one another."""

    def reconciled(self, mine: Table, theirs: Table) -> Table:
        """This table, which was merged field by field from those two, made consistent."""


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
    edits: Any = ()  # those that lead back, as `patch.packed` gives them
    restamped: Mapping[str, Time] = field(default_factory=dict)  # what its stamps replaced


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
    taken_back: Times = ()  # the stamps of undone changes, which another device may still have
    notes_were: Times = ()  # the stamps of earlier notes, its own or a sheet's, that were rewritten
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
        kept = replace(after, taken_back=self.taken_back, notes_were=self.notes_were)
        edits = difference(kept, self)
        if not edits and not always:
            return self
        if after.stamps == self.stamps:  # a merge brings its own, and its edits lead back to ours
            after = replace(after, stamps=self._renewed(after, step.time))
            step = replace(step, restamped=stamps.replaced(self.stamps, after.stamps))
        if rewritten := stamps.rewritten_prose(self.stamps, after.stamps):
            were = [stamps.time_of(self.stamps, key) for key in rewritten]
            after = replace(after, notes_were=stamps.latest(*after.notes_were, *were))
        edits += difference(after.notes_were, self.notes_were, ["notes_were"])
        step = replace(step, edits=packed(edits))
        return replace(after, history=(*self.history, step)[-UNDO_DEPTH:])

    def undone(self, now: int, *, was_seen: bool = True) -> Self:
        """`was_seen` is false for a step that can't have reached another device yet."""
        if not self.history:
            raise DataError("nothing_to_undo")
        step = self.history[-1]
        try:
            before = load(type(self), patched(self, step.edits), type(self.table))
        except RulesError:
            raise DataError("undo_damaged") from None
        before = replace(before, table=before.table.mended(), history=self.history[:-1])
        if step.restamped:
            restored = stamps.restored(self.stamps, step.restamped, now)
            own = {*self.stamps.values()} - {*restored.values()} if was_seen else ()
            return replace(
                before, stamps=restored, taken_back=stamps.latest(*self.taken_back, *own)
            )
        if before.stamps != self.stamps:
            return before
        return replace(before, stamps=self._renewed(before, now))  # a step of version 1

    def _renewed(self, after: Self, now: int) -> Stamps:
        return stamps.renewed(self.stamps, self.parts, after.parts, now, self.taken_back)

    @property
    def parts(self) -> dict[str, Any]:
        """What is stamped and merged, by name: the table's fields and the campaign's own."""
        return {**vars(self.table), "name": self.name, "notes": self.notes, "secret": self.secret}

    def with_parts(self, parts: Mapping[str, Any]) -> Self:
        table = type(self.table)(**{name: parts[name] for name in vars(self.table)})
        own = {name: part for name, part in parts.items() if name not in vars(table)}
        return replace(self, table=table.mended(), **own)
