"""How a table changes: by commands, which each game keeps in a module per subject.

A command is a NamedTuple of its arguments, which is cheap to import, with one method.
"""

from typing import Protocol, Self, TypeVar

from rulebook.dice import FaceSource, random_face
from rulebook.errors import RulesError

T = TypeVar("T")


class Command(Protocol[T]):
    def applied(self, table: T, source: FaceSource, /) -> T:
        """The table afterwards, or a RulesError that says why the command is closed."""


class TakesCommands:
    def apply(self, command: Command[Self], source: FaceSource = random_face) -> Self:
        return command.applied(self, source)

    def is_open(self, command: Command[Self]) -> bool:
        """Tables are immutable, so asking is trying: the answer can't disagree with `apply`."""
        try:
            command.applied(self, lambda _: 1)
        except RulesError:
            return False
        return True


def require(is_the_moment: object) -> None:
    if not is_the_moment:
        raise RulesError("wrong_moment")
