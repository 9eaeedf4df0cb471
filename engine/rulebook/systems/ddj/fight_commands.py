"""Commands for a fight as a whole: who is in it, initiative and the order."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.fight import Fight, Place, Side
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table


class BringParty(NamedTuple):
    def applied(self, table: Table, source: FaceSource) -> Table:
        places = [Place(character.id, Side.PARTY) for character in table.bystanders]
        require(places)
        return table.with_fight(table.fight.joined_by(places, source))


class BringNpcs(NamedTuple):
    npcs: tuple[Npc, ...]
    side: Side = Side.ENEMY
    ambush: bool = False

    def applied(self, table: Table, source: FaceSource) -> Table:
        places = [Place(npc.id, self.side, self.ambush) for npc in self.npcs]
        fight = table.fight.joined_by(places, source)
        return table.with_fight(replace(fight, npcs=(*fight.npcs, *self.npcs)))


class Leave(NamedTuple):
    fighter: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        staying = {place.id for place in roster.removed(table.fight.order, self.fighter)}
        return table.with_fight(table.fight.keeping(staying))


class MarkAmbush(NamedTuple):
    fighter: str
    ambush: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.with_ambush(self.fighter, ambush=self.ambush))


class RollInitiative(NamedTuple):
    def applied(self, table: Table, source: FaceSource) -> Table:
        return table.with_fight(table.fight.started(source))


class MoveInOrder(NamedTuple):
    fighter: str
    steps: int  # earlier if negative

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.moved(self.fighter, self.steps))


class GiveTurn(NamedTuple):
    fighter: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.turn_given_to(self.fighter))


class NextTurn(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.next_turn())


class EndFight(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.order)
        return table.with_fight(Fight())
