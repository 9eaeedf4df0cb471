"""Checks against a difficulty, and opposed rolls."""

from enum import StrEnum
from fractions import Fraction

from rulebook.dice import FaceSource, Roll, odds, random_face, roll_plus
from rulebook.systems.chances import Comparison, compare

DICE = "3d6"

DIFFICULTIES = {
    "routine": 10,
    "standard": 14,
    "challenging": 18,
    "tough": 22,
    "hard": 26,
    "formidable": 30,
    "extreme": 34,
    "impossible": 38,
}


class Outcome(StrEnum):
    WIN = "win"
    TIE = "tie"
    LOSE = "lose"


def roll_action(av: int, source: FaceSource = random_face) -> Roll:
    """The Action Result."""
    return roll_plus(DICE, av, source)


def succeeds(result: int, difficulty: int) -> bool:
    """Ruling: a result equal to the difficulty succeeds."""
    return result >= difficulty


def opposed_outcome(total: int, other_total: int) -> Outcome:
    """The higher total wins. Ruling: equal totals stay a tie, for the GM to settle."""
    if total == other_total:
        return Outcome.TIE
    return Outcome.WIN if total > other_total else Outcome.LOSE


def check_chance(av: int, difficulty: int) -> Fraction:
    return odds(DICE).chance(lambda dice: succeeds(av + dice, difficulty))


def opposed_chances(av: int, other_av: int) -> Comparison:
    return compare(odds(DICE).plus(av), odds(DICE).plus(other_av))
