"""A sample party. Its numbers are made up: the rules leave them all to the GM."""

from collections.abc import Callable

from rulebook.strings import Words
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.ledger import Ledger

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


def party(words: Words, new_id: Callable[[], str]) -> tuple[Character, ...]:
    return tuple(
        Character(
            new_id(),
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
        )
        for name, (numbers, gear) in _PARTY.items()
        for hp, armour, strength, dexterity, intelligence, charisma, luck in [numbers]
    )
