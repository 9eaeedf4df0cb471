"""Dice notation: text becomes a tree, and a tree gives a roll or an exact distribution."""

from collections.abc import Iterable

from rulebook.dice.counting import distribution_of
from rulebook.dice.distribution import Distribution
from rulebook.dice.parser import parse, parse_amount, parse_one
from rulebook.dice.rolling import (
    CalledTotal,
    FaceSource,
    Roll,
    ScriptedFaces,
    random_face,
    roll_formula,
)

__all__ = [
    "CalledTotal",
    "Distribution",
    "FaceSource",
    "Roll",
    "ScriptedFaces",
    "odds",
    "parse",
    "parse_amount",
    "plus",
    "random_face",
    "replay",
    "roll",
    "roll_formula",
    "roll_plus",
]


def roll(formula: str, faces: Iterable[int] | None = None) -> Roll:
    """Roll a formula: at random, or with the given faces from left to right."""
    parsed = parse_one(formula)
    if faces is None:
        return roll_formula(parsed, random_face)
    script = ScriptedFaces(faces, None if parsed.has_extra_rolls else parsed.dice_count)
    rolled = roll_formula(parsed, script)
    script.require_count(len(rolled.faces))
    return rolled


def replay(formula: str, faces: Iterable[int], called: int | None) -> Roll:
    """A stored roll: its faces, or the total that was called out instead."""
    if called is None:
        return roll(formula, faces)
    ScriptedFaces(faces, expected=0)
    return roll_formula(parse_one(formula), CalledTotal(called))


def plus(dice: str, modifier: int) -> str:
    """The formula for `dice + modifier`."""
    return f"{dice}{modifier:+}" if modifier else dice


def roll_plus(dice: str, modifier: int, source: FaceSource) -> Roll:
    """Roll `dice + modifier`."""
    return roll_formula(parse(plus(dice, modifier)), source)


def odds(formula: str) -> Distribution:
    """The exact distribution of a formula's total."""
    return distribution_of(parse_one(formula).tree)
