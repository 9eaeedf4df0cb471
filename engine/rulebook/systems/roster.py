"""Immutable lists of things that have an id: characters, combatants, long actions."""

from collections.abc import Iterable, Sequence
from dataclasses import Field
from typing import Annotated, ClassVar, Protocol, TypeVar

from rulebook import bounds
from rulebook.errors import RulesError

Id = Annotated[str, bounds.ID]
Name = Annotated[str, bounds.NAME]
Modifier = Annotated[int, bounds.MODIFIER]

CHARACTERS = bounds.AtMost(100, "characters")
COMBATANTS = bounds.AtMost(300, "combatants")


class Identified(Protocol):
    @property
    def id(self) -> str: ...


class Named(Identified, Protocol):
    """A record that a table or a sheet lists: a frozen dataclass."""

    __dataclass_fields__: ClassVar[dict[str, Field[object]]]

    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Identified)


def find(items: Iterable[Item], item_id: str) -> Item:
    for item in items:
        if item.id == item_id:
            return item
    raise RulesError("gone")


def get(items: Iterable[Item], item_id: str) -> Item | None:
    return next((item for item in items if item.id == item_id), None)


def put(items: Iterable[Item], changed: Item) -> tuple[Item, ...]:
    changed_id = changed.id
    return tuple([changed if item.id == changed_id else item for item in items])


def without(items: Iterable[Item], item_id: str) -> tuple[Item, ...]:
    return tuple([item for item in items if item.id != item_id])


def removed(items: Sequence[Item], item_id: str) -> tuple[Item, ...]:
    """Like `without`, but the item has to be there."""
    return without(items, find(items, item_id).id)


def added(items: Sequence[Item], new: Sequence[Item], limit: bounds.AtMost) -> tuple[Item, ...]:
    limit.check_count(len(items) + len(new))
    return (*items, *new)


def require_distinct(items: Iterable[Identified]) -> None:
    ids = [item.id for item in items]
    if not ids:
        return
    letters = "".join(ids)
    if len(set(ids)) == len(ids) and all(ids) and letters.isascii() and letters.isalnum():
        return  # every change to a table comes this way, so the culprit is sought only if need be
    seen: set[str] = set()
    for item_id in ids:
        if item_id in seen or not (item_id.isascii() and item_id.isalnum()):
            raise RulesError("bad_id", id=item_id)
        seen.add(item_id)
