"""Commands for what the GM says has befallen one or several fighters: harm, healing, effects."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.table import Table
from rulebook.systems.tracking import Effect


def _each(table: Table, fighters: Iterable[str], change: Callable[[Fighter], Fighter]) -> Table:
    for fighter_id in dict.fromkeys(fighters):
        table = table.updated(change(table.fighter(fighter_id)))
    return table


class Wound(NamedTuple):
    fighters: tuple[str, ...]
    amount: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        return _each(table, self.fighters, lambda fighter: fighter.wounded(self.amount))


class Heal(NamedTuple):
    fighters: tuple[str, ...]
    amount: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        return _each(table, self.fighters, lambda fighter: fighter.healed(self.amount))


class AddEffect(NamedTuple):
    """An effect that begins in its owner's own turn doesn't count that turn."""

    fighters: tuple[str, ...]
    effect: Effect

    def applied(self, table: Table, _: FaceSource) -> Table:
        def affected(fighter: Fighter) -> Fighter:
            return replace(fighter, effects=tracking.with_effect(fighter.effects, self.effect))

        table = _each(table, self.fighters, affected)
        fight = table.fight
        if fight.current not in self.fighters:
            return table
        begun = {*fight.fresh_effects, self.effect.id}
        fresh = tuple([effect.id for effect in table.actor.effects if effect.id in begun])
        return table.with_fight(replace(fight, fresh_effects=fresh))


class CountDownEffect(NamedTuple):
    fighter: str
    effect: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.fighter(self.fighter)
        effects = tracking.one_counted_down(owner.effects, self.effect)
        return table.updated(replace(owner, effects=effects))


class ShowEffect(NamedTuple):
    """To the players, who see an NPC's effect only then."""

    fighter: str
    effect: str
    shown: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = roster.find(table.fight.npcs, self.fighter)
        effect = replace(roster.find(owner.effects, self.effect), shown=self.shown)
        return table.updated(replace(owner, effects=roster.put(owner.effects, effect)))


class DropEffect(NamedTuple):
    fighter: str
    effect: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.fighter(self.fighter)
        return table.updated(replace(owner, effects=roster.removed(owner.effects, self.effect)))
