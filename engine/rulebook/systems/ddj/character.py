"""Character sheets, and the smaller sheets of enemies."""

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Annotated, Self

from rulebook.bounds import NOTES, AtMost, Range
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Armour, Attack, DamageKind, HouseRules, WeaponDice
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import (
    ENTRIES,
    HANDED,
    About,
    Does,
    Entries,
    Entry,
    FromLevel,
    Handed,
    Kind,
)
from rulebook.systems.ddj.ledger import Ledger, Points
from rulebook.systems.roster import Id, Modifier, Name
from rulebook.systems.tracking import Counters, Effects

HP = Range(0, 9_999)
SLOTS = Range(0, 999)
RECEPTIVITY = Range(0, 999)
STEPS = 4  # of making a character
WEAPONS = AtMost(20, "attacks")


@dataclass(frozen=True)
class Weapon:
    """A weapon, spell or artifact."""

    id: Id
    name: Name
    kind: DamageKind
    dice: WeaponDice
    in_hand: bool = True
    _: KW_ONLY
    about: About = ""
    from_level: FromLevel = 0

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

    def with_max_hp(self, max_hp: int) -> Self:
        """The unhurt stay unhurt, and the hurt are not healed. HP typed above the maximum stays."""
        if self.hp > self.max_hp:
            return replace(self, max_hp=max_hp)
        hp = max_hp if self.hp == self.max_hp else min(self.hp, max_hp)
        return replace(self, hp=hp, max_hp=max_hp)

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
    _: KW_ONLY
    story: Annotated[str, NOTES] = ""
    magic_receptivity: Annotated[int, RECEPTIVITY] = 0
    abilities: Entries = ()  # skills and subclasses too
    gear: Entries = ()
    counters: Counters = ()
    bare_armour: Armour | None = None  # the AP from before worn armour gave its own
    points_left_over: Points = 0  # from making the character
    points_spent: Points = 0
    making: Annotated[int, Range(0, STEPS)] = 0  # the step reached, or 0 once made
    emblem: Id = ""
    colour: Id = ""
    handed: Annotated[tuple[Handed, ...], HANDED] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        roster.require_distinct(self.entries)
        roster.require_distinct(self.counters)
        roster.require_distinct(self.handed)

    def modifier(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value

    @property
    def points(self) -> int:
        """The pool of modifier points. Below 0, that many are owed."""
        return self.ledger.points + self.points_left_over - self.points_spent

    @property
    def points_spread(self) -> int:
        """On the modifiers, not counting those from levels."""
        return sum(map(self.modifier, Stat)) - self.points_spent

    @property
    def usable_weapons(self) -> tuple[Weapon, ...]:
        return tuple([w for w in super().usable_weapons if not self.is_suspended(w)])

    def is_suspended(self, reward: Entry | Weapon) -> bool:
        return bool(reward.from_level) and self.ledger.is_suspended(reward.from_level)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.abilities, *self.gear)

    def entries_of(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]

    @property
    def blanks(self) -> list[Entry]:
        """Rewards that the player has yet to describe."""
        return [e for e in self.entries if e.from_level and e.is_blank and not self.is_suspended(e)]

    @property
    def awaiting_gm(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.awaits_gm and not self.is_suspended(entry)]

    @property
    def rollable(self) -> list[Entry]:
        """Those that only roll a formula. A weapon's is rolled only once it is an attack."""
        carrying = (entry for entry in self.entries if entry.formula)
        plain = (e for e in carrying if e.left and not e.runs_out and e.does is Does.NOTHING)
        return [e for e in plain if e.kind is not Kind.WEAPON and not self.is_suspended(e)]

    @property
    def usable(self) -> list[Entry]:
        """Those that do more than roll: they are spent, or heal, or harm."""
        in_use = (
            e for e in self.entries if e.runs_out or (e.formula and e.does is not Does.NOTHING)
        )
        return [e for e in in_use if e.kind is not Kind.WEAPON and not self.is_suspended(e)]

    def helping(self, check: str) -> list[Entry]:
        """What always adds to this check. What runs out adds only when it is used."""
        adding = (e for e in self.entries if e.check == check and e.bonus and not e.runs_out)
        at_hand = (e for e in adding if e.left and (e.worn or e.kind is not Kind.ARMOUR))
        return [e for e in at_hand if not (e.awaits_gm or self.is_suspended(e))]

    def skill_level(self, skill: Entry) -> int:
        raised = sum(e.raises == skill.id and not self.is_suspended(e) for e in self.abilities)
        return (1 if skill.rating is None else skill.rating) + raised

    @property
    def inventory_used(self) -> int:
        """Ruling: slots are only counted. An item takes one unless the GM says otherwise."""
        items = (item for item in self.entries_of(Kind.ITEM) if not self.is_suspended(item))
        return sum(1 if item.rating is None else item.rating for item in items if item.left)

    @property
    def weapon_slots_used(self) -> int:
        carried = [weapon for weapon in self.weapons if weapon.kind is not DamageKind.MAGIC]
        described = self.entries_of(Kind.WEAPON)
        return sum(not self.is_suspended(each) for some in (carried, described) for each in some)

    def with_new(self, entry: Entry, limit: AtMost = ENTRIES) -> Self:
        if entry.kind.is_gear:
            return replace(self, gear=roster.added(self.gear, [entry], limit))
        return replace(self, abilities=roster.added(self.abilities, [entry], limit))

    def with_changed(self, entry: Entry) -> Self:
        abilities, gear = roster.put(self.abilities, entry), roster.put(self.gear, entry)
        return replace(self, abilities=abilities, gear=gear)

    def without(self, entry_id: str) -> Self:
        """The levels that a skill was raised by are free again."""
        gone = roster.find(self.entries, entry_id).id
        abilities = tuple(
            replace(entry, raises="") if entry.raises == gone else entry
            for entry in roster.without(self.abilities, gone)
        )
        after = replace(self, abilities=abilities, gear=roster.without(self.gear, gone))
        return after._bare() if roster.find(self.entries, gone).worn else after

    def _bare(self) -> Self:
        armour = self.armour if self.bare_armour is None else self.bare_armour
        return replace(self, armour=armour, bare_armour=None)

    def wearing(self, armour_id: str) -> Self:
        """Only worn armour counts. AP changes if the GM has given this armour its own."""
        worn = roster.find(self.entries_of(Kind.ARMOUR), armour_id)
        gear = tuple(replace(entry, worn=entry is worn) for entry in self.gear)
        bare = replace(self._bare(), gear=gear)
        return (
            bare
            if worn.rating is None
            else replace(bare, armour=worn.rating, bare_armour=bare.armour)
        )
