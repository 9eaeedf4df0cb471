import json
import re

import pytest

from rulebook import RulesError
from rulebook.api import handle
from rulebook.dice import parse
from rulebook.strings import Words
from rulebook.view import suggestions
from rulebook.view.roller.outcomes import outcomes
from tests.support.sitting import Sitting, text_of, unescape

ENGLISH = Words("en")


def test_a_repeat_logs_each_roll_with_its_own_verdict():
    roller = Sitting("ui.roll").do("roll", [12, 13, 20], formula="3#d20+2 vs 15 # arrows")
    assert [(roll["label"], roll["tone"]) for roll in roller.rolls] == [
        ("arrows", "failure"),
        ("arrows", "success"),
        ("arrows", "success"),
    ]
    assert roller.result.count("arrows") == 3


def test_an_inline_repeat_answers_with_every_roll():
    reply = handle(json.dumps({"ask": "roll", "language": "en", "formula": "3#d20"}))
    assert len(json.loads(reply)["rolls"]) == 3


def test_a_target_overrules_the_field_for_the_chance():
    roller = Sitting("ui.roll").do(formula="d20+5 adv vs 15", at_least=3)
    assert "d20+5 adv: 15 or more 79.8%" in roller.text


def test_two_formulas_are_compared():
    roller = Sitting("ui.roll").do(formula="2d6", other="d12")
    assert "2d6750%d126.541.7%They tie 8.3% of the time." in roller.text
    assert '<th scope="row">1</th><td>0%</td><td>8.3%</td>' in roller.html


@pytest.mark.parametrize(
    ("language", "legend"),
    [
        ("en", "Solid bars: 2d6. Hollow bars: d12."),
        ("ru", "Закрашенные столбцы — 2d6, незакрашенные — d12."),
    ],
)
def test_the_legend_tells_bars_apart_by_fill_which_no_theme_reverses(language, legend):
    assert legend in Sitting("ui.roll", language).do(formula="2d6", other="d12").text


@pytest.mark.parametrize(
    ("formula", "other", "shown"),
    [
        ("2d6", "d12 axe", "Use d12 # axe"),
        ("2d6", "1000d6kh500", "too long to count"),
        ("1000d6", "170d1000", "too long to count"),
        ("1000d6kh500", "d12", "The first formula has no odds"),
        ("d6*1000000", "100d6", "Solid bars: d6×1000000. Hollow bars: 100d6."),
    ],
)
def test_the_second_formula_never_stops_the_roll(formula, other, shown):
    roller = Sitting("ui.roll").do("roll", formula=formula, other=other)
    assert shown in roller.text
    assert len(roller.rolls) == 1


@pytest.mark.parametrize(
    ("text", "field", "offered"),
    [
        ('d6 fire # "<b>', "dice", [("dice", 'd6 # "<b> fire', "")]),
        ("2d6r1", "formula", [("formula", "2d6ro1", "roll"), ("formula", "2d6rr1", "roll")]),
        ("d20 5", "formula", []),
    ],
)
def test_a_correction_is_a_button(text, field, offered):
    with pytest.raises(RulesError) as refusal:
        parse(text)
    html = str(suggestions.button(ENGLISH, refusal.value, field))
    buttons = re.findall(r'data-fill="(\w+)" value="(.*?)"(?: data-then="(\w+)")?>', html)
    assert [tuple(map(unescape, button)) for button in buttons] == offered


def test_outcomes_are_tabled_only_where_they_are_equally_likely():
    assert [outcomes(ENGLISH, text) for text in ("d2!", "d6ro1", "d6rr1", "2#d6")] == [None] * 4
    tones = [outcome.record.tone for outcome in outcomes(ENGLISH, "d4min2 vs 4")]
    assert tones == ["failure"] * 3 + ["success"]


def test_a_weapon_takes_the_same_notation_but_only_as_an_amount():
    attack = Sitting("ddj.attack").do("roll", [15], dice="/r 2к6! [fire]", strength=3)
    attack.do(attack.offered("step/damage"), [6, 2, 3])
    assert "6! + 2 + 3 + 3 = 14" in attack.result
    attack.do("roll", dice="2d6 vs 9")
    assert 'data-fill="dice" value="2d6"' in attack.html
    assert "not one total" in attack.do("roll", dice="6#4d6kh3").result


@pytest.mark.parametrize("pinned", [None, {"formula": "6x4d6kh3"}])
def test_a_typed_x_offers_the_repeat_and_the_product(pinned):
    roller = Sitting("ui.roll")
    roller.do("roll", pinned=pinned, formula="6x4d6kh3", opened="" if pinned else "yes")
    offers = re.findall('data-fill="formula" value="(.*?)"', roller.html)
    assert (offers, roller.rolls) == (["6#4d6kh3", "6*4d6kh3"], [])
    assert len(roller.do("roll", formula=offers[0]).rolls) == 6


@pytest.mark.parametrize("formula", ["2к6х2", "2×d6", "2x3", "100xd6", "2#3xd6"])
def test_an_x_that_can_only_multiply_is_not_questioned(formula):
    assert Sitting("ui.roll").do("roll", formula=formula).rolls


def test_a_saved_x_still_multiplies():
    roller = Sitting("ui.roll")
    roller.remembered = {"formula": "3xd6 # gold"}
    assert roller.open("ui.roll").values["formula"] == "3*d6 # gold"
    assert "= 15" in roller.do("roll", [5]).result
    (inline,) = roller.ask({"ask": "roll", "formula": "3xd6"}, [5]).reply["rolls"]
    assert "= 15" in text_of(inline["html"])
    attack = Sitting("ddj.attack").do("roll", [15], dice="3xd6", strength=0)
    assert "= 15" in attack.do(attack.offered("step/damage"), [5]).result
