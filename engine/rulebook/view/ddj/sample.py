"""A sample party and adventure. Their numbers are made up: the rules leave them all to the GM."""

from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.ledger import Ledger
from rulebook.systems.ddj.party_commands import AddCharacters
from rulebook.systems.ddj.prepare_commands import PrepareEncounter, PrepareNpc
from rulebook.systems.ddj.prepared import Ambush, Encounter, Npc, Pack
from rulebook.systems.ddj.table import Table
from rulebook.view.adventure import text
from rulebook.view.call import Call
from rulebook.view.ddj import packs
from rulebook.view.party.members import add_samples, is_sample, sample_id

DICE = "d6"

_SWORD = ("sword", DamageKind.MELEE, "d8")
_DAGGER = ("dagger", DamageKind.MELEE, "d6")
_BOW = ("bow", DamageKind.RANGED, "d6")
_FIRE = ("fire", DamageKind.MAGIC, "2d4")
_STAFF = ("staff", DamageKind.MELEE, "d4")

# HP, AP, Strength, Dexterity, Intelligence, Charisma, Luck; the first weapon is in hand.
_PARTY = {
    "mira": ((14, 12, 0, 3, 1, 1, 1), (_BOW, _DAGGER)),
    "boris": ((20, 14, 3, 1, 0, 1, 1), (_SWORD, _BOW)),
    "lada": ((12, 10, -1, 2, 3, 1, 1), (_FIRE, _STAFF)),
    "tim": ((14, 11, 0, 1, 1, 3, 1), (_DAGGER, _BOW)),
}
_FACES = {
    "mira": ("bow", "green"),
    "boris": ("sword", "blue"),
    "lada": ("fire", "violet"),
    "tim": ("masks", "amber"),
}

_KNIFE = ("knife", DamageKind.MELEE, "d6")
_SLING = ("sling", DamageKind.RANGED, "d4")
_BITE = ("bite", DamageKind.MELEE, "d6")
_AXE = ("axe", DamageKind.MELEE, "d10")
_SPEAR = ("spear", DamageKind.RANGED, "d8")
# The same numbers, in the same order. The goblin is the one from the first scene.
_NPCS = {
    "goblin": ((7, 11, 0, 1, -1, -1, 1), (_KNIFE, _SLING)),
    "wolf": ((10, 11, 1, 2, -2, -1, 0), (_BITE,)),
    "chief": ((26, 13, 2, 2, 1, 2, 0), (_AXE, _SPEAR)),
    "keeper": ((8, 10, 0, 0, 1, 0, 0), ()),
}
# Who is in it, who lies in wait, and the XP for each.
_ENCOUNTERS = {
    "tower": ({"goblin": 3}, Ambush.NOBODY, 10),
    "cellar": ({"wolf": 2, "goblin": 1}, Ambush.ENEMIES, 20),
    "bridge": ({"chief": 1, "goblin": 2}, Ambush.PARTY, 40),
}


def enemy(npc_id: str, name: str) -> Npc:
    """Something to start from, until the GM sets its numbers."""
    return Npc(npc_id, name, 7, 7, 11, 0, 1, (Weapon("own", "", DamageKind.MELEE, DICE),))


def load_encounters(call: Call[Table]) -> None:
    """An NPC who is on the list already, the GM's own too, stands in for the sample one."""
    words, npcs = call.words, {}
    text.add(call, words("adventure.sample"))
    for key, (numbers, attacks) in _NPCS.items():
        hp, armour, strength, dexterity, intelligence, charisma, luck = numbers
        name = words(f"prepare.sample_{key}")
        npcs[key] = packs.namesake(name, call.table.bestiary) or Npc(
            sample_id(call),
            name,
            hp,
            hp,
            armour,
            strength,
            dexterity,
            tuple(Weapon(w, words(f"prepare.sample_{w}"), kind, dice) for w, kind, dice in attacks),
            intelligence=intelligence,
            charisma=charisma,
            luck=luck,
            notes=words(f"prepare.sample_{key}_notes"),
        )
        if npcs[key] not in call.table.bestiary:
            call.do(PrepareNpc(npcs[key]))
    for key, (counts, ambush, xp) in _ENCOUNTERS.items():
        encounter = Encounter(
            sample_id(call),
            words(f"prepare.sample_{key}"),
            tuple(Pack(npcs[npc].id, npcs[npc].name, count) for npc, count in counts.items()),
            ambush,
            words(f"prepare.sample_{key}_notes"),
            xp,
            words(f"prepare.sample_{key}_loot"),
        )
        call.do(PrepareEncounter(encounter), what="prepare.sample_loaded")


def load_party(call: Call[Table]) -> None:
    """The adventure comes too, unless it is here already."""
    if not any(is_sample(encounter.id) for encounter in call.table.encounters):
        load_encounters(call)
    add_samples(call, AddCharacters(party(call)))


def party(call: Call[Table]) -> tuple[Character, ...]:
    words = call.words
    return tuple(
        Character(
            sample_id(call),
            words(f"ddj.sample_{name}"),
            hp=hp,
            max_hp=hp,
            armour=armour,
            strength=strength,
            dexterity=dexterity,
            intelligence=intelligence,
            charisma=charisma,
            luck=luck,
            weapons=tuple(
                Weapon(key, words(f"ddj.sample_{key}"), kind, dice, in_hand=index == 0)
                for index, (key, kind, dice) in enumerate(gear)
            ),
            inventory_slots=5,
            weapon_slots=2,
            notes=words("ddj.sample_note"),
            ledger=Ledger(xp=90),
            emblem=_FACES[name][0],
            colour=_FACES[name][1],
        )
        for name, (numbers, gear) in _PARTY.items()
        for hp, armour, strength, dexterity, intelligence, charisma, luck in [numbers]
    )
