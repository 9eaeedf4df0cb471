"""Attacks where one side or both have no sheet. `Fighter.attack_on` still makes each of them."""

from rulebook.systems.ddj.attack import Attack, DamageKind, HouseRules
from rulebook.systems.ddj.character import BARE_HANDS, Fighter, Weapon

_ANYONE = Fighter("anyone", "")


def fighter(*, armour: int = 0, strength: int = 0, dexterity: int = 0) -> Fighter:
    return Fighter(_ANYONE.id, "", armour=armour, strength=strength, dexterity=dexterity)


def weapon(kind: DamageKind, dice: str) -> Weapon:
    return Weapon("any", "", kind, dice)


def attack_by(attacker: Fighter, used: Weapon, house: HouseRules, armour: int | None) -> Attack:
    """On someone of whom the player knows the AP at most."""
    return attacker.attack_on(_ANYONE if armour is None else fighter(armour=armour), used, house)


def dodge_modifier(target: Fighter, house: HouseRules) -> int:
    return _ANYONE.attack_on(target, BARE_HANDS, house).target_dexterity
