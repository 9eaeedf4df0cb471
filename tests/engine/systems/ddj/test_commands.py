"""The tables' commands, with no view."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rulebook import RulesError
from rulebook.dice import ScriptedFaces
from rulebook.systems.ddj import Attack, DamageKind
from rulebook.systems.ddj import fight_commands as fights
from rulebook.systems.ddj.attack import Stage, Step
from rulebook.systems.ddj.attack_odds import chances_to_drop
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.fight import Fight, Side
from rulebook.systems.ddj.house_commands import HouseRule, SetHouseRule
from rulebook.systems.ddj.party_commands import RemoveCharacter
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.sheet_commands import EditWeapon, RemoveWeapon, Score, SetScore
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn_commands import Aim, RollToHit, SwapGear, TakeStep
from rulebook.systems.ddj.xp_commands import AwardXp
from rulebook.systems.three_d6.clock import Clock, Extra
from rulebook.systems.three_d6.table import Table as ClockTable

SWORD = Weapon("sword", "Sword", DamageKind.MELEE, "d8")


def after(table, *commands, faces=()):
    source = ScriptedFaces(faces)
    for command in commands:
        table = table.apply(command, source)
    return table


@pytest.fixture
def table():
    """Anna, Bob, their dog and a wolf, in that order."""
    return after(
        Table((Character("anna", "Anna", weapons=(SWORD,)), Character("bob", "Bob"))),
        fights.BringParty(),
        fights.BringNpcs((Npc("dog", "Dog"),), Side.PARTY),
        fights.BringNpcs((Npc("wolf", "Wolf", 30, 30),)),
        fights.RollInitiative(),
        faces=[20, 15, 10, 5],
    )


@pytest.fixture
def hit(table):
    return after(table, RollToHit("anna", "wolf", "sword"), faces=[15])


@pytest.mark.parametrize(
    "command",
    [
        fights.BringParty(),
        fights.RollInitiative(),
        fights.MoveInOrder("anna", -1),
        fights.Leave("nobody"),
        Aim("anna", "anna", "sword"),
        RollToHit("bob", "wolf", "hands"),
        RollToHit("anna", "wolf", "axe"),
        TakeStep(Step.DAMAGE),
        SwapGear("axe"),
        SetScore("wolf", Score.WEAPON_SLOTS, 1),
        SetScore("anna", Score.HP, -1),
        EditWeapon("anna", "sword", dice="2d"),
        AwardXp(("anna",), 10**9),
    ],
    ids=repr,
)
def test_a_closed_command_says_so_and_is_refused(table, command):
    assert not table.is_open(command)
    with pytest.raises(RulesError):
        table.apply(command)


def test_open_damage_keeps_its_attack_from_being_replaced(hit):
    again = RollToHit("anna", "wolf", "sword")
    assert (hit.is_open(again), hit.is_open(TakeStep(Step.DAMAGE))) == (False, True)
    dealt = after(hit, TakeStep(Step.DAMAGE), faces=[8])
    assert (dealt.is_open(again), dealt.is_open(TakeStep(Step.DAMAGE))) == (True, False)


def test_targets_follow_sides(table):
    turns = [after(table, *[fights.NextTurn()] * n) for n in range(4)]
    targets = {turn.actor.id: turn.target.id for turn in turns}
    assert targets == {"anna": "wolf", "bob": "wolf", "dog": "wolf", "wolf": "anna"}


def test_a_target_holds_for_one_turn_and_a_weapon_for_the_fight(table):
    aimed = after(table, Aim("anna", "dog", "hands"))
    assert (aimed.target.id, aimed.weapon.id) == ("dog", "hands")
    later = after(aimed, *[fights.NextTurn()] * 4)
    assert (later.target.id, later.weapon.id) == ("wolf", "hands")


def test_steps_not_yet_rolled_follow_the_sheets_and_rolled_ones_stand(hit):
    changed = after(
        hit,
        SetScore("anna", Score.DEXTERITY, -9),
        SetScore("wolf", Score.ARMOUR, 30),
        SetScore("wolf", Score.DEXTERITY, 5),
        TakeStep(Step.DODGE),
        SetScore("wolf", Score.DEXTERITY, 20),
        SetScore("anna", Score.STRENGTH, 2),
        EditWeapon("anna", "sword", dice="2d6"),
        TakeStep(Step.DAMAGE),
        SetScore("anna", Score.STRENGTH, 9),
        faces=[4, 6, 6],
    )
    made = changed.exchange
    assert (made.hit_roll.total, made.attack.armour, made.dodge_roll.total) == (15, 10, 9)
    assert (made.damage, changed.fighter("wolf").hp) == (14, 16)


def test_a_house_rule_reaches_the_damage_but_not_a_rolled_hit(table):
    tie = after(
        table,
        SetHouseRule(HouseRule.TIES_HIT, on=True),
        SetScore("anna", Score.STRENGTH, 3),
        RollToHit("anna", "wolf", "hands"),
        SetHouseRule(HouseRule.TIES_HIT, on=False),
        SetHouseRule(HouseRule.CAP_IMPROVISED, on=True),
        TakeStep(Step.DAMAGE),
        faces=[10, 4],
    )
    assert (tie.exchange.stage, tie.exchange.damage) == (Stage.DAMAGED, 4)


def test_a_weapon_removed_after_its_hit_still_deals_its_damage(hit):
    dealt = after(hit, RemoveWeapon("anna", "sword"), TakeStep(Step.DAMAGE), faces=[8])
    assert dealt.fighter("wolf").hp == 22


def test_mending_drops_what_dangles_and_nothing_else(hit):
    assert hit.mended() is hit
    nobody = replace(hit, characters=()).mended().fight
    assert (nobody.ids, nobody.current, nobody.strike) == (["dog", "wolf"], "dog", None)
    no_wolf = hit.with_fight(replace(hit.fight, npcs=hit.fight.npcs[:1])).mended().fight
    assert (no_wolf.ids, no_wolf.current, no_wolf.strike) == (["anna", "bob", "dog"], "anna", None)
    no_places = hit.with_fight(replace(hit.fight, order=hit.fight.order[1:3])).mended().fight
    assert (no_places.ids, no_places.current) == (["bob", "dog", "wolf"], "bob")
    clock = Clock(0, 0, ("gone", "rat"), (Extra("rat", "Rat"),))
    assert ClockTable(clock=clock).mended().clock.acted == ("rat",)


def test_the_fight_ends_with_its_last_fighter(table):
    leaving = fights.Leave("dog"), fights.Leave("wolf"), *map(RemoveCharacter, ("anna", "bob"))
    assert after(table, *leaving).fight == Fight()


@pytest.mark.parametrize(("dice", "hp"), [("d8", 7), ("d8", 50), ("d8+3", 500), ("d4-2", 20)])
def test_the_chance_to_drop_runs_from_slim_to_near_certain(dice, hp):
    rows = chances_to_drop(Attack(2, 12, DamageKind.RANGED, dice, target_dexterity=1), hp)
    assert 5 <= len(rows) <= 8
    assert Fraction(1, 100) <= rows[0].plain < Fraction(1, 4)
    assert rows[-1].plain >= Fraction(99, 100)
    assert rows[-1].dodging >= Fraction(9, 10)


def test_a_sure_hit_that_is_always_dodged_has_both_columns():
    rows = chances_to_drop(Attack(30, 0, DamageKind.RANGED, "5", target_dexterity=99), 12)
    assert rows == [(3, 1, 0)]
