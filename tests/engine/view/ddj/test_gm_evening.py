"""What the GM types and reads in the course of an evening."""

import re

import pytest

from tests.support.sitting import Sitting

MARK = "\N{LEFT-TO-RIGHT MARK}"


@pytest.fixture
def fight():
    gm = Sitting("ddj.party").do("sample").open("ddj.encounter")
    return gm.do(f"begin/{gm.table.encounters[0].id}/0", [20, 6, 5, 4, 3, 2, 1])


def on_enter(gm):
    return re.search('class="typed"[^>]*><div data-enter="([^"]*)"', gm.html)[1]


def test_enter_rolls_a_number_typed_since_the_last_drawing_and_else_ends_the_turn(fight):
    actor = fight.do(real_dice="on").table.fight.current
    fight.do(on_enter(fight), thrown="2+")
    assert on_enter(fight) in fight.actions
    fight.do(on_enter(fight), thrown="3+")
    assert (fight.table.fight.current, fight.table.exchange.hit_face) == (actor, 3)
    stale = on_enter(fight)
    following = fight.do(stale).table.fight.current
    assert following != actor
    assert fight.do(stale).table.fight.current == following


def test_enter_does_not_attack_while_a_fighters_checks_are_open(fight):
    assert on_enter(fight.do(f"open/{fight.table.target.id}", real_dice="on")) == ""


def test_a_fireball_says_its_amount_before_its_dice(fight):
    fight.do("panel/wound").do("wound/typed", [1] * 4, wound_amount="4d6")
    assert fight.result.startswith("Damage: 4")
    assert fight.result.endswith("3 of 7 HP left.")


def test_those_who_reach_one_level_are_named_together(fight):
    assert "Level 2 reached: Mira, Boris, Lada, Tim." in fight.do("end").do("award").result


def test_right_to_left_names_keep_their_places(fight):
    actor, target = fight.table.actor.id, fight.table.target.id
    fight.do(f"open/{actor}").type(f"edit/{actor}/name", "דן")
    fight.do(f"open/{target}").type(f"edit/{target}/name", "זאב").do(fight.offered("attack"), [2])
    assert "\u2068זאב\u2069 — " in fight.do("panel/menu").html
    assert f"{MARK}דן{MARK} → {MARK}זאב{MARK}" in fight.open("table.undo").text
    assert f"{MARK}שד{MARK} × 2" in fight.open("ddj.prepare").do("new_encounter", who="2 שד").text


def test_a_prepared_npcs_check_is_typed():
    gm = Sitting("ddj.party").do("sample").open("ddj.prepare")
    gm.do(f"show/{gm.table.bestiary[0].id}", real_dice="on")
    assert gm.values["thrown"] == ""
    assert "d20 17" in gm.do(gm.offered("check/"), thrown=17).result


def test_3d6_checks_of_the_party_and_the_group_are_typed():
    gm = Sitting("3d6.party").do("sample").do(real_dice="on")
    assert gm.values["thrown"] == ""
    assert "+ 6 = 21" in gm.do(gm.offered("roll/"), thrown="4 5 6").result
    woody = gm.table.characters[0].id
    assert gm.open("3d6.group").do(real_dice="on").values[f"{woody}_thrown"] == ""
    gm.do("roll", [1, 1, 1], **{f"{woody}_thrown": 15})
    assert ["ui.real_dice_used" in roll.get("notes", ()) for roll in gm.rolls[-2:]] == [True, False]
    assert re.search("Woody.*15.*Vanya", gm.result)


def test_the_gm_spends_a_new_levels_point_where_the_rewards_are():
    gm = Sitting("ddj.party").do("sample").open("ddj.award").do("give", amount=10)
    mira = gm.table.characters[0]
    assert f"point/{mira.id}/luck/1" in gm.html.partition('id="rewards"')[2]
    after = gm.do(f"point/{mira.id}/luck/1").table.characters[0]
    assert (after.luck, after.points) == (mira.luck + 1, mira.points - 1)
