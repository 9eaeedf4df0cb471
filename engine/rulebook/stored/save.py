"""One game's saved table, with its undo history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.stored.codec import dump, load
from rulebook.stored.patch import difference, patched
from rulebook.stored.reading import VERSION, read_versioned, write_json
from rulebook.stored.record import Key, Record
from rulebook.systems import roster
from rulebook.systems.roster import Id

UNDO_DEPTH = 50


class Table(Protocol):
    """What a game's table offers. It is a frozen dataclass whose defaults are an empty table."""

    @property
    def characters(self) -> Sequence[Any]: ...
    @property
    def is_in_play(self) -> bool: ...
    def with_play_of(self, other: Self, new_ids: Mapping[str, str]) -> Self: ...
    def without_character(self, character_id: str, /) -> Self: ...


T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class Step:
    what: Key
    tap: Id
    field: str  # of a sheet, when the step is typing into it
    edits: Any  # those that lead back


@dataclass(frozen=True)
class Secret:
    """A spontaneous check that the GM has yet to reveal."""

    tap: Id
    records: Annotated[tuple[Record, ...], roster.CHARACTERS]


@dataclass(frozen=True)
class Save(Generic[T]):
    version: int
    table: Any  # a T; each game supplies its own schema
    chosen: Id = ""
    secret: Secret | None = None
    history: Annotated[tuple[Step, ...], AtMost(UNDO_DEPTH, "items")] = ()

    def changed(
        self, table: T, what: str, tap: str, field: str = "", *, rolled: bool = False
    ) -> "Save[T]":
        """A reroll may repeat its face and change nothing, yet undo must still find it."""
        edits = dump(difference(table, self.table))
        if not edits and not rolled:
            return self
        step = Step(what, tap, field, edits)
        return replace(self, table=table, history=(*self.history, step)[-UNDO_DEPTH:])

    def undone(self) -> "Save[T]":
        if not self.history:
            raise RulesError("nothing_to_undo")
        data = patched(dump(self.table), self.history[-1].edits)
        return replace(self, table=load(type(self.table), data), history=self.history[:-1])

    def before_typing_in(self, field: str) -> "Save[T]":
        """Keystrokes in one field are one change: typing 150 never passes through 15."""
        return self.undone() if self.history and self.history[-1].field == field else self


def load_save(kind: type[T], data: object, path: str = "") -> Save[T]:
    save: Save[T] = load(Save, data, path)
    return replace(save, table=load(kind, save.table, f"{path}.table".lstrip(".")))


@lru_cache(maxsize=2)
def _read(kind: Any, text: str) -> Save[Any]:
    return load_save(kind, read_versioned(text))


def read_save(kind: type[T], text: str | None) -> Save[T]:
    schema: Any = kind
    return Save(VERSION, kind()) if text is None else _read(schema, text)


def write_save(save: Save[T]) -> str:
    """Reading it back enforces every limit, so what is stored always opens."""
    text = write_json(save)
    try:
        read_save(type(save.table), text)
    except RulesError as error:
        error.field = ""  # a path into the format means nothing at the table
        raise
    return text
