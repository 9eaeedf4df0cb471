"""What a tool's screen shows is what it rolls."""

import re

import pytest

from tests.support.sitting import Sitting

TYPED_OVER = "Typed by hand"


def formulas(sitting):
    return [roll["throws"][0]["formula"] for roll in sitting.rolls]


def playing(tool):
    return Sitting(f"{tool.partition('.')[0]}.party").do("sample").open(tool)


def test_an_attacks_next_steps_use_the_fields_as_they_are_now():
    attack = Sitting("ddj.attack").do("roll", [15])
    attack.do("step/dodge", [3], target_dexterity=5, dexterity=-9, armour=40)
    attack.do("step/damage", [1, 2], dice="2d6", strength=4, target_dexterity=30)
    assert formulas(attack) == ["d20+2", "d20+5", "2d6+4"]
    assert "15 + 2 = 17Hit against AP 12" in attack.result


def test_a_mistyped_field_does_not_cost_the_attack():
    attack = Sitting("ddj.attack").do("roll", [15]).do("step/damage", dice="2d")
    assert attack.result.startswith("Damage dice: ")
    assert attack.do(dice="d6").offered("step/damage")


@pytest.mark.parametrize(
    ("values", "large"),
    [({"strength": 3, "cap_improvised": "on"}, "4"), ({"strength": -6}, "0"), ({}, "5")],
)
def test_the_damage_dealt_is_the_large_number(values, large):
    attack = Sitting("ddj.attack").do("roll", [15], kind="improvised")
    assert (
        re.search('class="total">(.*?)<', attack.do("step/damage", [4], **values).html)[1] == large
    )


def test_a_new_roll_to_hit_leaves_a_way_back_to_the_unfinished_attack():
    attack = Sitting("ddj.attack").do("roll", [15])
    assert attack.offered("back") is None
    attack.do("roll", [2]).do("roll", [3]).do("back")
    assert (attack.offered("back"), len(attack.rolls)) == (None, 3)
    assert "15 + 2 = 17" in attack.do("step/damage", [8]).result
    assert attack.do("roll", [2]).offered("back") is None


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_dodges_reroll_is_under_the_dodge_and_says_whose_it_is(in_a_fight):
    if in_a_fight:
        attack = playing("ddj.encounter").do("party").do("enemies").do("start")
        attack.do(attack.offered("attack"), [20]).do("panel/menu")
    else:
        attack = Sitting("ddj.attack").do("roll", [20])
    assert attack.offered("step/reroll") is None
    attack.do("step/dodge", [5])
    if in_a_fight:
        assert "target rerolls the dodge" in attack.do("panel/menu").text
    else:
        assert re.search("Not dodged.*target rerolls the dodge.*Can’t be rerolled", attack.result)


def test_any_check_starts_from_no_modifier_for_whoever_is_chosen():
    check = playing("ddj.check").do(preset="covert_action")
    assert (check.values["modifier"], check.do(preset="").values["modifier"]) == ("3", "0")
    check.do(modifier=6).do("who", who=check.table.characters[1].id)
    assert check.values["modifier"] == "0"


def test_a_gain_of_xp_is_not_remembered():
    lookup = Sitting("ddj.xp")
    lookup.remembered = {"xp": "1 400", "change": "2600"}
    assert lookup.open("ddj.xp").result.startswith("Level 8")
    assert "ddj.xp/change" not in lookup.html


@pytest.mark.parametrize(
    ("tool", "field", "dice", "reroll"),
    [
        ("ddj.check", "modifier", [5], "reroll"),
        ("ddj.opposed", "modifier", [5, 5], "recontest/other"),
        ("ddj.attack", "dexterity", [2], "step/reroll"),
        ("3d6.check", "av", [1, 2, 3], None),
        ("3d6.opposed", "av", [1, 2, 3] * 2, None),
    ],
)
def test_a_number_typed_over_the_sheets_is_marked_on_the_card(tool, field, dice, reroll):
    sitting = playing(tool)
    assert TYPED_OVER not in sitting.do("roll", dice).result
    assert TYPED_OVER in sitting.do("roll", dice, **{field: 7}).result
    if reroll:
        for _ in range(2):
            assert TYPED_OVER in sitting.do(sitting.offered(reroll), [3]).result
    assert TYPED_OVER not in sitting.do(sitting.offered("resupply")).do("roll", dice).result


