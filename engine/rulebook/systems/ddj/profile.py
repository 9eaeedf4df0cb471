"""A fighter as a forecast sees them, and their damage in a form that is quick to draw from."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from rulebook.bounds import MODIFIER
from rulebook.dice import parse, roll_formula
from rulebook.dice.cost import estimate
from rulebook.errors import RulesError
from rulebook.systems.ddj import attack_odds, stand_ins
from rulebook.systems.ddj.attack import ARMOUR, Attack, DamageKind, HouseRules
from rulebook.systems.ddj.character import BARE_HANDS, HP, Fighter

R = TypeVar("R")
Steps = Generator[float, None, R]
"""Long work that pauses every few milliseconds to say how far it is, from 0 to 1."""

_COUNTED_AT_ONCE = 40_000  # in the units of dice/cost.py: the most work between two pauses
_ROLLS_FOR_A_MEAN = 100


class Profile(NamedTuple):
    hp: int
    armour: int
    dexterity: int = 0
    strength: int = 0
    kind: str = DamageKind.MELEE.value
    dice: str = "d6"

    def check(self) -> None:
        ranges = {"hp": HP, "armour": ARMOUR, "dexterity": MODIFIER, "strength": MODIFIER}
        for name, allowed in ranges.items():
            value = getattr(self, name)
            try:
                if type(value) is not int:
                    raise RulesError("not_whole", text=str(value))
                allowed.check(value)
            except RulesError as error:
                raise error.at(name) from None
        if self.kind not in tuple(DamageKind):
            raise RulesError("unknown_choice").at("kind")

    @property
    def fighter(self) -> Fighter:
        return stand_ins.fighter(
            armour=self.armour, strength=self.strength, dexterity=self.dexterity
        )

    def attack_on(self, target: "Profile", house: HouseRules) -> Attack:
        weapon = stand_ins.weapon(DamageKind(self.kind), self.dice)
        return self.fighter.attack_on(target.fighter, weapon, house)


def profiles_of(fighter: Fighter) -> tuple[Profile, ...]:
    """One for each attack that is ready, or else for bare hands."""
    ready = [weapon for weapon in fighter.usable_weapons if weapon is not BARE_HANDS]
    numbers = fighter.hp, fighter.armour, fighter.dexterity, fighter.strength
    return tuple([Profile(*numbers, w.kind.value, w.dice) for w in ready or [BARE_HANDS]])


class Damage:
    """What a hit deals: `amounts[bisect(edges, random())]`, from the exact distribution.

    Where counting that would hold up a tap, both lists are empty and the dice are `rolled`.
    """

    def __init__(self, profile: Profile, house: HouseRules) -> None:
        self._attack = profile.attack_on(profile, house)
        self._formula = parse(self._attack.damage_formula)
        self.dice_count = self._formula.dice_count
        self.amounts: Sequence[int] = ()
        self.edges: list[float] = []
        self._mean: Fraction | None = None
        rough = estimate(self._formula.tree)
        self.can_wound = self._attack.damage_from(rough.highest) > 0
        if rough.work <= _COUNTED_AT_ONCE:
            exact = attack_odds.damage_on_hit(self._attack)
            self.amounts, self._mean, self.can_wound = exact.totals, exact.mean, exact.highest > 0
            self.edges = [ways / exact.ways for ways in accumulate(exact.counts[:-1])]

    def rolled(self, chance: Random) -> int:
        random = chance.random
        total = roll_formula(self._formula, lambda sides: 1 + int(random() * sides)).total
        return self._attack.damage_from(total)

    def mean(self) -> Steps[Fraction]:
        if self._mean is None:
            chance, total = Random(0), 0
            for _ in range(_ROLLS_FOR_A_MEAN):
                total += self.rolled(chance)
                yield 0
            self._mean = Fraction(total, _ROLLS_FOR_A_MEAN)
        return self._mean


class Damages:
    """Worked out once for all who hit alike."""

    def __init__(self, house: HouseRules) -> None:
        self._house = house
        self._known: dict[tuple[int, str, str], Damage] = {}

    def of(self, profile: Profile) -> Steps[Damage]:
        key = profile.strength, profile.kind, profile.dice
        if key not in self._known:
            yield 0
            self._known[key] = Damage(profile, self._house)
        return self._known[key]

    def best(self, choices: Sequence[Profile]) -> Steps[Profile]:
        """By mean damage. A fighter's attacks are all as likely to hit."""
        if len(choices) == 1:
            return choices[0]
        means = []
        for profile in choices:
            damage = yield from self.of(profile)
            means.append((yield from damage.mean()))
        return choices[means.index(max(means))]


def finished(steps: Steps[R]) -> R:
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        result: R = stop.value
        return result
