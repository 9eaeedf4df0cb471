"""One simulated fight, again and again. Every chance in it comes from `attack_odds`."""

from bisect import bisect
from collections.abc import Sequence
from math import floor
from random import Random
from typing import NamedTuple

from rulebook.systems.ddj import attack_odds
from rulebook.systems.ddj.attack import BY_THE_BOOK, HouseRules
from rulebook.systems.ddj.fight import Place, Side
from rulebook.systems.ddj.prepared import Ambush
from rulebook.systems.ddj.profile import Damage, Damages, Profile, Steps

MOST_ROUNDS = 1_000
_TURNS_BETWEEN_PAUSES = 500


class Assumptions(NamedTuple):
    dodging: bool = False
    focused: bool = False
    house: HouseRules = BY_THE_BOOK
    ambush: Ambush = Ambush.NOBODY


# A fighter's number, their standing foes, the chance to land a blow on each fighter, their damage.
# A plain tuple unpacks sooner than a named one, and this is the innermost loop.
_Actor = tuple[int, list[int], list[float], Damage]


class Skirmish:
    """Fighters are numbered, the party first. After a `fight`, the lists hold how it ended."""

    def __init__(
        self, party: Sequence[Profile], enemies: Sequence[Profile], assumed: Assumptions, seed: int
    ) -> None:
        self._profiles, self._assumed, self._chance = (*party, *enemies), assumed, Random(seed)
        self._fresh_hp = [profile.hp for profile in self._profiles]
        able = [number for number, hp in enumerate(self._fresh_hp) if hp]
        self._fresh_party = [number for number in able if number < len(party)]
        self._fresh_enemies = able[len(self._fresh_party) :]
        self._actors: list[_Actor] = []
        self._waves: list[list[_Actor]] = []
        self._may_stall = False
        self._next_pause = 0
        self.hp = self._fresh_hp[:]
        self.party, self.enemies = self._fresh_party[:], self._fresh_enemies[:]  # those standing
        self.work = 0  # turns taken and dice rolled, in all the fights so far

    def prepare(self) -> Steps[None]:
        damages = Damages(self._assumed.house)
        waves: dict[tuple[bool, int], list[_Actor]] = {}
        for side, own, foes, ambush in (
            (Side.PARTY, self.party, self.enemies, Ambush.PARTY),
            (Side.ENEMY, self.enemies, self.party, Ambush.ENEMIES),
        ):
            wave = waves.setdefault(Place("", side, self._assumed.ambush is ambush).rank, [])
            by_modifier: dict[int, list[float]] = {}
            for number in own:
                profile = self._profiles[number]
                damage = yield from damages.of(profile)
                to_hit = profile.attack_on(profile, self._assumed.house).dexterity
                if to_hit not in by_modifier:
                    by_modifier[to_hit] = yield from self._landing(profile, foes)
                lands = by_modifier[to_hit] if damage.can_wound else [0.0] * len(self.hp)
                self._may_stall |= not all(map(lands.__getitem__, foes))
                wave.append((number, foes, lands, damage))
                yield 0
        self._waves = [waves[rank] for rank in sorted(waves, reverse=True)]
        self._actors = [actor for wave in self._waves for actor in wave]

    def _landing(self, attacker: Profile, foes: list[int]) -> Steps[list[float]]:
        lands = [0.0] * len(self.hp)
        by_defence: dict[tuple[int, int], float] = {}
        for number in foes:
            foe = self._profiles[number]
            defence = foe.armour, foe.dexterity
            if defence not in by_defence:
                attack = attacker.attack_on(foe, self._assumed.house)
                chance = attack_odds.chance_to_land(attack, dodging=self._assumed.dodging)
                by_defence[defence] = float(chance)
                yield 0
            lands[number] = by_defence[defence]
        return lands

    @property
    def can_end(self) -> bool:
        """Not if each side has someone whom no foe can wound."""
        rows = {id(lands): lands for _, _, lands, _ in self._actors}.values()
        in_danger = list(map(any, zip(*rows, strict=True)))
        sides = self._fresh_party, self._fresh_enemies
        return any(all(in_danger[number] for number in side) for side in sides)

    def _has_stalled(self, order: list[_Actor]) -> bool:
        return not any(any(map(lands.__getitem__, foes)) for _, foes, lands, _ in order)

    def _line_up(self) -> list[_Actor]:
        """All roll the same bare die, and ties fall at random: any order is as likely."""
        random = self._chance.random
        self.hp[:], self.party[:], self.enemies[:] = (
            self._fresh_hp,
            self._fresh_party,
            self._fresh_enemies,
        )
        if self._assumed.focused:
            for side in (self.party, self.enemies):
                side.sort(key=lambda number: self.hp[number] + random())
        order: list[_Actor] = []
        for wave in self._waves:
            order += sorted(wave, key=lambda _: random())
        return order

    def fight(self, progress: float) -> Steps[int | None]:
        """The round in which a side fell, or None if neither did."""
        order = self._line_up()
        random, hp, focused = self._chance.random, self.hp, self._assumed.focused
        for round_ in range(1, MOST_ROUNDS + 1):
            self.work += len(order)
            if self.work > self._next_pause:
                self._next_pause = self.work + _TURNS_BETWEEN_PAUSES
                yield progress
            someone_fell = False
            for number, foes, lands, damage in order:
                if hp[number] <= 0:
                    continue
                if focused:  # the foes are in order of HP
                    target = next(filter(lands.__getitem__, foes), foes[0])
                else:
                    target = foes[floor(random() * len(foes))]
                if random() >= lands[target]:
                    continue
                if damage.amounts:
                    hp[target] -= damage.amounts[bisect(damage.edges, random())]
                else:
                    hp[target] -= damage.rolled(self._chance)
                    self.work += damage.dice_count
                    yield progress
                if hp[target] <= 0:
                    foes.remove(target)
                    if not foes:
                        return round_
                    someone_fell = True
                elif focused and target != foes[0]:
                    foes.sort(key=hp.__getitem__)
            if someone_fell and self._may_stall:
                order = [actor for actor in order if hp[actor[0]] > 0]
                yield progress
                if self._has_stalled(order):
                    break
        return None
