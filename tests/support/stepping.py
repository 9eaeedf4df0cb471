"""Whole fights, played command by command at the real table, on a forecast's assumptions."""

from rulebook.systems.ddj.attack import BY_THE_BOOK, DamageKind, Step
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.fight_commands import (
    BringNpcs,
    BringParty,
    MarkAmbush,
    NextTurn,
    RollInitiative,
)
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn_commands import RollToHit, TakeStep


def fighters(kind, name, profiles):
    return [
        kind(
            f"{name}{number}",
            f"{name} {number}",
            hp=p.hp,
            max_hp=p.hp,
            armour=p.armour,
            strength=p.strength,
            dexterity=p.dexterity,
            weapons=(Weapon("w", "", DamageKind(p.kind), p.dice),),
        )
        for number, p in enumerate(profiles, 1)
    ]


def stepped(party, enemies, chance, *, dodging=False, focused=False, house=BY_THE_BOOK, ambush=""):
    """Whether the party won, the last round, and each hero's HP."""

    def face(sides):
        return chance.randint(1, sides)

    heroes, foes = fighters(Character, "Hero", party), fighters(Npc, "Foe", enemies)
    chance.shuffle(heroes)  # the table leaves tied initiatives in the order of joining
    chance.shuffle(foes)
    joining = [BringParty(), BringNpcs(tuple(foes), ambush=ambush == "enemies")]
    chance.shuffle(joining)
    table = Table(tuple(heroes), house=house)
    marks = [MarkAmbush(hero.id, True) for hero in heroes if ambush == "party"]
    for command in (*joining, *marks, RollInitiative()):
        table = table.apply(command, face)
    while True:
        actor = table.actor
        is_hero = isinstance(actor, Character)
        standing = [f for f in (table.fight.npcs if is_hero else table.characters) if f.hp]
        if actor.hp:
            target = min(standing, key=lambda f: f.hp) if focused else chance.choice(standing)
            table = table.apply(RollToHit(actor.id, target.id, "w"), face)
            if dodging and table.exchange.is_open(Step.DODGE):
                table = table.apply(TakeStep(Step.DODGE), face)
            if table.fight.damage_is_open:
                table = table.apply(TakeStep(Step.DAMAGE), face)
            if len(standing) == 1 and not table.fighter(target.id).hp:
                by_id = sorted(table.characters, key=lambda hero: hero.id)
                return is_hero, table.fight.round, [hero.hp for hero in by_id]
        table = table.apply(NextTurn())
