import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from operator import eq, ge, le

import d20
import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import rulebook
from rulebook.dice import parse, rolling
from rulebook.dice.cost import estimate
from rulebook.dice.tree import Operation
from rulebook.stored.record import Throw
from rulebook.systems.ddj import Attack, DamageKind
from rulebook.systems.ddj.attack_odds import chances_to_drop


@st.composite
def groups(draw, most=3, sides=4, shared=False):
    """`shared` keeps to what the d20 library has too."""
    count, sides = draw(st.integers(1, most)), draw(st.integers(1, sides))
    kept, face = draw(st.integers(1, count)), st.integers(1, sides)

    def maybe(*choices):
        return draw(st.sampled_from(choices)) if draw(st.booleans()) else ""

    keep = maybe(f"kh{kept}", f"kl{kept}", f"dh{count - kept}", f"dl{count - kept}")
    successes = "" if shared else maybe(*(f"cs{r}{draw(face)}" for r in (">=", "<=", "=")))
    kind = draw(st.integers(0, 5))
    if kind == 0 and not shared:
        return f"{count}dF{keep}"
    if kind == 1 and sides > 1:
        return f"{count}d{sides}!{successes}"
    reroll = maybe(*(f"{r}{c}{draw(face)}" for r in ("ro", "rr") for c in ("", "<=", ">=")))
    least, most = sorted([draw(face), draw(face)])
    text = f"{count}d{sides}{reroll}{maybe(f'min{least}')}{maybe(f'max{most}')}{keep}{successes}"
    assume(accepted(text))
    return text


def accepted(text):
    with suppress(rulebook.RulesError):
        return parse(text)


formulas = st.recursive(
    groups() | st.integers(0, 9).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join) | inner.map("(-({}))".format)
    ),
    max_leaves=4,
).filter(accepted)
PIECES = (
    "d20 2d6 4к6 d% dF 1 2 10 0 + - * / x ( ) ! # // [ ] { , : . < > >= = vs adv k kh dl d r ro rr "
    "min max cs e L fire атака с помехой /r"
)
near_misses = st.lists(
    st.tuples(st.sampled_from(PIECES.split()), st.sampled_from(["", "", " "])).map("".join),
    max_size=6,
).map("".join)
texts = st.text() | near_misses | st.tuples(groups(sides=20), near_misses).map("".join)


@settings(max_examples=1000)
@given(texts)
def test_any_text_gives_a_result_or_a_refusal_whose_every_suggestion_parses(text):
    try:
        rolled = rulebook.roll(text)
    except rulebook.RulesError as error:
        messages = error.message("en"), error.message("ru")
        offers = [error.suggestion, *getattr(error, "readings", ())]
    else:
        messages = offers = ()
        assert Throw.of(rolled).rolled.tree == rolled.tree
        assert parse(f"{rolled.formula.text}+3").tree == Operation("+", rolled.formula.tree, 3)
        with suppress(rulebook.RulesError):
            assert rulebook.odds(text).exactly(rolled.total) > 0
    assert all(messages)
    assert all(parse(offer) for offer in offers if offer is not None)


def by_brute_force(formula):
    """Follow every sequence of faces through the roller itself."""

    class MoreFacesError(Exception):
        pass

    def source(sides):
        if face := next(script, None):
            return face
        raise MoreFacesError(sides)

    chances, waiting = Counter(), [((), Fraction(1))]
    for _ in range(3000):
        if not waiting:
            return chances
        faces, chance = waiting.pop()
        script = iter(faces)
        try:
            rolled = rolling.roll_formula(formula, source)
        except MoreFacesError as error:
            (sides,) = error.args
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            chances[rolled.total] += chance
    return None


@given(formulas.filter(lambda text: "rr" not in text))  # it has no longest sequence
def test_following_every_roll_gives_the_distribution(text):
    chances = by_brute_force(parse(text))
    assume(chances)
    odds = rulebook.odds(text)
    assert {total: odds.exactly(total) for total in odds.totals} == chances
    bounds = estimate(parse(text).tree)
    assert bounds.lowest <= odds.lowest <= odds.highest <= bounds.highest


@given(formulas, formulas)
def test_the_chance_to_beat_is_that_of_a_positive_difference(one, other):
    lead = rulebook.odds(f"({one})-({other})")
    assert rulebook.odds(one).beats(rulebook.odds(other)) == lead.at_least(1)


