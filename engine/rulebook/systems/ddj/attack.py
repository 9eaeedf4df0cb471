"""An attack: the roll to hit, then the dodge, then damage."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from rulebook.bounds import AtMost, Range
from rulebook.dice import (
    FaceSource,
    Roll,
    ScriptedFaces,
    parse,
    parse_amount,
    plus,
    random_face,
    replay,
    roll_formula,
)
from rulebook.dice.limits import MAX_DICE, MAX_TARGET
from rulebook.systems.commands import require
from rulebook.systems.ddj.checks import (
    MAIN_SIDES,
    may_reroll,
    require_rerollable,
    roll_check,
    succeeds,
)
from rulebook.systems.roster import Modifier

IMPROVISED_SIDES = 4
ARMOUR = Range(0, 999)
WEAPON_DICE = AtMost(60)

Armour = Annotated[int, ARMOUR]
WeaponDice = Annotated[str, WEAPON_DICE]
Face = Annotated[int, Range(1, MAIN_SIDES)]
Called = Annotated[int, Range(-MAX_TARGET, MAX_TARGET)]


class DamageKind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"
    IMPROVISED = "improvised"

    @property
    def adds_strength(self) -> bool:
        return self in (DamageKind.MELEE, DamageKind.IMPROVISED)

    def dice(self, weapon_dice: str) -> str:
        return (
            f"d{IMPROVISED_SIDES}"
            if self is DamageKind.IMPROVISED
            else parse_amount(weapon_dice).text
        )


class Stage(StrEnum):
    MISSED = "missed"
    HIT = "hit"  # the dodge is on offer
    DODGED = "dodged"
    NOT_DODGED = "not_dodged"
    DAMAGED = "damaged"


class Step(StrEnum):
    """What may follow the roll to hit."""

    DAMAGE = "damage"
    DODGE = "dodge"
    REROLL = "reroll"


@dataclass(frozen=True)
class HouseRules:
    ties_hit: bool = False
    cap_improvised: bool = False


BY_THE_BOOK = HouseRules()


def hits(attack_total: int, armour: int, house: HouseRules = BY_THE_BOOK) -> bool:
    """An attack must exceed AP, whereas a check need only meet its difficulty."""
    return attack_total > armour or (house.ties_hit and attack_total == armour)


def dodges(dodge_total: int, attack_total: int) -> bool:
    """Ruling: a dodge is a check, so equalling the attack is enough."""
    return succeeds(dodge_total, attack_total)


@dataclass(frozen=True)
class Attack:
    """Everything that is known before the dice are thrown."""

    dexterity: Modifier
    armour: Armour
    kind: DamageKind
    dice: WeaponDice = ""
    strength: Modifier = 0
    target_dexterity: Modifier = 0
    house: HouseRules = BY_THE_BOOK

    def __post_init__(self) -> None:
        parse(self.damage_formula)

    @property
    def damage_formula(self) -> str:
        dice = self.kind.dice(self.dice)
        return plus(dice, self.strength) if self.kind.adds_strength else dice

    @property
    def is_capped(self) -> bool:
        return self.kind is DamageKind.IMPROVISED and self.house.cap_improvised

    @property
    def cap(self) -> int | None:
        return IMPROVISED_SIDES if self.is_capped else None

    def damage_from(self, total: int) -> int:
        """Ruling: damage stops at 0, so it never heals."""
        return max(0, total if self.cap is None else min(total, self.cap))

    def roll(self, source: FaceSource = random_face) -> "Exchange":
        return Exchange(self, source(MAIN_SIDES))


@dataclass(frozen=True)
class Exchange:
    """An attack under way. It holds only faces; every verdict follows from them."""

    attack: Attack
    hit_face: Face
    dodge_face: Face | None = None
    damage_faces: Annotated[tuple[int, ...], AtMost(MAX_DICE, "dice")] | None = None
    # A total that was called out, in place of the damage's faces.
    damage_called: Called | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if self.damage_faces is not None:
            replay(self.attack.damage_formula, self.damage_faces, self.damage_called)

    @property
    def hit_roll(self) -> Roll:
        return roll_check(self.attack.dexterity, source=ScriptedFaces([self.hit_face]))

    @property
    def dodge_roll(self) -> Roll | None:
        if self.dodge_face is None:
            return None
        return roll_check(self.attack.target_dexterity, source=ScriptedFaces([self.dodge_face]))

    @property
    def damage_roll(self) -> Roll | None:
        if self.damage_faces is None:
            return None
        return replay(self.attack.damage_formula, self.damage_faces, self.damage_called)

    @property
    def damage(self) -> int:
        rolled = self.damage_roll
        return self.attack.damage_from(rolled.total) if rolled else 0

    @property
    def stage(self) -> Stage:
        total = self.hit_face + self.attack.dexterity
        if not hits(total, self.attack.armour, self.attack.house):
            return Stage.MISSED
        if self.damage_faces is not None:
            return Stage.DAMAGED
        if self.dodge_face is None:
            return Stage.HIT
        dodged = dodges(self.dodge_face + self.attack.target_dexterity, total)
        return Stage.DODGED if dodged else Stage.NOT_DODGED

    @property
    def damage_is_open(self) -> bool:
        return self.stage in (Stage.HIT, Stage.NOT_DODGED)

    @property
    def last_check(self) -> Roll | None:
        """The roll that an ability could still redo. Damage is no check."""
        return None if self.stage is Stage.DAMAGED else self.dodge_roll or self.hit_roll

    def is_open(self, step: Step) -> bool:
        if step is Step.REROLL:
            check = self.last_check
            return check is not None and may_reroll(check)
        return self.damage_is_open if step is Step.DAMAGE else self.stage is Stage.HIT

    def following(self, current: Attack) -> "Exchange":
        """Steps not yet rolled take the current numbers; those rolled keep theirs."""
        if self.damage_faces is not None:
            return self
        rolled = self.attack
        attack = replace(
            current,
            dexterity=rolled.dexterity,
            armour=rolled.armour,
            target_dexterity=(rolled if self.dodge_face else current).target_dexterity,
            house=replace(current.house, ties_hit=rolled.house.ties_hit),
        )
        return replace(self, attack=attack)

    def take(
        self, step: Step, source: FaceSource = random_face, house: HouseRules | None = None
    ) -> "Exchange":
        if step is Step.REROLL:
            return self.reroll(source, house)
        return self.deal_damage(source) if step is Step.DAMAGE else self.dodge(source)

    def dodge(self, source: FaceSource = random_face) -> "Exchange":
        require(self.is_open(Step.DODGE))
        return replace(self, dodge_face=source(MAIN_SIDES))

    def deal_damage(self, source: FaceSource = random_face) -> "Exchange":
        require(self.is_open(Step.DAMAGE))
        rolled = roll_formula(parse(self.attack.damage_formula), source)
        return replace(self, damage_faces=rolled.faces, damage_called=rolled.called)

    def reroll(
        self, source: FaceSource = random_face, house: HouseRules | None = None
    ) -> "Exchange":
        """The last check again, with its numbers. `house` is the rules that now judge a hit."""
        if check := self.last_check:
            require_rerollable(check)
        require(self.is_open(Step.REROLL))
        if self.dodge_face is None:
            return replace(self.attack, house=house or self.attack.house).roll(source)
        return replace(self, dodge_face=source(MAIN_SIDES))
