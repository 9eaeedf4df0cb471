"""Commands for XP and the rewards that it earns."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.table import Table


class AwardXp(NamedTuple):
    characters: tuple[str, ...]
    change: int  # a loss if negative

    def applied(self, table: Table, _: FaceSource) -> Table:
        awarded = {roster.find(table.characters, one).id for one in self.characters}
        characters = tuple(
            replace(c, ledger=c.ledger.awarded(self.change)) if c.id in awarded else c
            for c in table.characters
        )
        return replace(table, characters=characters)


class SetXp(NamedTuple):
    character: str
    xp: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        XP.check(self.xp)
        character = roster.find(table.characters, self.character)
        return table.updated(replace(character, ledger=character.ledger.with_xp(self.xp)))


class PickReward(NamedTuple):
    character: str
    pick: Pick

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = roster.find(table.characters, self.character)
        return table.updated(replace(character, ledger=character.ledger.picking(self.pick)))
