"""Commands for a fight as a whole: who is in it, initiative, the order, and its end."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.fight import DUE, Due, Fight, Place, Side, Sight, Spoils
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.naming import numbered_as_met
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
    hidden: bool = False

    def applied(self, table: Table, source: FaceSource) -> Table:
        sight = Sight.UNMET if self.hidden else Sight.SHOWN
        places = [Place(npc.id, self.side, self.ambush, sight=sight) for npc in self.npcs]
        fight = table.fight.joined_by(places, source)
        return numbered_as_met(table, replace(fight, npcs=(*fight.npcs, *self.npcs)))


class Leave(NamedTuple):
    fighter: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        staying = {place.id for place in roster.removed(table.fight.order, self.fighter)}
        if not staying:
            return EndFight().applied(table, source)
        if self.fighter == table.fight.current:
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
        return numbered_as_met(table, table.fight.with_hidden(self.fighter, hidden=self.hidden))


class RollInitiative(NamedTuple):
    def applied(self, table: Table, source: FaceSource) -> Table:
        return numbered_as_met(table, table.fight.started(source))


class SetInitiative(NamedTuple):
    """It starts a fight that has yet to start, and the others' initiative is rolled."""

    faces: Mapping[str, int]  # by fighter

    def applied(self, table: Table, source: FaceSource) -> Table:
        table = table.with_fight(table.fight.with_initiative(self.faces))
        return table if table.fight.round else RollInitiative().applied(table, source)


class MoveInOrder(NamedTuple):
    fighter: str
    steps: int  # earlier if negative

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_fight(table.fight.moved(self.fighter, self.steps))


class GiveTurn(NamedTuple):
    fighter: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        fight = table.fight.turn_given_to(self.fighter)
        is_put_off = table.fight.current in fight.waiting
        return _turns_ended(table, [] if is_put_off else [table.fight.current], fight)


class NextTurn(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        return _turn_passed(table, set(table.fight.ids))


def _turn_passed(table: Table, staying: set[str]) -> Table:
    fight, gone_by = table.fight.passed_on(staying)
    return _turns_ended(table, gone_by, fight)


def _turns_ended(table: Table, owners: Iterable[str], after: Fight) -> Table:
    """However a turn ends, its owner's countdowns lose one, but for those that began in it."""
    fresh, table = table.fight.fresh_effects, table.with_fight(after)
    due: list[Due] = []
    for who in owners:
        if (owner := table.fighter(who)).effects:
            counting = (e for e in owner.effects if e.each_turn and e.id not in fresh)
            due += [Due(who, e) for e in counting if owner.hp or who not in after.passed_over]
            left = [(e,) if e.id in fresh else tracking.counted_down([e]) for e in owner.effects]
            table = table.updated(replace(owner, effects=tuple(chain(*left))))
        fresh = ()  # the same effect may be on others, for whom it is not new
    return table.with_fight(replace(table.fight, due=tuple(due[: DUE.limit])))


class TakeDue(NamedTuple):
    target: str
    effect: str
    amount: int

    def on_fighter(self, table: Table) -> Heal | Wound:
        heals = table.fight.due_from(self.target, self.effect).effect.heals
        return (Heal if heals else Wound)((self.target,), self.amount)

    def applied(self, table: Table, source: FaceSource) -> Table:
        taken = table.fight.due_from(self.target, self.effect)
        table = self.on_fighter(table).applied(table, source)
        due = tuple([each for each in table.fight.due if each != taken])
        return table.with_fight(replace(table.fight, due=due))


class LetDownedAct(NamedTuple):
    on: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.order)
        return table.with_fight(replace(table.fight, downed_act=self.on))


class EndFight(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.order)
        if table.fight.round:
            table = _turns_ended(table, [table.fight.current], table.fight)
        fought, prepared = set(table.fight.ids), {each.id: each for each in table.encounters}
        met = [prepared[each] for each in table.fight.encounters if each in prepared]
        spoils = Spoils(
            min(sum(encounter.xp for encounter in met), XP.high),
            "\n".join(filter(None, [encounter.loot.strip() for encounter in met])),
            tuple([character.id for character in table.characters if character.id in fought]),
            fight=table.fight.id,
        )
        return table.with_fight(table.fight.over(spoils))


class HandOutXp(NamedTuple):
    heroes: tuple[str, ...]
    xp: int  # for each: the GM may give more or less than was prepared

    def applied(self, table: Table, source: FaceSource) -> Table:
        spoils = table.fight.spoils
        if spoils is None or not spoils.xp:
            raise RulesError("wrong_moment")
        if not self.heroes:
            raise RulesError("nobody_ticked")
        table = AwardXp(self.heroes, self.xp).applied(table, source)
        return table.with_fight(table.fight.over(replace(spoils, xp=0)))


class CloseSpoils(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.fight.spoils)
        return table.with_fight(table.fight.over(None))
