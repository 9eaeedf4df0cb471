"""Limits on values. Form fields and stored data share them through `Annotated`."""

from collections.abc import Sized
from typing import NamedTuple

from rulebook.errors import RulesError


class Range(NamedTuple):
    low: int
    high: int

    def check(self, value: int) -> None:
        if value < 0 and self.low == 0:
            raise RulesError("negative")
        if not self.low <= value <= self.high:
            raise RulesError("out_of_range", low=self.low, high=self.high)


class AtMost(NamedTuple):
    """A limit on length. `what` picks the message `error.too_many_<what>`."""

    limit: int
    what: str = "letters"

    def check(self, value: Sized) -> None:
        self.check_count(len(value))

    def check_count(self, count: int) -> None:
        if count > self.limit:
            raise RulesError(f"too_many_{self.what}", limit=self.limit)


MODIFIER = Range(-999, 999)
NAME = AtMost(60)
NOTES = AtMost(5_000)  # on a sheet
ID = AtMost(40)
