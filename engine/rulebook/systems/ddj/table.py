"""A DDJ table: the party, the fight, what is prepared. The `*_commands` modules change it."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Self, cast

from rulebook.systems import roster
from rulebook.systems.commands import TakesCommands, require
from rulebook.systems.ddj.attack import BY_THE_BOOK, Attack, Exchange, HouseRules
from rulebook.systems.ddj.character import Character, Fighter, Weapon
from rulebook.systems.ddj.fight import Fight, Place, Side
from rulebook.systems.ddj.prepared import (
    BESTIARY,
    ENCOUNTERS,
    GIVEN,
    Encounter,
    Given,
    Npc,
    Tonight,
)
from rulebook.systems.ddj.start import SAMPLE_START, Start
from rulebook.systems.ddj.turn import Part


@dataclass(frozen=True)
class Table(TakesCommands):
    characters: Annotated[tuple[Character, ...], roster.CHARACTERS] = ()
    fight: Fight = Fight()
    house: HouseRules = BY_THE_BOOK
    _: KW_ONLY
    bestiary: Annotated[tuple[Npc, ...], BESTIARY] = ()
    encounters: Annotated[tuple[Encounter, ...], ENCOUNTERS] = ()
    tonight: Tonight = Tonight()
    start: Start = SAMPLE_START
    given: Annotated[tuple[Given, ...], GIVEN] = ()  # the latest last

    def __post_init__(self) -> None:
        roster.require_distinct((*self.fighters, *self.bestiary))
        roster.require_distinct(self.encounters)

    def mended(self) -> Self:
        """Without references to anyone who isn't there."""
        prepared = {npc.id for npc in self.bestiary}
        encounters = tuple([encounter.keeping(prepared) for encounter in self.encounters])
        table = self if encounters == self.encounters else replace(self, encounters=encounters)
        return table._with_fight_mended()

    def _with_fight_mended(self) -> Self:
        fight, known = self.fight, {fighter.id for fighter in self.fighters}
        placed = set(fight.ids)
        unplaced = tuple([Place(npc.id, Side.ENEMY) for npc in fight.npcs if npc.id not in placed])
        if (
            placed <= known
            and not unplaced
            and (fight.current in placed if fight.round else not (fight.current or fight.strike))
            and (fight.strike is None or fight.strike.target in placed)
        ):
            return self
        order = (*fight.order, *unplaced)[: roster.COMBATANTS.limit]
        return self.with_fight(replace(fight, order=order).keeping(known))

    def with_fight(self, fight: Fight) -> Self:
        return replace(self, fight=fight)

    def updated(self, fighter: Fighter) -> Self:
        if isinstance(fighter, Character):
            return replace(self, characters=roster.put(self.characters, fighter))
        npcs = roster.put(self.fight.npcs, cast("Npc", fighter))
        return self.with_fight(replace(self.fight, npcs=npcs))

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        return (*self.characters, *self.fight.npcs)

    def character(self, character_id: str) -> Character:
        return roster.find(self.characters, character_id)

    sheet = character  # as the commands that both games share call it

    def rolled_for(self, loot: str) -> int:
        return next((each.rolled for each in self.given if each.id == loot), 0)

    def given_of(self, loot: str) -> int:
        return next((each.count for each in self.given if each.id == loot), 0)

    def fighter(self, fighter_id: str) -> Fighter:
        return roster.find(self.fighters, fighter_id)

    @property
    def combatants(self) -> list[Fighter]:
        """In turn order."""
        by_id = {fighter.id: fighter for fighter in self.fighters}
        return [by_id[place.id] for place in self.fight.order]

    def is_seen(self, fighter_id: str) -> bool:
        """By the players: any hero, and once initiative is rolled, any fighter who isn't hidden."""
        fight = self.fight
        return any(character.id == fighter_id for character in self.characters) or (
            bool(fight.round) and any(p.id == fighter_id and not p.hidden for p in fight.order)
        )

    @property
    def present(self) -> list[Character]:
        """Those who have come tonight."""
        return [c for c in self.characters if c.id not in self.tonight.away]

    @property
    def bystanders(self) -> list[Character]:
        """Those who have come, but aren't in the fight."""
        fighting = set(self.fight.ids)
        return [character for character in self.present if character.id not in fighting]

    @property
    def encounters_met(self) -> list[Encounter]:
        """The prepared ones that are in the fight."""
        return [each for each in self.encounters if each.id in self.fight.encounters]

    @property
    def enemies_are_down(self) -> bool:
        """Or gone: none stands."""
        enemies = {place.id for place in self.fight.order if place.side is Side.ENEMY}
        return not any(npc.hp for npc in self.fight.npcs if npc.id in enemies)

    @property
    def is_fighting(self) -> bool:
        """A fight that is won, though not yet ended, gives way to the next encounter."""
        fight = self.fight
        awaits_enemies = fight.nobody_has_acted and not (fight.npcs or fight.encounters)
        return bool(fight.round) and (awaits_enemies or not self.enemies_are_down)

    @property
    def actor(self) -> Fighter:
        require(self.fight.round)
        return self.fighter(self.fight.current)

    @property
    def target(self) -> Fighter | None:
        """Of the attack under way, else the one aimed at, else the likeliest foe."""
        fight = self.fight
        if fight.strike and fight.damage_is_open:
            return self.fighter(fight.strike.target)
        own = roster.find(fight.order, self.actor.id)
        standing = {fighter.id for fighter in self.fighters if fighter.hp}
        others = [place for place in fight.order if place is not own]
        foes = [place for place in others if place.side is not own.side]
        likeliest_first = (
            (place for place in others if place.id == fight.aimed_at),
            (place for place in others if place.id == own.target and place.id in standing),
            (place for place in foes if place.id in standing and not place.hidden),
            (place for place in foes if place.id in standing),
            foes,
        )
        return next((self.fighter(p.id) for places in likeliest_first for p in places), None)

    @property
    def weapon(self) -> Weapon:
        """Of the attack under way, else the one picked, else the first that is ready."""
        actor, strike = self.actor, self.fight.strike
        if strike and self.fight.damage_is_open:
            made = strike.exchange.attack
            gone = Weapon(strike.weapon_id, strike.weapon, made.kind, made.dice)
            return actor.weapon(strike.weapon_id) or gone
        ready = actor.usable_weapons
        picked = self.fight.aimed_with or roster.find(self.fight.order, actor.id).weapon
        return next((weapon for weapon in ready if weapon.id == picked), ready[0])

    def attack_on(self, target: Fighter) -> Attack:
        return self.actor.attack_on(target, self.weapon, self.house)

    def expects_attack_on(self, target: Fighter) -> bool:
        """Whether to attack is the likely next thing. An ally counts only once aimed at."""
        fight, actor = self.fight, self.actor
        own, theirs = (roster.find(fight.order, fighter.id) for fighter in (actor, target))
        meant = theirs.side is not own.side or target.id in (fight.aimed_at, own.target)
        return meant and fight.turn.allows(Part.ACTION) and actor.hp > 0 and target.hp > 0

    @property
    def exchange(self) -> Exchange | None:
        """This turn's attack. Its steps not yet rolled follow the sheets and the house rules."""
        strike = self.fight.strike
        if strike is None:
            return None
        if not strike.exchange.damage_is_open:
            return strike.exchange
        return strike.exchange.following(self.attack_on(self.fighter(strike.target)))
