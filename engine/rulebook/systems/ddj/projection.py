"""A fight as the players may know it. These types have no place for what the GM keeps back."""

from enum import StrEnum
from typing import NamedTuple

from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.table import Table
from rulebook.systems.tracking import Effect


class Look(StrEnum):
    """No rule names these: they only say roughly what anyone at the scene would see."""

    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly_hurt"
    DOWN = "down"

    @classmethod
    def of(cls, fighter: Fighter) -> "Look":
        if not fighter.hp:
            return cls.DOWN
        if fighter.hp >= fighter.max_hp:
            return cls.UNHURT
        return cls.HURT if 2 * fighter.hp > fighter.max_hp else cls.BADLY_HURT


class SeenHero(NamedTuple):
    name: str
    effects: tuple[Effect, ...]
    hp: int
    max_hp: int
    id: str  # a colour follows from it until one is picked
    emblem: str
    colour: str


class SeenNpc(NamedTuple):
    name: str
    effects: tuple[Effect, ...]
    look: Look
    allied: bool


class Scene(NamedTuple):
    """Until initiative is rolled it holds only the party: the enemies may still be in hiding."""

    round: int
    order: tuple[SeenHero | SeenNpc, ...]
    turn: int | None  # a place in the order


def _seen(fighter: Fighter, side: Side) -> SeenHero | SeenNpc:
    if isinstance(fighter, Character):
        face = fighter.id, fighter.emblem, fighter.colour
        return SeenHero(fighter.name, fighter.effects, fighter.hp, fighter.max_hp, *face)
    shown = tuple([effect for effect in fighter.effects if effect.shown])
    return SeenNpc(fighter.name, shown, Look.of(fighter), side is Side.PARTY)


def scene(table: Table) -> Scene:
    """In a hidden fighter's turn it shows the turn that would come if they weren't there."""
    fight = table.fight
    pairs = zip(table.combatants, fight.order, strict=True)
    seen = {place.id: _seen(fighter, place.side) for fighter, place in pairs if not place.hidden}
    if not fight.round or not seen:
        return Scene(0, tuple([_seen(hero, Side.PARTY) for hero in table.present]), None)
    if fight.current not in seen:
        fight, _ = fight.passed_on(seen)
    return Scene(fight.round, tuple(seen.values()), list(seen).index(fight.current))
