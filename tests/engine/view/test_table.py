import json
import re

import pytest

from tests.support.sitting import Sitting


@pytest.fixture
def party():
    return Sitting("ddj.party").do("sample")


@pytest.fixture
def fight(party):
    party.open("ddj.encounter").do("party").do("enemies", enemy="Goblin × 3", ambush="on")
    return party.do("start", [20, 15, 10, 5, 3, 2, 1])


def names(sitting):
    return [fighter.name for fighter in sitting.table.combatants]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Goblin × 2", ["Goblin 1", "Goblin 2"]),
        ("гоблин х2", ["гоблин 1", "гоблин 2"]),
        ("2 x Wolf", ["Wolf 1", "Wolf 2"]),
        ("Rex 2", ["Rex 2"]),
    ],
)
def test_packs_of_enemies(typed, expected):
    assert names(Sitting("ddj.encounter").do("enemies", enemy=typed)) == expected


def test_reinforcements_get_new_numbers(fight):
    assert "Goblin 4" in names(fight.do("enemies", enemy="Goblin"))


def test_damage_comes_off_hp_once_and_undo_gives_it_back(fight):
    fight.do(fight.offered("attack"), [18]).do("step/damage", [6])
    assert fight.table.characters[0].hp == 8
    assert "no longer open" in fight.do("step/damage").result
    assert fight.undo().table.characters[0].hp == 14
    assert "Damage · Goblin 1 → Mira" in fight.undone
    assert [entry["undone"] for entry in fight.log[-2:]] == [False, True]
    assert fight.offered("step/dodge")


def test_at_zero_hp_the_gm_decides_and_the_next_attack_finds_another_target(fight):
    mira, boris, *_ = fight.table.characters
    fight.type(f"edit/{mira.id}/hp", "2")
    fight.do(fight.offered("attack"), [18]).do("step/damage", [6])
    assert "Mira is at 0 HP. The GM decides" in fight.result
    assert boris.id in fight.do("next").offered("attack")


def test_a_swap_takes_the_turn_but_the_gm_can_override(fight):
    fight.do(f"turn/{fight.table.characters[0].id}").do("swap/dagger")
    assert [weapon.id for weapon in fight.table.actor.usable_weapons] == ["dagger", "hands"]
    assert "if the GM allows" in fight.do(fight.offered("attack"), [5]).result


def test_undo_reaches_back_fifty_changes(fight):
    states = [fight.table, *(fight.do("next").table for _ in range(51))]
    assert [fight.undo().table for _ in range(50)] == states[-2:0:-1]
    assert "nothing to undo" in fight.undo().undone


def test_typing_a_number_is_one_change_and_passes_through_no_level(party):
    field = f"edit/{party.table.characters[0].id}/xp"
    for text in ("1", "14", "14000", "140"):
        party.type(field, text, visit="one")
    assert party.table.characters[0].ledger.reached == 2
    assert party.undo().table.characters[0].ledger.xp == 90


def test_a_spontaneous_check_gives_nothing_away_until_revealed(party):
    group = party.open("ddj.group").do("hidden", [2, 9, 12, 19], purpose="The trap", difficulty=777)

    def told(seen):
        secrets = ("The trap", r"(?<!\w)777(?!\w)", "nvestigation", "failure")
        return [bool(re.search(secret, seen)) for secret in secrets]

    for seen in (group.html, json.dumps(group.log), group.open("ddj.group").html):
        assert not any(told(seen))
    assert len(group.rolls) == 4
    assert all(told(group.do("reveal").html))
    assert all(told(json.dumps(group.log)))
    assert "Investigation · The trap" in group.result


def test_limits_are_named_and_change_nothing(party):
    notes = f"edit/{party.table.characters[0].id}/notes"
    assert len(party.type(notes, "я" * 5000).table.characters[0].notes) == 5000
    for _ in range(96):
        party.do("add")
    party.open("ddj.encounter").do("party").do("enemies", count=200)
    before = dict(party.stored)
    assert "300 combatants" in party.do("enemies", count=1).result
    assert "100 characters" in party.open("ddj.party").do("add").result
    assert party.stored == before
    party.do(party.offered(f"choose/{party.table.characters[0].id}"), sheet="on")
    before = dict(party.stored)
    assert "Notes: The limit is 5,000" in party.type(notes, "я" * 5001).text
    assert party.stored == before


def test_a_long_action_counts_down_and_is_announced():
    clock = Sitting("3d6.clock").do("start", long_action="Dig", amount=2, step="hour")
    assert "Dig 1 hour 40 minutes to go" in clock.do("advance/twenty_minutes").text
    assert "Done: Dig" in clock.do("advance/six_hours").result


def test_with_no_foe_standing_an_ally_is_never_the_default_target(fight):
    for goblin in fight.table.fight.npcs:
        fight.type(f"edit/{goblin.id}/hp", "0")
    fight.do(f"turn/{fight.table.characters[1].id}")
    assert fight.table.target == fight.table.fight.npcs[0]
    assert 'value="end" class="primary"' in fight.html


def test_each_visit_to_a_field_is_its_own_undo_step(party):
    notes = f"edit/{party.table.characters[0].id}/notes"
    party.do(notes, visit="first", **{notes: "The key is under the mat"})
    party.do(notes, visit="second", **{notes: ""})
    assert party.undo().table.characters[0].notes == "The key is under the mat"


@pytest.mark.parametrize("keystrokes", [("1", "15", "150", "1500"), ("1", "")])
def test_a_refused_number_leaves_the_old_one_saved(party, keystrokes):
    party.do(sheet="on")
    for text in keystrokes:
        party.type(f"edit/{party.table.characters[0].id}/armour", text, visit="one")
    assert "AP: " in party.text
    assert party.table.characters[0].armour == 12


def test_a_secret_check_hides_the_modifiers_too(party):
    party.open("ddj.group").do("hidden", preset="strength")
    assert {roll["throws"][0]["formula"] for roll in party.rolls} == {"d20"}


def test_any_check_is_one_tap_wherever_a_character_is_chosen(party):
    mira = party.table.characters[0].id
    party.type(f"edit/{mira}/name", "Mi\ud83d")  # half an emoji
    for tool, check in (("ddj.party", "dexterity"), ("ddj.check", "covert_action")):
        action = f"as/{mira}/{check}"
        assert action in party.open(tool).actions
        assert "10 + 3 = 13" in party.do(action, [10]).result


def test_3d6_modifiers_add_to_the_sheet_and_a_mistyped_one_rolls_nothing():
    party = Sitting("3d6.party").do("sample")
    assert "3d6+4" in party.do(party.offered("roll"), modifiers=-2).result
    check = party.open("3d6.check")
    assert check.do(modifiers=2).values["av"] == "8"
    assert "Modifiers: “x” is not a number" in check.do("roll", modifiers="x").result
    assert len(check.rolls) == 1


def test_an_attack_under_way_shows_its_own_target(fight):
    mira, boris, *_ = fight.table.characters
    fight.do(fight.offered("attack"), [18])
    aim = f"aim/{fight.table.actor.id}/{boris.id}/{fight.table.weapon.id}"
    assert f'value="open/{mira.id}" aria-pressed="true"' in fight.do(aim).html
    assert "no longer open" in fight.result
