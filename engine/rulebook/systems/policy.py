"""What the journal must know of a game's commands: who may give them, and what they mean apart."""

import pkgutil
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from rulebook.systems import emblem_commands, tracking_commands
from rulebook.systems.commands import Command
from rulebook.systems.tracking_commands import Count

T = TypeVar("T")

# A command names the sheets that it is about in a field with one of these names.
_ONE_SHEET = ("character", "fighter", "owner")
_SEVERAL_SHEETS = ("characters", "fighters", "owners")


class Move(NamedTuple):
    """A change to a running total, which a GM and a player may both write down."""

    total: str  # `hp`, `xp`, a counter's id, or a name that the game gives
    amount: int


class Policy(Generic[T]):
    """These defaults suit a game with no turns. A game overrides them in its module `policy`."""

    for_players: tuple[str, ...] = ()  # the table's fields that every player gets
    # Names of commands that hand something out once: if one is refused, no part of it is still due.
    whole_or_nothing: tuple[str, ...] = ()
    # Names of commands after which no other device can undo what they follow from.
    cannot_be_lost: tuple[str, ...] = ()

    def is_about_a_sheet(self, command: Command[T]) -> bool:
        """Such a command travels in its character's link, and that player may give it."""
        return bool(sheets_of(command))

    def retold(self, command: Command[T], before: T, after: T) -> Iterable[Command[T]]:
        """What any other command did to the party's sheets, in commands that are about a sheet."""
        return ()

    def move(self, command: Command[T]) -> Move | None:
        return Move(command.counter, command.by) if isinstance(command, Count) else None

    def moving(self, character: str, move: Move) -> Command[T]:
        return Count(character, move.total, move.amount)

    def moment(self, table: T) -> tuple[str, ...]:
        """Where play stands, from the widest to the narrowest: the fight, then its turn."""
        return ()

    def binding(self, command: Command[T]) -> int:
        """How many parts of the moment must be as the command's author saw them."""
        return 0

    def named(self, table: T, name: str) -> T:
        """A fight that has just begun takes this name, which is the same on every device."""
        return table

    def taking(self, table: T, parts: Mapping[str, Any]) -> Iterable[Command[T]]:
        """The commands that give a player's table the GM's `for_players`."""
        return ()

    def approval(self, character: str) -> Command[T] | None:
        """What it means for a sheet that its GM sends it to its player."""
        return None


def sheets_of(command: object) -> tuple[str, ...]:
    one = (getattr(command, name, None) for name in _ONE_SHEET)
    several = (each for name in _SEVERAL_SHEETS for each in getattr(command, name, ()))
    return tuple(dict.fromkeys(each for each in (*one, *several) if isinstance(each, str)))


def narrowed(command: Command[T], character: str) -> Command[T]:
    """The command for this one of its sheets alone."""
    record: Any = command
    alone: Command[T] = record._replace(
        **{name: (character,) for name in _SEVERAL_SHEETS if name in record._fields}
    )
    return alone


def _modules_beside(kind: type) -> dict[str, str]:
    package = import_module(sys.modules[kind.__module__].__package__ or "")
    return {
        each.name: f"{package.__name__}.{each.name}"
        for each in pkgutil.iter_modules(package.__path__)
    }


def policy_of(kind: type[T]) -> Policy[T]:
    table: Any = kind  # mypy doubts that a generic class has a hash
    return _policy(table)


@cache
def _policy(kind: type) -> Policy[Any]:
    module = _modules_beside(kind).get("policy")
    return import_module(module).POLICY if module else Policy()


@cache
def commands_of(kind: type) -> dict[str, type]:
    """By name: those in the table's own module, and in the `*commands` modules beside it."""
    beside = (module for name, module in _modules_beside(kind).items() if name.endswith("commands"))
    modules = [emblem_commands, tracking_commands, *map(import_module, (kind.__module__, *beside))]
    return {
        name: found
        for module in modules
        for name, found in vars(module).items()
        if isinstance(found, type) and issubclass(found, tuple) and hasattr(found, "applied")
    }
