"""Commands for the house rules, which hold for every tool at the table."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems.ddj.table import Table


class HouseRule(StrEnum):
    TIES_HIT = "ties_hit"
    CAP_IMPROVISED = "cap_improvised"

    def holds_at(self, table: Table) -> bool:
        return bool(getattr(table.house, self))


class SetHouseRule(NamedTuple):
    rule: HouseRule
    on: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        return replace(table, house=replace(table.house, **{str(self.rule): self.on}))