def test_damage_dice_typed_over_the_sheets_mark_the_damage_only():
    attack = playing("ddj.attack").do("roll", [15]).do("step/damage", [9], dice="d10")
    assert [roll["notes"] for roll in attack.rolls] == [[], ["ui.typed_over"]]


def test_a_links_house_rules_are_saved_only_on_a_yes():
    attack = playing("ddj.attack").do(pinned={"ties_hit": "on"}).do("roll", [9], armour=12)
    assert (attack.rolls[-1]["verdict"], attack.table.house.ties_hit) == ("ddj.hit", False)
    assert re.search("<details[^>]* open", attack.html)
    assert not attack.do("house/cap_improvised", cap_improvised="on").table.house.ties_hit
    assert attack.do("adopt").table.house.ties_hit
    assert attack.offered("adopt") is None


def test_a_fight_shows_and_uses_the_tables_house_rules():
    fight = playing("ddj.encounter").do("party").do("enemies").do("start", [20, 4, 3, 2, 1])
    Sitting("ddj.attack", stored=fight.stored).do("house/ties_hit", ties_hit="on")
    assert fight.do(fight.offered("attack"), [8]).rolls[-1]["verdict"] == "ddj.hit"
    assert fight.do("panel/menu").values["ties_hit"] == "on"
    assert not fight.do("house/ties_hit", ties_hit="").table.house.ties_hit


def test_a_fight_attacks_the_target_on_the_screen():
    fight = playing("ddj.encounter").do("party").do("enemies", enemy="Rat × 2")
    fight.do("enemies", enemy="Dog", allied="on").do("start", [20, 6, 5, 4, 3, 2, 19])
    assert "Dog ally" in fight.text
    first, second, _ = fight.table.fight.npcs
    on_screen = fight.offered("attack")
    assert first.id in on_screen
    other_tab = Sitting("ddj.encounter", stored=fight.stored).do(f"target/{second.id}")
    assert second.id in other_tab.offered("attack")
    assert "Bow → Rat 1" in fight.do(on_screen, [2]).result
    # Its own tap on a row counts, though the button has yet to be redrawn.
    assert "Bow → Rat 2" in fight.do(f"target/{second.id}").do(on_screen, [2]).result


@pytest.mark.parametrize(
    ("tool", "field", "far", "near"),
    [("ddj.difficulty", "modifier", 25, 2), ("3d6.difficulty", "av", 40, 8)],
)
def test_about_60_percent_says_when_it_is_out_of_reach(tool, field, far, near):
    assert "60% is out of reach" in Sitting(tool).do(**{field: far}).text
    assert "out of reach" not in Sitting(tool).do(**{field: near}).text


@pytest.mark.parametrize(("tool", "field"), [("ddj.check", "thrown"), ("3d6.check", "thrown")])
def test_faces_in_the_closed_fold_do_not_touch_the_roll(tool, field):
    check = Sitting(tool).do("roll", **{field: "99"})
    assert (len(check.rolls), "Real dice." in check.result) == (1, False)
    assert check.do("roll", real_dice="on").result.startswith("Total with modifiers, or faces")
    assert "data-repeats" not in check.html


@pytest.mark.parametrize("tool", ["3d6.time", "3d6.clock"])
def test_russian_time_labels_need_no_case_of_their_options(tool):
    text = Sitting(tool, "ru").text
    assert "Единица времени" in text
    assert not re.search("Чего|Перевести в", text)
