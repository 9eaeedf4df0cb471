"""The house rules in an attack that is under way, and with real dice."""

import pytest

from rulebook.systems.ddj.character import BARE_HANDS
from tests.support.sitting import Sitting


def switch(sitting, rule, text="on"):
    """As from another tab."""
    other = Sitting("ddj.attack", stored=dict(sitting.stored)).do(f"house/{rule}", **{rule: text})
    sitting.stored = other.stored
    return sitting.do()


def strong_and_capped():
    """The first character has Strength 5, so bare hands roll 6 to 9."""
    party = Sitting("ddj.party").do("sample")
    party.type(f"edit/{party.table.characters[0].id}/strength", "5")
    return switch(party, "cap_improvised")


@pytest.mark.parametrize(("before", "since", "verdict"), [("", "on", "hit"), ("on", "", "miss")])
@pytest.mark.parametrize("first", [2, 15])
def test_a_reroll_follows_the_rule_of_now(first, before, since, verdict):
    attack = switch(Sitting("ddj.attack"), "ties_hit", before).do("roll", [first])
    switch(attack, "ties_hit", since).do("step/reroll", [10])
    assert attack.rolls[-1]["verdict"] == f"ddj.{verdict}"


def test_a_rerolled_dodge_leaves_the_hit_as_it_was_judged():
    attack = switch(Sitting("ddj.attack"), "ties_hit").do("roll", [10]).do("step/dodge", [2])
    assert switch(attack, "ties_hit", "").do("step/reroll", [3]).offered("step/damage")


@pytest.mark.parametrize(
    "typed", [{"damage_thrown": 4}, {"damage_thrown": 8}, {"damage_thrown": "3+"}]
)
def test_capped_damage_can_be_called_as_the_cap(typed):
    attack = switch(Sitting("ddj.attack"), "cap_improvised")
    attack.do("roll", [15], kind="improvised", strength=5).do("faces/damage", **typed)
    assert attack.rolls[-1]["figures"] == [{"name": "ddj.hp_lost", "value": 4}]


@pytest.mark.parametrize(
    ("cap", "strength", "total"), [("", 5, 4), ("on", 5, 3), ("on", 5, 5), ("on", -1, 4)]
)
def test_a_total_that_no_roll_comes_to_is_still_refused(cap, strength, total):
    attack = switch(Sitting("ddj.attack"), "cap_improvised", cap)
    attack.do("roll", [15], kind="improvised", strength=strength)
    attack.do("faces/damage", damage_thrown=total)
    assert (len(attack.rolls), 'class="refusal"' in attack.html) == (1, True)


def test_the_cap_can_be_called_on_a_sheet():
    sheet = strong_and_capped().open("ddj.character")
    sheet.do(f"damage/{sheet.table.characters[0].id}/{BARE_HANDS.id}", real_dice="on", thrown=4)
    assert sheet.rolls[-1]["figures"] == [{"name": "ddj.hp_lost", "value": 4}]


def in_a_fight(sitting):
    return sitting.open("ddj.encounter").do("party").do("enemies").do("start", [20, 4, 3, 2, 1])


def test_the_cap_can_be_called_in_a_fight():
    fight = in_a_fight(strong_and_capped())
    whole = fight.table.target.hp
    fight.do(fight.offered("attack"), [19], weapon=BARE_HANDS.id)
    fight.do("step/damage", real_dice="on", thrown=4)
    assert fight.table.target.hp == whole - 4


def test_a_reroll_in_a_fight_follows_the_rule_of_now():
    fight = in_a_fight(Sitting("ddj.party").do("sample"))
    tie = fight.table.target.armour - fight.table.actor.dexterity
    switch(fight.do(fight.offered("attack"), [2]), "ties_hit").do("step/reroll", [tie])
    assert fight.rolls[-1]["verdict"] == "ddj.hit"
