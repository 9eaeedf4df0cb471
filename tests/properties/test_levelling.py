"""Rewards reach the sheet once, leave with their level and return with it."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.errors import RulesError
from rulebook.stored.codec import dump, load
from rulebook.systems.ddj import LEVELS
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entry_commands import DescribeEntry, RemoveEntry
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import added_up
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp, ChangePick, CorrectXp, MovePoint, PickReward

MIRA = Character("m", "Mira", hp=9, max_hp=14)
NUMBERS = ("max_hp", "inventory_slots", "weapon_slots", "magic_receptivity", "points")
totals = st.sampled_from([level.xp + extra for level in LEVELS for extra in (0, 7)])


def after(character, command):
    return Table((character,)).apply(command).characters[0]


def at(character, xp):
    return after(character, AwardXp(("m",), xp - character.ledger.xp))


def typed_in(character, xp):
    return after(character, CorrectXp("m", xp - character.ledger.xp))


def numbers(character):
    return [getattr(character, name) for name in NUMBERS]


def played(character, steps):
    for what, xp in steps:
        picks, points = character.ledger.open_picks, character.points
        if what == "award":
            character = at(character, xp)
        elif what == "type":
            character = typed_in(character, xp)
        elif what == "pick" and picks:
            line = picks[xp % len(picks)]
            pick = Pick(line.level, line.number, line.options[xp % 2].kind)
            character = after(character, PickReward("m", pick))
        elif what == "point" and points:
            character = after(character, MovePoint("m", list(Stat)[xp % 5], points // abs(points)))
    return character


def steps(*kinds):
    return st.lists(st.tuples(st.sampled_from(kinds), totals), max_size=14)


@settings(max_examples=200)
@given(steps("award", "award", "type", "pick", "pick", "point"))
def test_the_sheet_holds_each_reward_that_its_levels_gave_here_exactly_once(history):
    mira = played(MIRA, history)
    given_here = (line for line in mira.ledger.lines if line.level not in mira.ledger.typed_in)
    earned = dict(added_up(line.granted for line in given_here if line.granted))
    kinds = ("hp", "inventory_slot", "weapon_slot", "magic_receptivity", "modifier_point")
    hp, *slots, points = (earned.pop(kind, 0) for kind in kinds)
    assert numbers(mira) == [14 + hp, *slots, points - sum(map(mira.modifier, Stat))]
    active = [entry.reward for entry in mira.entries if not mira.is_suspended(entry)]
    assert {reward: active.count(reward) for reward in active} == earned
    assert mira.hp <= mira.max_hp


@settings(max_examples=120)
@given(totals, steps("award", "type", "pick", "point"), totals)
def test_a_loss_and_a_regain_restore_any_sheet(migrated_xp, history, low):
    mira = played(replace(MIRA, ledger=Ledger(migrated_xp)), history)
    back = at(at(mira, min(low, mira.ledger.xp)), mira.ledger.xp)
    assert (numbers(back), back.entries, back.blanks) == (numbers(mira), mira.entries, mira.blanks)
    assert back.ledger.open_picks == mira.ledger.open_picks
    assert back.hp <= mira.hp
    assert load(Character, dump(back)) == back


@settings(max_examples=120)
@given(steps("award", "pick", "point"), st.lists(totals, max_size=4))
def test_typed_xp_moves_the_levels_granted_here_as_an_award_would_and_grants_no_more(
    history, typed
):
    awarded = corrected = played(MIRA, history)
    top = LEVELS[awarded.ledger.reached - 1].xp
    for xp in typed:
        awarded, corrected = at(awarded, min(xp, top)), typed_in(corrected, xp)
        assert replace(corrected, ledger=awarded.ledger) == awarded
        assert (corrected.points, corrected.blanks) == (awarded.points, awarded.blanks)
        assert corrected.ledger.open_picks == awarded.ledger.open_picks


@settings(max_examples=60)
@given(totals, st.lists(totals, max_size=4))
def test_levels_that_were_typed_in_take_nothing_back_and_give_nothing(typed, awards):
    mira = typed_in(replace(MIRA, inventory_slots=9), typed)
    for xp in awards:
        mira = at(mira, min(xp, typed))
        assert (numbers(mira), mira.hp, mira.entries) == ([14, 9, 0, 0, 0], 9, ())


def test_a_mistyped_total_that_is_put_right_costs_no_reward():
    mistyped = typed_in(typed_in(MIRA, 9_000), 90)
    assert at(mistyped, 2_700) == at(MIRA, 2_700)
    assert typed_in(MIRA, 9_000).ledger.open_picks == []


def test_hp_rises_with_its_maximum_the_first_time_only():
    picked = after(at(MIRA, 150), PickReward("m", Pick(3, 0, "hp")))
    assert (picked.hp, picked.max_hp) == (14, 19)
    lost = at(replace(picked, hp=19), 149)
    assert (lost.hp, lost.max_hp, at(lost, 150).hp, at(lost, 150).max_hp) == (14, 14, 14, 19)


def test_a_spent_point_is_owed_and_the_player_picks_which_to_return():
    spent = after(at(MIRA, 100), MovePoint("m", Stat.LUCK, 1))
    assert (at(spent, 0).points, at(spent, 0).luck) == (-1, 1)
    returned = after(at(spent, 0), MovePoint("m", Stat.STRENGTH, -1))
    assert (returned.points, returned.strength, at(returned, 100).points) == (0, -1, 1)


def test_a_changed_pick_leaves_the_sheet_as_if_it_had_been_the_first():
    mira = at(MIRA, LEVELS[-1].xp)
    for line in mira.ledger.open_picks:
        one, other = (Pick(line.level, line.number, option.kind) for option in line.options)
        for first, second in ((one, other), (other, one)):
            changed = after(after(mira, PickReward("m", first)), ChangePick("m", second))
            assert changed == after(mira, PickReward("m", second))


def test_changing_a_pick_neither_takes_the_last_hp_nor_erases_a_description():
    hurt = replace(after(at(MIRA, 250), PickReward("m", Pick(3, 0, "hp"))), hp=5)
    with pytest.raises(RulesError, match="Heal first"):
        after(hurt, ChangePick("m", Pick(3, 0, "modifier_point")))
    skilled = after(hurt, PickReward("m", Pick(4, 1, "skill")))
    skill, change = skilled.abilities[-1].id, ChangePick("m", Pick(4, 1, "skill_level"))
    described = after(skilled, DescribeEntry("m", skill, "Tracking"))
    with pytest.raises(RulesError, match="Tracking"):
        after(described, change)
    assert after(after(described, RemoveEntry("m", skill)), change) == after(skilled, change)
