"""Immutable lists of things that have an id: characters, combatants, long actions."""

from collections.abc import Iterable
from typing import Annotated, Protocol, TypeVar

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


Item = TypeVar("Item", bound=Identified)


def find(items: Iterable[Item], item_id: str) -> Item:
    for item in items:
        if item.id == item_id:
            return item
    raise RulesError("gone")


def put(items: Iterable[Item], changed: Item) -> tuple[Item, ...]:
    return tuple(changed if item.id == changed.id else item for item in items)


def without(items: Iterable[Item], item_id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != item_id)


def require_distinct(items: Iterable[Identified]) -> None:
    seen: set[str] = set()
    for item in items:
        if item.id in seen or not (item.id.isascii() and item.id.isalnum()):
            raise RulesError("bad_id", id=item.id)
        seen.add(item.id)


def require_known(ids: Iterable[str], known: Iterable[Identified]) -> None:
    if unknown := set(ids) - {item.id for item in known}:
        raise RulesError("unknown_id", id=min(unknown))
