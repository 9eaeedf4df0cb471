"""The twenty levels and their rewards."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rulebook.bounds import Range
from rulebook.errors import RulesError

XP = Range(0, 999_999_999)

# Every line of a level is granted. Within a line, the player picks one reward.
_REWARDS_BY_XP: dict[int, list[dict[str, int]]] = {
    0: [],
    100: [{"inventory_slot": 1}, {"modifier_point": 1}],
    150: [{"hp": 5, "modifier_point": 1}, {"ability_upgrade": 1}],
    250: [{"inventory_slot": 1, "modifier_point": 1}, {"skill": 1, "skill_level": 1}],
    340: [{"hp": 5, "magic_receptivity": 1}, {"ability": 1}],
    500: [{"modifier_point": 2, "hp": 2}, {"subclass": 1}],
    800: [{"modifier_point": 1, "inventory_slot": 1}, {"skill": 1}],
    1_400: [{"modifier_point": 5}, {"inventory_slot": 1, "random_rare_item": 1}],
    2_000: [{"modifier_point": 2, "hp": 5}],
    2_700: [{"weapon_slot": 1, "ability": 1}, {"hp": 15}],
    4_000: [{"inventory_slot": 2, "hp": 5}, {"skill": 1}, {"modifier_point": 3}],
    6_000: [{"modifier_point": 2}, {"magic_receptivity": 1, "inventory_slot": 10}],
    9_000: [{"modifier_point": 3, "hp": 5}, {"skill": 1}],
    14_000: [{"inventory_slot": 3, "random_rare_item": 1}, {"modifier_point": 2}],
    20_000: [{"ability": 1, "modifier_point": 10}, {"magic_receptivity": 1, "hp": 15}],
    29_000: [{"random_rare_item": 1, "modifier_point": 5}, {"skill": 1}],
    43_000: [{"random_legendary_weapon": 1, "hp": 20}],
    60_000: [{"ability": 1}, {"hp": 15}, {"modifier_point": 5}],
    80_000: [{"inventory_slot": 5, "magic_receptivity": 1}, {"skill": 1}],
    100_000: [{"subclass_change": 1}, {"ability": 1, "random_legendary_item": 1}],
}


class Reward(NamedTuple):
    kind: str
    amount: int


class Level(NamedTuple):
    number: int
    xp: int
    lines: tuple[tuple[Reward, ...], ...]


LEVELS = tuple(
    Level(number, xp, tuple(tuple(Reward(*reward) for reward in line.items()) for line in lines))
    for number, (xp, lines) in enumerate(_REWARDS_BY_XP.items(), start=1)
)
_THRESHOLDS = tuple(_REWARDS_BY_XP)


def level_for(xp: int) -> Level:
    """Ruling: a threshold counts once it is reached."""
    if type(xp) is not int:
        raise RulesError("not_whole", text=str(xp))
    if xp < 0:
        raise RulesError("negative")
    return LEVELS[bisect_right(_THRESHOLDS, xp) - 1]


def next_level(level: Level) -> Level | None:
    return LEVELS[level.number] if level.number < len(LEVELS) else None


def xp_after(xp: int, change: int) -> int:
    """Ruling: a loss stops at 0."""
    return max(0, xp + change)


def levels_crossed(before: int, after: int) -> tuple[Level, ...]:
    """The levels gained or lost between two totals, in the order they are passed."""
    old, new = level_for(before).number, level_for(after).number
    return LEVELS[old:new] or LEVELS[new:old][::-1]


def added_up(rewards: Iterable[Reward]) -> list[Reward]:
    amounts: Counter[str] = Counter()
    for reward in rewards:
        amounts[reward.kind] += reward.amount
    return [Reward(*item) for item in amounts.items()]
