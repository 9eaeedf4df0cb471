import random
from collections import Counter
from contextlib import suppress
from itertools import product
from math import prod

import d20
import icepool
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import rulebook
from rulebook.dice import parse, rolling
from rulebook.systems.ddj import Attack, DamageKind
from rulebook.systems.ddj.attack_odds import chances_to_drop


@st.composite
def groups(draw, most=3, sides=4):
    count = draw(st.integers(1, most))
    kept = draw(st.integers(1, count))
    selectors = ["", f"kh{kept}", f"kl{kept}", f"dh{count - kept}", f"dl{count - kept}"]
    return f"{count}d{draw(st.integers(1, sides))}{draw(st.sampled_from(selectors))}"


formulas = st.recursive(
    groups() | st.integers(0, 9).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("(-({}))".format)
    ),
    max_leaves=4,
)


@given(st.text() | st.text("0123456789dкДkhlх+-−*()% #.!", max_size=14))
def test_any_text_gives_a_result_or_a_rules_error(text):
    try:
        rolled = rulebook.roll(text)
    except rulebook.RulesError as error:
        messages = error.message("en"), error.message("ru")
    else:
        messages = ()
        assert rulebook.roll(text, rolled.faces) == rolled
        with suppress(rulebook.RulesError):
            assert rulebook.odds(text).exactly(rolled.total) > 0
    assert all(messages)


@given(formulas)
def test_enumerating_every_roll_gives_the_distribution(text):
    dice = [group.sides for group in parse(text).groups for _ in range(group.count)]
    assume(prod(dice) <= 2000)
    every_roll = product(*(range(1, sides + 1) for sides in dice))
    totals = Counter(rulebook.roll(text, faces).total for faces in every_roll)
    assert dict(rulebook.odds(text).weights) == totals


@given(formulas)
def test_printing_a_formula_gives_the_same_tree(text):
    assert parse(str(parse(text))).tree == parse(text).tree


@given(groups(most=12, sides=12))
def test_icepool_agrees_on_the_odds(text):
    (dice,) = parse(text).groups
    die = icepool.d(dice.sides)
    theirs = (die.highest if dice.keeps_highest else die.lowest)(dice.count, dice.kept)
    assert dict(rulebook.odds(text).weights) == dict(theirs.items())


@given(formulas, st.integers())
def test_d20_agrees_on_the_total(text, seed):
    random.seed(seed)
    theirs = d20.roll(text.replace("dh", "ph").replace("dl", "pl"))
    random.seed(seed)
    ours = rolling.roll_formula(parse(text), lambda sides: random.randrange(sides) + 1)
    assert ours.total == theirs.total


@given(st.integers(-3, 5), st.integers(1, 25))
def test_icepool_agrees_on_the_chance_to_drop(strength, hp):
    def dealt(hit, dodge, damage):
        return max(0, damage + strength) if 12 < hit + 2 > dodge + 1 else 0

    each = icepool.map(dealt, icepool.d20, icepool.d20, icepool.d6).simplify()
    ours = chances_to_drop(Attack(2, 12, DamageKind.MELEE, "d6", strength, 1), hp)[:3]
    assert ours
    for row in ours:
        assert row.dodging == (row.attacks @ each).probability(">=", hp)


@pytest.mark.parametrize(("formula", "limit"), [("d6", 20.5), ("d20", 43.8), ("3d6", 37.7)])
def test_rolls_are_fair(monkeypatch, formula, limit):
    """Chi-squared, against its 99.9th percentile."""
    monkeypatch.setattr(rolling, "_secure", random.Random(7))
    rolls, exact = 20_000, rulebook.odds(formula)
    seen = Counter(rulebook.roll(formula).total for _ in range(rolls))
    expected = {total: rolls * exact.exactly(total) for total in exact.totals}
    assert seen.keys() == expected.keys()
    assert sum((seen[total] - mean) ** 2 / mean for total, mean in expected.items()) < limit
