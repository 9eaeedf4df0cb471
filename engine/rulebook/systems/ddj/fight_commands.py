"""Commands for a fight as a whole: who is in it, initiative, the order, and its end."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.fight import Fight, Place, Side, Spoils
from rulebook.systems.ddj.health_commands import AddEffect
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp


class BringParty(NamedTuple):
    ambush: bool = False

    def applied(self, table: Table, source: FaceSource) -> Table:
        places = [Place(character.id, Side.PARTY, self.ambush) for character in table.bystanders]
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
        if self.fighter == table.fight.current and staying:
            table = _turn_passed(table, staying)
        return table.with_fight(table.fight.keeping(staying))


class MarkAmbush(NamedTuple):
    fighter: str
    ambush: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.with_ambush(self.fighter, ambush=self.ambush))


class SetHidden(NamedTuple):
    """From the players."""

    fighter: str
    hidden: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.with_hidden(self.fighter, hidden=self.hidden))


class RollInitiative(NamedTuple):
    def applied(self, table: Table, source: FaceSource) -> Table:
        return table.with_fight(table.fight.started(source))


class SetInitiative(NamedTuple):
    faces: Mapping[str, int]  # by fighter

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.with_initiative(self.faces))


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
        return _turn_passed(table, set(table.fight.ids))


def _turn_passed(table: Table, staying: set[str]) -> Table:
    """Downed enemies are passed over. A countdown loses one as its owner's turn ends or passes."""
    fight = table.fight
    after, ended = fight.passed_on(staying)
    table = table.with_fight(after)
    for owner in [f for f in table.fighters if f.effects and f.id in ended]:
        fresh = fight.fresh_effects if owner.id == fight.current else ()
        left = [(e,) if e.id in fresh else tracking.counted_down([e]) for e in owner.effects]
        table = table.updated(replace(owner, effects=tuple(chain(*left))))
    return table


class LetDownedAct(NamedTuple):
    on: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.order)
        return table.with_fight(replace(table.fight, downed_act=self.on))


class Affect(NamedTuple):
    """An effect that begins in its owner's own turn doesn't count that turn."""

    fighters: tuple[str, ...]
    effect: tracking.Effect

    def applied(self, table: Table, source: FaceSource) -> Table:
        table = AddEffect(*self).applied(table, source)
        fight = table.fight
        if fight.current not in self.fighters:
            return table
        begun = {*fight.fresh_effects, self.effect.id}
        fresh = tuple([effect.id for effect in table.actor.effects if effect.id in begun])
        return table.with_fight(replace(fight, fresh_effects=fresh))


class EndFight(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.order)
        met, fought = table.encounters_met, set(table.fight.ids)
        spoils = Spoils(
            min(sum(encounter.xp for encounter in met), XP.high),
            "\n".join(filter(None, [encounter.loot.strip() for encounter in met])),
            tuple([character.id for character in table.characters if character.id in fought]),
        )
        return _offering(table, spoils)


class HandOutXp(NamedTuple):
    xp: int  # for each: the GM may give more or less than was prepared

    def applied(self, table: Table, source: FaceSource) -> Table:
        spoils = table.fight.spoils
        if spoils is None or not spoils.xp:
            raise RulesError("wrong_moment")
        heroes = tuple([c.id for c in table.characters if c.id in spoils.heroes])
        return _offering(AwardXp(heroes, self.xp).applied(table, source), replace(spoils, xp=0))


class CloseSpoils(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.spoils)
        return _offering(table, None)


def _offering(table: Table, spoils: Spoils | None) -> Table:
    """Once this fight's are settled, those of an earlier one come up."""
    offers = table.fight.unclaimed
    if spoils and (spoils.loot or (spoils.xp and spoils.heroes)):
        offers = (spoils, *offers)
    return table.with_fight(Fight(spoils=next(iter(offers), None), unclaimed=offers[1:]))
