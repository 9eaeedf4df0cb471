"""Every roll of the book's tools can be typed, as faces or as a total."""

import pytest

from rulebook.stored.codec import load
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.view.cards import for_a_chat
from tests.support.sitting import Sitting


def last_throws(sitting):
    return [(throw["faces"], throw["called"]) for throw in sitting.rolls[-1]["throws"]]


def hit(**values):
    return Sitting("ddj.attack").do("faces/hit", thrown=17, **values)


@pytest.mark.parametrize(("total", "face"), [("23", 20), (" +4 ", 1)])
def test_the_total_of_a_d20_gives_its_face_and_its_critical(total, face):
    check = Sitting("ddj.check").do("faces", modifier=3, thrown=total)
    assert last_throws(check) == [([face], None)]
    assert "critical" in check.rolls[0]["throws"][0]["mark"]
    assert (check.values["thrown"], check.offered("reroll")) == ("", None)


def test_the_total_of_several_dice_shows_no_faces():
    check = Sitting("3d6.check").do("faces", av=4, difficulty=14, thrown=15)
    assert last_throws(check) == [([], 15)]
    assert 'class="die' not in check.output
    shown = for_a_chat(Words("en"), load(Record, check.rolls[0]))
    assert "3d6+4 → total = 15 · Success" in shown


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("24", "d20+3 gives a total from 4 to 23"),
        ("3", "d20+3 gives a total from 4 to 23"),
        ("7,5", "needs 1 face"),
        ("21+", "from 1 to 20"),
        ("10+2", "With 10 on the die, d20+3 comes to 13"),
        ("10-3", "With 10 on the die, d20+3 comes to 13"),
        ("10 3", "needs 1 face"),
        ("", "Type the faces or the total"),
    ],
)
def test_an_impossible_roll_names_the_cause_and_stays_typed(typed, said):
    check = Sitting("ddj.check").do("faces", modifier=3, thrown=typed)
    assert said in check.result
    assert (check.rolls, check.values["thrown"]) == ([], typed)


def test_either_side_of_an_opposed_roll_is_typed_or_rolled():
    opposed = Sitting("3d6.opposed").do("faces", av=3, other_av=4, thrown=14, other_thrown="3 4 5")
    assert last_throws(opposed) == [([], 14), ([3, 4, 5], None)]
    assert "Loss margin 2" in " ".join(opposed.result.split())
    contest = Sitting("ddj.opposed").do("faces", [9], other_modifier=2, other_thrown=12)
    assert last_throws(contest) == [([9], None), ([10], None)]
    assert "Real dice on one side" in contest.result
    contest.do(contest.offered("recontest/other"), real_dice="on", other_thrown=5)
    assert last_throws(contest) == [([9], None), ([3], None)]


def test_a_whole_attack_is_typed():
    attack = (
        hit(dice="2d6").do("faces/dodge", dodge_thrown=18).do("faces/reroll", dodge_thrown="2+")
    )
    attack.do("faces/damage", damage_thrown=9)
    assert [roll["throws"][0]["faces"] for roll in attack.rolls] == [[15], [18], [2], []]
    assert attack.rolls[-1]["figures"][0]["value"] == 9
    assert "total =" in attack.do().result


@pytest.mark.parametrize(
    ("dice", "typed", "dealt"),
    [
        ("2d6!", {"damage_thrown": "6 2 3"}, 11),
        ("2d6!", {"damage_thrown": 40}, 40),
        ("2d10ro1", {"damage_thrown": "1 0 4"}, 14),
        ("d4-9", {"damage_thrown": 0}, 0),
        ("999d1000", {"damage_thrown": 500_000}, 500_000),
        ("2d6*2", {"damage_thrown": 7}, "never comes to 7"),
        ("d6!", {"damage_thrown": 6}, "never comes to 6"),
        ("2d6!", {"damage_thrown": "6 2"}, "needs more faces"),
        ("2d6", {"damage_thrown": 0}, "from 2 to 12"),
    ],
)
def test_typed_damage_follows_its_formula(dice, typed, dealt):
    attack = hit(kind="ranged", dice=dice).do("faces/damage", **typed)
    if isinstance(dealt, str):
        assert dealt in attack.result
        assert len(attack.rolls) == 1
    else:
        assert attack.rolls[-1]["figures"][0]["value"] == dealt


@pytest.mark.parametrize("actions", [["roll"], ["hidden", "reveal"]])
def test_in_a_group_only_the_typed_roll_is_marked(actions):
    gm = Sitting("ddj.party").do("sample").open("ddj.group")
    second = gm.table.characters[1]
    gm.do(real_dice="on", **{f"{second.id}_thrown": "12+"})
    for action in actions:
        gm.do(action)
    records = [entry["record"] for entry in gm.log]
    marked = [r["throws"][0]["who"] for r in records if "ui.real_dice_used" in r["notes"]]
    assert marked == [second.name]


@pytest.mark.parametrize(
    ("text", "throw"),
    [(" 15 ", ([], 15)), ("3 4 5", ([3, 4, 5], None)), ("3,4+5", ([3, 4, 5], None))],
)
def test_one_field_reads_the_faces_or_the_total_of_several_dice(text, throw):
    check = Sitting("3d6.check").do("faces", av=4, thrown=text)
    assert last_throws(check) == [throw]
    assert check.rolls[0]["notes"] == ["ui.real_dice_used"]
    assert check.values["thrown"] == ""


@pytest.mark.parametrize("text", ["345", "11+4", "3 4 7", "many"])
def test_what_is_neither_stays_in_the_one_field(text):
    check = Sitting("3d6.check").do("faces", av=4, thrown=text)
    assert (check.rolls, check.values["thrown"]) == ([], text)


@pytest.mark.parametrize(
    ("modifier", "text", "face", "label"),
    [
        (3, "14", 11, "The total."),
        (3, "+14", 11, "The total."),
        (3, "14+", 14, "What the dice show"),
        (3, " 14 ＋ 3 ", 14, "What the dice show"),
        (-3, "−2", 1, "The total."),
        (-3, "14+", 14, "What the dice show"),
        (-3, "14−3", 14, "What the dice show"),
    ],
)
def test_one_field_says_whether_it_reads_a_d20_or_its_total(modifier, text, face, label):
    check = Sitting("ddj.check").do(modifier=modifier, thrown=text)
    assert label in check.text
    assert last_throws(check.do("faces")) == [([face], None)]


@pytest.mark.parametrize(("modifier", "number"), [(3, 1), (-1, 20)])
def test_a_number_that_can_only_be_the_die_is_offered_and_never_guessed(modifier, number):
    check = Sitting("ddj.check").do("faces", modifier=modifier, thrown=number)
    assert not check.rolls
    assert f'data-fill="thrown" value="{number}+"' in check.output


def test_a_fight_keeps_real_dice_out_from_turn_to_turn_and_after_a_reload():
    gm = Sitting("ddj.party").do("sample").open("ddj.encounter")
    gm.do(f"begin/{gm.table.encounters[0].id}/0")
    assert (gm.values["real_dice"], "thrown" in gm.values) == ("", False)
    assert "thrown" in gm.do(real_dice="on").do("next").values
    gm.remembered = {"real_dice": "on"}
    assert "thrown" in gm.open("ddj.encounter").values
