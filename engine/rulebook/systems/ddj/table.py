"""A DDJ table: the party, its enemies and the fight between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Exchange, HouseRules
from rulebook.systems.ddj.character import Character, Fighter, Weapon
from rulebook.systems.ddj.fight import Fight, Place, Strike
from rulebook.systems.ddj.turn import Part


@dataclass(frozen=True)
class Table:
    characters: Annotated[tuple[Character, ...], roster.CHARACTERS] = ()
    enemies: Annotated[tuple[Fighter, ...], roster.COMBATANTS] = ()
    fight: Fight = Fight()

    def __post_init__(self) -> None:
        roster.require_distinct(self.fighters)
        roster.require_known(self.fight.ids, self.fighters)
        roster.require_known((enemy.id for enemy in self.enemies), self.fight.order)

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return (*self.characters, *self.enemies)

    @property
    def combatants(self) -> list[Fighter]:
        """In turn order."""
        by_id = {fighter.id: fighter for fighter in self.fighters}
        return [by_id[place.id] for place in self.fight.order]

    @property
    def actor(self) -> Fighter:
        return roster.find(self.fighters, self.fight.current)

    @property
    def standing_targets(self) -> list[Fighter]:
        """Whom the actor may mean to attack, the last target first. An ally only if aimed at."""
        actor = self.actor
        aimed_at = roster.find(self.fight.order, actor.id).target
        meant = [f for f in self.combatants if type(f) is not type(actor) or f.id == aimed_at]
        return sorted((f for f in meant if f.hp), key=lambda fighter: fighter.id != aimed_at)

    @property
    def target(self) -> Fighter | None:
        actor = self.actor
        others = [fighter for fighter in self.combatants if fighter is not actor]
        foes_first = sorted(others, key=lambda fighter: type(fighter) is type(actor))
        return next(iter(self.standing_targets + foes_first), None)

    def updated(self, fighter: Fighter) -> "Table":
        if isinstance(fighter, Character):
            return replace(self, characters=roster.put(self.characters, fighter))
        return replace(self, enemies=roster.put(self.enemies, fighter))

    def without_character(self, character_id: str) -> "Table":
        characters = roster.without(self.characters, character_id)
        return Table(characters, self.enemies, self.fight.without(character_id))

    def xp_awarded(self, character_ids: list[str], change: int) -> "Table":
        characters = tuple(
            replace(c, ledger=c.ledger.awarded(change)) if c.id in character_ids else c
            for c in self.characters
        )
        return replace(self, characters=characters)

    def party_joined(self, source: FaceSource) -> "Table":
        present = set(self.fight.ids)
        places = [Place(c.id) for c in self.characters if c.id not in present]
        return replace(self, fight=self.fight.joined_by(places, source))

    def enemies_joined(
        self, enemies: list[Fighter], source: FaceSource, *, ambush: bool = False
    ) -> "Table":
        fight = self.fight.joined_by([Place(enemy.id, ambush) for enemy in enemies], source)
        return Table(self.characters, (*self.enemies, *enemies), fight)

    def without_combatant(self, fighter_id: str) -> "Table":
        enemies = roster.without(self.enemies, fighter_id)
        return Table(self.characters, enemies, self.fight.without(fighter_id))

    def fight_ended(self) -> "Table":
        return Table(self.characters)

    def gear_swapped(self, weapon_id: str | None) -> "Table":
        """With no weapon named, it is armour or other gear that changes."""
        table = self.updated(self.actor.holding(weapon_id)) if weapon_id else self
        return replace(table, fight=replace(self.fight, turn=self.fight.turn.swapping_gear()))

    def attacked(
        self, target: Fighter, weapon: Weapon, house: HouseRules, source: FaceSource
    ) -> "Table":
        exchange = self.actor.attack_on(target, weapon, house).roll(source)
        fight = replace(
            self.fight.aiming_at(target.id),
            turn=self.fight.turn.spending(Part.ACTION),
            strike=Strike(target.id, weapon.name, exchange),
        )
        return replace(self, fight=fight)

    @property
    def strike(self) -> Strike:
        if self.fight.strike is None:
            raise RulesError("wrong_moment")
        return self.fight.strike

    def strike_continued(self, exchange: Exchange) -> "Table":
        """Take the attack's next step. Its damage comes off the target's HP."""
        target = roster.find(self.fighters, self.strike.target).wounded(exchange.damage)
        fight = replace(self.fight, strike=replace(self.strike, exchange=exchange))
        return replace(self.updated(target), fight=fight)

    @property
    def is_in_play(self) -> bool:
        return bool(self.fight.order)

    def with_play_of(self, other: "Table", new_ids: Mapping[str, str]) -> "Table":
        """Take over another table's fight; its characters go by `new_ids` here."""

        def here(fighter_id: str) -> str:
            return new_ids.get(fighter_id, fighter_id)

        fight = other.fight
        fight = replace(
            fight,
            order=tuple(replace(p, id=here(p.id), target=here(p.target)) for p in fight.order),
            current=here(fight.current),
            strike=fight.strike and replace(fight.strike, target=here(fight.strike.target)),
        )
        return Table(self.characters, other.enemies, fight)
