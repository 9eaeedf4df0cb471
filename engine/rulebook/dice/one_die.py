"""The odds of a single die of a group, with its rerolls, explosions, bounds and successes."""

from functools import lru_cache
from math import gcd
from typing import NamedTuple

from rulebook.dice.limits import MAX_EXPLOSIONS
from rulebook.dice.tree import Dice


class Die(NamedTuple):
    lowest: int
    ways: list[int]  # for each score from the lowest up; the first and the last are never 0

    @property
    def is_even(self) -> bool:
        return self.ways.count(1) == len(self.ways)


@lru_cache(maxsize=8)
def one_die(dice: Dice) -> Die:
    if dice == Dice(dice.count, dice.sides, selector=dice.selector, selected=dice.selected):
        return Die(1, [1] * dice.sides)
    scores = [dice.score(face) for face in range(1, dice.sides + 1)]
    ways_by_face = zip(scores, _ways_to_stand(dice), strict=True)
    pairs = _exploding(scores) if dice.explodes else [pair for pair in ways_by_face if pair[1]]
    lowest = min(pairs)[0]
    ways = [0] * (max(pairs)[0] - lowest + 1)
    for score, count in pairs:
        ways[score - lowest] += count
    common = gcd(*ways)
    return Die(lowest, [count // common for count in ways])


def _ways_to_stand(dice: Dice) -> list[int]:
    """For each face, the ways for it to be the one left after any rerolls."""
    stays = [not (dice.reroll and dice.reroll.holds(face)) for face in range(1, dice.sides + 1)]
    if not dice.rerolls_once:
        return list(map(int, stays))
    as_second_roll = stays.count(False)
    return [dice.sides * first_stays + as_second_roll for first_stays in stays]


def _exploding(scores: list[int]) -> list[tuple[int, int]]:
    """Each run of highest faces and the face that ends it, as if the most dice were thrown."""
    return [
        (explosions * scores[-1] + score, len(scores) ** (MAX_EXPLOSIONS - explosions))
        for explosions in range(MAX_EXPLOSIONS + 1)
        for score in (scores if explosions == MAX_EXPLOSIONS else scores[:-1])
    ]
