"""Who takes part in a roll."""

from collections.abc import Iterable
from typing import NamedTuple

from rulebook.stored.record import Record
from rulebook.systems.roster import Named


class Cast(NamedTuple):
    """By their ids. From this a game's filter works out what to tell."""

    by: tuple[str, ...] = ()  # who made each throw; nobody, for an amount that the GM rolls
    actor: str = ""  # whose attack it is part of
    at: tuple[str, ...] = ()  # whom it is meant for
    amount: int | None = None  # of damage or healing

    @property
    def lacks_target(self) -> bool:
        return self.amount is not None and not self.at

    @classmethod
    def by_name(cls, record: Record, among: Iterable[Named]) -> "Cast":
        """For a roll that kept only names. Of two with one name, it takes the first."""
        ids = {each.name: each.id for each in reversed(list(among))}
        return cls(tuple(ids.get(throw.who, "") for throw in record.throws))