@given(formulas, st.sampled_from(["{}", "3#d4*{}", "{} vs -2", "d20+{} dis vs 5"]))
def test_printing_a_formula_gives_the_same_formula(text, frame):
    formula = parse(frame.format(f"({text})"))
    assert replace(parse(str(formula)), text="") == replace(formula, text="")


@settings(max_examples=300)
@given(groups(most=8, sides=10))
def test_icepool_agrees_on_the_odds(text):
    (dice,) = parse(text).groups
    die = icepool.Die([-1, 0, 1]) if dice.fudge else icepool.d(dice.sides)

    def score(value):
        relation = {">=": ge, "<=": le, "=": eq}[dice.success.relation] if dice.success else None
        return int(relation(value, dice.success.number)) if relation else value

    if dice.reroll and dice.rerolled_faces < dice.sides:  # else one more plain roll, or refused
        faces = [face for face in die.outcomes() if dice.reroll.holds(face)]
        die = die.reroll(faces, depth=1 if dice.rerolls_once else "inf")
    if dice.explodes:
        again = {dice.sides: score(dice.sides) + icepool.Again}
        outcomes = [again.get(face, score(face)) for face in die.outcomes()]
        last = die.map(score)
        theirs = dice.count @ icepool.Die(outcomes, again_depth=8, again_end=last)
    else:
        pool = die.clip(dice.least, dice.most).pool(dice.count)
        kept = (pool.highest if dice.keeps_highest else pool.lowest)(dice.kept)
        theirs = kept.sum(score)
    ours = rulebook.odds(text)
    assert {total: ours.exactly(total) for total in ours.totals} == {
        total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items() if ways
    }


def in_d20_notation(text):
    text = re.sub(r"<=(\d+)", lambda bound: f"<{int(bound[1]) + 1}", text)
    text = re.sub(r">=(\d+)", lambda bound: f">{int(bound[1]) - 1}", text)
    text = re.sub(r"d(\d+)!", r"d\1e\1", text)
    for ours, theirs in {"dh": "ph", "dl": "pl", "min": "mi", "max": "ma", "/": "//"}.items():
        text = text.replace(ours, theirs)
    return text


@given(st.lists(groups(sides=8, shared=True), min_size=1, max_size=3), st.data())
def test_d20_agrees_on_the_total(terms, data):
    text = "".join(data.draw(st.sampled_from("+-*/")) + term for term in terms)[1:]
    random.seed(data.draw(st.integers()))
    theirs = d20.roll(in_d20_notation(text))
    # It throws a group's extra rolls last, so the faces are put in our order, die by die.
    faces = [face for group in d20_groups(theirs.expr) for face in in_our_order(group)]
    assume(len(faces) < 10 or "!" not in text)  # it has no limit on explosions
    assert rulebook.roll(text, faces).total == theirs.total


def d20_groups(node):
    if isinstance(node, d20.Dice):
        return [node]
    return [group for child in node.children for group in d20_groups(child)]


def in_our_order(group):
    extras = iter(group.values[group.num :])
    for die in group.values[: group.num]:
        while die is not None:
            yield from (roll.values[0] for roll in die.values)
            die = next(extras) if die.values[-1].exploded else None


@given(st.integers(-3, 5), st.integers(1, 25))
def test_icepool_agrees_on_the_chance_to_drop(strength, hp):
    def dealt(hit, dodge, damage):
        return max(0, damage + strength) if 12 < hit + 2 > dodge + 1 else 0

    each = icepool.map(dealt, icepool.d20, icepool.d20, icepool.d6).simplify()
    ours = chances_to_drop(Attack(2, 12, DamageKind.MELEE, "d6", strength, 1), hp)[:3]
    assert ours
    for row in ours:
        assert row.dodging == (row.attacks @ each).probability(">=", hp)


@pytest.mark.parametrize(
    ("formula", "limit"), [("d6rr1", 18.5), ("d6", 20.5), ("d20", 43.8), ("3d6", 37.7)]
)
def test_rolls_are_fair(monkeypatch, formula, limit):
    """Chi-squared, against its 99.9th percentile."""
    monkeypatch.setattr(rolling, "_secure", random.Random(7))
    rolls, exact = 20_000, rulebook.odds(formula)
    seen = Counter(rulebook.roll(formula).total for _ in range(rolls))
    expected = {total: rolls * exact.exactly(total) for total in exact.totals}
    assert seen.keys() == expected.keys()
    assert sum((seen[total] - mean) ** 2 / mean for total, mean in expected.items()) < limit
