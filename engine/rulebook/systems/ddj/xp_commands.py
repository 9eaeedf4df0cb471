"""Commands for XP and the rewards that it earns."""

from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.bounds import MODIFIER
from rulebook.dice import FaceSource
from rulebook.systems.commands import require
from rulebook.systems.ddj import levelling
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levels import XP, xp_after
from rulebook.systems.ddj.table import Table


class AwardXp(NamedTuple):
    characters: tuple[str, ...]
    change: int  # a loss if negative

    def applied(self, table: Table, _: FaceSource) -> Table:
        XP.check(abs(self.change))
        awarded = {table.character(one).id for one in self.characters}
        characters = tuple(
            levelling.awarded(c, self.change) if c.id in awarded else c for c in table.characters
        )
        return replace(table, characters=characters)


class CorrectXp(NamedTuple):
    """A total was typed over the sheet's. It is no award."""

    character: str
    by: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        XP.check(xp := xp_after(character.ledger.xp, self.by))
        return table.updated(levelling.corrected(character, xp))


class PickReward(NamedTuple):
    character: str
    pick: Pick

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.updated(levelling.picked(table.character(self.character), self.pick))


class ChangePick(NamedTuple):
    character: str
    pick: Pick

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.updated(levelling.repicked(table.character(self.character), self.pick))


class MovePoint(NamedTuple):
    """Spend a point from the pool on a modifier, or return one that is owed."""

    character: str
    stat: Stat
    step: int  # 1 or -1

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        require(abs(self.step) == 1 and character.points * self.step > 0)
        value = character.modifier(self.stat) + self.step
        MODIFIER.check(value)
        change: dict[str, Any] = {self.stat.value: value}
        spent = character.points_spent + self.step
        return table.updated(replace(character, points_spent=spent, **change))
