import json
import re

import pytest

from rulebook import odds
from rulebook.api import handle
from rulebook.strings import Words
from rulebook.view.widgets.charts import distribution_chart
from tests.support.sitting import Sitting, text_of

HOSTILE = "<img src=x onerror=alert(1)>\"'&{0}"


@pytest.mark.parametrize(
    ("formula", "dice", "shown"),
    [
        ("3к6+2", [1, 4, 6], "3d6+2 1 + 4 + 6 + 2 = 13"),
        ("10-2d6", [1, 4], "10−2d6 10 − (1 + 4) = 5"),
        ("2d6*-2", [1, 4], "2d6×−2 (1 + 4) × −2 = −10"),
        ("2d20kh1", [5, 17], "2d20kh1 5 dropped17 = 17"),
    ],
)
def test_a_card_shows_arithmetic_that_adds_up(formula, dice, shown):
    assert Sitting("ui.roll").do("roll", dice, formula=formula).result == shown


def test_a_bad_formula_is_kept_pointed_at_and_not_logged():
    roller = Sitting("ui.roll", "ru").do("roll", formula="d20 5")
    assert "Перед «5» не хватает знака: +, − или ×. (символ 5)" in roller.result
    assert "d20 <mark>5</mark>" in roller.html
    assert (roller.values["formula"], roller.rolls) == ("d20 5", [])


def test_past_the_odds_budget_the_roll_works_and_the_chart_says_why():
    roller = Sitting("ui.roll").do("roll", formula="1000d6kh500")
    assert len(roller.rolls[0]["throws"][0]["faces"]) == 1000
    assert "too long to count" in roller.text


@pytest.mark.parametrize(
    ("formula", "least"),
    [("3d6", 11), ("100d20", 1050), ("100d20", 101), ("d6*1000", 5), ("7", 99), ("d100", 34)],
)
def test_a_chart_accounts_for_every_total(formula, least):
    html = str(distribution_chart(Words("en"), odds(formula), least))
    shares = re.findall(r"</th><td>(?:&lt;)?([\d.]+)%", html)
    assert sum(map(float, shares)) == pytest.approx(100, abs=1.5)
    assert 1 <= len(shares) <= 42


@pytest.mark.parametrize(
    ("tool", "values", "dice", "shown"),
    [
        ("3d6.check", {"av": 3, "difficulty": 14}, [1, 4, 6], "Success difficulty 14, margin 0"),
        (
            "3d6.check",
            {"av": "−1", "difficulty": 14},
            [1, 4, 6],
            "Failure difficulty 14, short by 4",
        ),
        ("3d6.check", {"difficulty": ""}, [1, 4, 6], "1 + 4 + 6 + 4 = 15"),
        ("3d6.check", {"av": 0, "thrown": "6 6 5", "real_dice": "on"}, [], "6 + 6 + 5 = 17"),
        ("3d6.opposed", {}, [1, 2, 3, 3, 2, 1], "Tie The totals are equal"),
        ("ddj.check", {"die": 6, "difficulty": 9}, [6], "only from 1 to the die"),
        ("ddj.check", {"die": 6, "preset": "lifting"}, [17], "Liftingd20 17 Success"),
        ("ddj.opposed", {"preset": "deception"}, [7, 7], "whoever started it wins"),
        ("ddj.attack", {}, [10], "Equalling AP is a miss"),
        ("ddj.attack", {"ties_hit": "on"}, [10], "House rule on: equalling AP hits"),
    ],
)
def test_verdicts(tool, values, dice, shown):
    result = Sitting(tool).do("roll", dice, **values).result
    assert shown.replace(" ", "") in result.replace(" ", "")


@pytest.mark.parametrize("faces", ["", "1 2", "1 2 7", "a b c", "146"])
def test_bad_faces_log_nothing_and_stay_in_the_field(faces):
    check = Sitting("3d6.check").do("faces", thrown=faces)
    assert (check.rolls, check.values["thrown"], "refusal" in check.html) == ([], faces, True)


