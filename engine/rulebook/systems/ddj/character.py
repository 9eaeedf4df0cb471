"""Character sheets, and the smaller sheets of enemies."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from rulebook.bounds import AtMost, Range
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Armour, Attack, DamageKind, HouseRules, WeaponDice
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.ledger import Ledger
from rulebook.systems.roster import Id, Modifier, Name
from rulebook.systems.tracking import Effects

HP = Range(0, 9_999)
SLOTS = Range(0, 999)
NOTES = AtMost(5_000)
WEAPONS = AtMost(20, "attacks")


@dataclass(frozen=True)
class Weapon:
    """A weapon, spell or artifact."""

    id: Id
    name: Name
    kind: DamageKind
    dice: WeaponDice
    in_hand: bool = True

    def __post_init__(self) -> None:
        self.kind.dice(self.dice)


BARE_HANDS = Weapon("hands", "", DamageKind.IMPROVISED, "")


@dataclass(frozen=True)
class Fighter:
    id: Id
    name: Name
    hp: Annotated[int, HP] = 10
    max_hp: Annotated[int, HP] = 10
    armour: Armour = 10
    strength: Modifier = 0
    dexterity: Modifier = 0
    weapons: Annotated[tuple[Weapon, ...], WEAPONS] = ()
    effects: Effects = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        roster.require_distinct((*self.weapons, BARE_HANDS))
        roster.require_distinct(self.effects)

    @property
    def usable_weapons(self) -> tuple[Weapon, ...]:
        """Only what is held counts; bare hands are always there."""
        return (*(weapon for weapon in self.weapons if weapon.in_hand), BARE_HANDS)

    def weapon(self, weapon_id: str) -> Weapon | None:
        """Held or put away."""
        return next((w for w in (*self.weapons, BARE_HANDS) if w.id == weapon_id), None)

    def attack_on(self, target: "Fighter", weapon: Weapon, house: HouseRules) -> Attack:
        return Attack(
            self.dexterity,
            target.armour,
            weapon.kind,
            weapon.dice,
            self.strength,
            target.dexterity,
            house,
        )

    def wounded(self, damage: int) -> Self:
        """Ruling: damage stops at 0, so it never heals."""
        return replace(self, hp=max(0, self.hp - max(0, damage)))

    def healed(self, amount: int) -> Self:
        """Ruling: healing stops at the maximum. HP that was typed above it stays."""
        return replace(self, hp=max(self.hp, min(self.hp + amount, self.max_hp)))

    def holding(self, weapon_id: str) -> Self:
        """Draw a weapon and put the others away. Spells need no hand, so they stay ready."""
        drawn = roster.find(self.weapons, weapon_id)
        weapons = tuple(
            replace(w, in_hand=w is drawn or (w.in_hand and w.kind is DamageKind.MAGIC))
            for w in self.weapons
        )
        return replace(self, weapons=weapons)


@dataclass(frozen=True)
class Character(Fighter):
    intelligence: Modifier = 0
    charisma: Modifier = 0
    luck: Modifier = 0
    inventory_slots: Annotated[int, SLOTS] = 0
    weapon_slots: Annotated[int, SLOTS] = 0
    notes: Annotated[str, NOTES] = ""
    ledger: Ledger = Ledger()

    def modifier(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value
