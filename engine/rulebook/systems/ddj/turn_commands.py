"""Commands within one turn: aiming, the attack and its steps, the turn's parts, a swap."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.fight import Strike
from rulebook.systems.ddj.fight_commands import SetHidden
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part


class Aim(NamedTuple):
    """The target holds for a turn, the weapon for the fight. An open attack keeps its own."""

    actor: str
    target: str
    weapon: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        fight, actor = table.fight, table.actor
        require(self.actor == actor.id != self.target and not fight.damage_is_open)
        roster.find(fight.order, self.target)
        roster.find(actor.usable_weapons, self.weapon)
        if self.weapon != table.weapon.id:
            fight = fight.armed_with(self.weapon)
        return table.with_fight(replace(fight, aimed_at=self.target))


class RollToHit(NamedTuple):
    """Open even with the action spent, since the GM may allow it. It gives a hidden one away."""

    actor: str
    target: str
    weapon: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        table = Aim(*self).applied(table, source)
        if table.is_seen(self.target) and not table.is_seen(self.actor):
            table = SetHidden(self.actor, hidden=False).applied(table, source)
        fight, weapon = table.fight, table.weapon
        exchange = table.attack_on(table.fighter(self.target)).roll(source)
        place = replace(roster.find(fight.order, self.actor), target=self.target)
        fight = replace(
            fight,
            order=roster.put(fight.order, place),
            turn=fight.turn.spending(Part.ACTION),
            aimed_at="",  # the place remembers the target, for as long as it stands
            strike=Strike(self.target, weapon.id, weapon.name, exchange),
        )
        return table.with_fight(fight)


class TakeStep(NamedTuple):
    """The attack's next step. Its damage comes off the target's HP."""

    step: Step

    def applied(self, table: Table, source: FaceSource) -> Table:
        strike, exchange = table.fight.strike, table.exchange
        if strike is None or exchange is None:
            raise RulesError("wrong_moment")
        exchange = exchange.take(self.step, source, table.house)
        table = table.with_fight(replace(table.fight, strike=replace(strike, exchange=exchange)))
        damage = exchange.damage
        return table.updated(table.fighter(strike.target).wounded(damage)) if damage else table


class MarkPart(NamedTuple):
    part: Part
    spent: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        fight = table.fight
        require(fight.round)
        turn = fight.turn.spending(self.part) if self.spent else fight.turn.without(self.part)
        return table.with_fight(replace(fight, turn=turn))


class SwapGear(NamedTuple):
    """With no weapon named, it is armour or other gear that changes."""

    weapon: str = ""

    def applied(self, table: Table, _: FaceSource) -> Table:
        actor = table.actor
        fight = replace(table.fight, turn=table.fight.turn.swapping_gear())
        if not self.weapon:
            return table.with_fight(fight)
        return table.with_fight(fight.armed_with(self.weapon)).updated(actor.holding(self.weapon))