def test_a_reroll_repeats_the_check_as_it_was_rolled_and_stops_at_a_critical():
    check = Sitting("ddj.check").do("roll", [5], modifier=2)
    check.do(check.offered("reroll"), [20], modifier=9)
    assert "20 + 2 = 22 critical success" in check.result
    assert check.offered("reroll") is None


def test_damage_is_never_offered_without_the_dodge():
    attack = Sitting("ddj.attack")
    assert attack.do("roll", [3]).offered("step/damage") is None
    attack.do("roll", [15])
    assert attack.offered("step/damage")
    attack.do(attack.offered("step/dodge"), [2])
    attack.do(attack.offered("step/damage"), [8])
    assert attack.rolls[-1]["figures"] == [{"name": "ddj.hp_lost", "value": 9}]
    assert attack.offered("step") is None


@pytest.mark.parametrize(
    ("tool", "values", "answers"),
    [
        (
            "3d6.difficulty",
            {"av": 8},
            ["AV 10 or more chance 83.8%", "18 · Challenging chance 62.5%"],
        ),
        (
            "ddj.difficulty",
            {"modifier": 2},
            ["+9 or more against 15 chance 75%", "Difficulty 11 chance 60%"],
        ),
        (
            "3d6.time",
            {"amount": 7, "step": "round", "into": "minute"},
            ["1 minute with 2 rounds", "14 attempts"],
        ),
        (
            "ddj.xp",
            {"xp": 90, "change": "70 XP"},
            ["Level 2 reached", "Level 3 reached", "90 XP to level 4"],
        ),
        (
            "ddj.xp",
            {"xp": 160, "change": "−999"},
            ["XP stops at 0", "Level 3 lost", "Level 2 lost"],
        ),
    ],
)
def test_calculators(tool, values, answers):
    text = Sitting(tool).do(**values).text
    assert [answer for answer in answers if answer not in text] == []


def test_values_come_from_a_link_then_the_character_then_the_form():
    check = Sitting("ddj.party").do("sample").open("ddj.check")
    assert check.do(preset="covert_action", modifier=9).values["modifier"] == "3"
    assert check.do(modifier=5).values["modifier"] == "5"  # an edit after that stays
    check.open("ddj.check").do(pinned={"preset": "dexterity", "modifier": "7"})
    assert check.do().values["modifier"] == "7"
    example = Sitting(
        "ddj.check", stored=check.stored, options={"example": "", "preset": "dexterity"}
    )
    assert example.do("roll", [4]).rolls[0]["throws"][0]["formula"] == "d20"


def test_a_3d6_character_supplies_skill_plus_attribute():
    check = Sitting("3d6.party").do("sample").open("3d6.check")
    assert check.values["av"] == "6"
    assert check.do(skill="", attribute="Men").values["av"] == "2"


def test_names_and_labels_stay_text():
    sitting = Sitting("ddj.party").do("sample")
    who = sitting.table.characters[0].id
    pages = [sitting.do(sheet="on").type(f"edit/{who}/name", HOSTILE).html]
    pages += [sitting.open(tool).html for tool in ("ddj.check", "ddj.award")]
    pages.append(sitting.open("ddj.group").do("roll", purpose=HOSTILE).html)
    sitting.open("ddj.encounter").do("party").do("enemies", enemy=HOSTILE).do("start")
    pages.append(sitting.do(sitting.offered("attack")).html)
    pages.append(sitting.open("ui.roll").do("roll", formula=f"d6 # {HOSTILE}").html)
    entry = {"number": 1, "time": 0, "tap": "t", "undone": False, "record": sitting.rolls[-1]}
    request = {"ask": "log", "language": "ru", "entries": [json.dumps(entry), "[" * 9999]}
    reply = json.loads(handle(json.dumps(request)))
    line, damaged = reply["lines"]
    for html in (*pages, line, reply["entries"][0]):
        assert "<img" not in html
        assert HOSTILE in text_of(html)
    assert "повреждена" in damaged
