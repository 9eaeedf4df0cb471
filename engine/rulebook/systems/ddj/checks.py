"""Checks, opposed checks, criticals and rerolls."""

from enum import StrEnum
from fractions import Fraction
from operator import sub

from rulebook.dice import FaceSource, Roll, odds, random_face, roll_plus
from rulebook.errors import RulesError
from rulebook.systems.chances import Comparison, compare

DICE = (4, 6, 8, 10, 12, 20, 100)
MAIN_SIDES = 20
MAIN_DIE = f"d{MAIN_SIDES}"


class Stat(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    INTELLIGENCE = "intelligence"
    CHARISMA = "charisma"
    LUCK = "luck"


class Critical(StrEnum):
    SUCCESS = "critical_success"
    FAILURE = "critical_failure"


NAMED_CHECKS = {
    "intimidation": Stat.CHARISMA,
    "investigation": Stat.INTELLIGENCE,
    "covert_action": Stat.DEXTERITY,
    "lifting": Stat.STRENGTH,
    "luck_check": Stat.LUCK,
}
# The stat of whoever starts it, then the target's.
CONTESTS = {
    "persuasion": (Stat.CHARISMA, Stat.CHARISMA),
    "deception": (Stat.CHARISMA, Stat.INTELLIGENCE),
}
# Whatever a character can roll against a difficulty: a bare stat, or a named check.
STAT_OF = {**{str(stat): stat for stat in Stat}, **NAMED_CHECKS}
CRITICAL_FACES = {1: Critical.FAILURE, MAIN_SIDES: Critical.SUCCESS}


def roll_check(modifier: int, sides: int = MAIN_SIDES, source: FaceSource = random_face) -> Roll:
    if sides not in DICE:
        raise RulesError("unknown_choice")
    return roll_plus(f"d{sides}", modifier, source)


def sides_for(check: str, picked: int) -> int:
    """The named checks are all rolled on a d20; for any other the GM picks the die."""
    return MAIN_SIDES if check in NAMED_CHECKS else picked


def succeeds(total: int, difficulty: int) -> bool:
    """A check need only meet its difficulty."""
    return total >= difficulty


def wins_contest(total: int, target_total: int) -> bool:
    """Ruling: a tie goes to whoever started it, as with any check."""
    return succeeds(total, target_total)


def difficulties(sides: int) -> range:
    return range(1, sides + 1)


def is_off_the_scale(difficulty: int | None, sides: int) -> bool:
    """Ruling: such a check is still rolled, with a note."""
    return difficulty is not None and difficulty not in difficulties(sides)


def critical(check: Roll) -> Critical | None:
    """Ruling: a natural 1 or 20 on a d20. It is marked, and never changes the verdict."""
    die = check.groups[0]
    return CRITICAL_FACES.get(die.faces[0]) if die.dice.sides == MAIN_SIDES else None


def may_reroll(check: Roll) -> bool:
    return critical(check) is None


def require_rerollable(check: Roll) -> None:
    if not may_reroll(check):
        raise RulesError("critical_reroll")


def check_chance(modifier: int, difficulty: int, sides: int = MAIN_SIDES) -> Fraction:
    return odds(f"d{sides}").chance(lambda face: succeeds(face + modifier, difficulty))


def contest_totals(modifier: int, target_modifier: int) -> Comparison:
    return compare(odds(MAIN_DIE).plus(modifier), odds(MAIN_DIE).plus(target_modifier))


def contest_chance(modifier: int, target_modifier: int) -> Fraction:
    leads = odds(MAIN_DIE).combine(odds(MAIN_DIE), sub)
    return leads.chance(lambda lead: wins_contest(modifier + lead, target_modifier))
