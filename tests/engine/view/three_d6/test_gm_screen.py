"""The 3d6 GM's screen: NPCs, picking who rolls, group results, and what the clock counts down."""

import json
from dataclasses import replace

import pytest

from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Clock, Extra
from rulebook.systems.three_d6.clock_commands import Advance, ResetClock, SetCombat
from rulebook.systems.three_d6.table import Table
from rulebook.systems.three_d6.time import MINUTE, PHASE
from rulebook.systems.tracking import Beat, Effect
from tests.support.sitting import Sitting


@pytest.fixture
def screen():
    return Sitting("3d6.rolls").do("sample").do("extra", extra="Guard", npc_av=5)


def pick(screen, *traits):
    for trait in traits:
        screen.do(next(a for a in screen.actions if a.startswith("pick/") and a.endswith(trait)))
    return screen


def guards_skill(screen):
    return screen.table.npcs[0].skills[0].id


def last_roll(screen):
    return [(t["who"], t["formula"], t["mark"]) for t in screen.rolls[-1]["throws"]]


def test_woody_against_vanya(screen):
    assert "WoodyAV 6 · 63.7%tie 8.4%VanyaAV 4 · 27.9%" in pick(screen, "hide", "perception").text
    screen.do("roll/2", [1, 3, 4, 3, 4, 5])
    assert last_roll(screen) == [("Woody", "3d6+6", ""), ("Vanya", "3d6+4", "3d6.wins")]
    assert screen.rolls[-1]["label"] == "Hide in Shadows + Com / Perception + Men"
    screen.do("roll/2", [1, 1, 1, 1, 2, 2])
    assert (screen.rolls[-1]["tone"], "wins" in screen.result) == ("tie", False)


def test_after_a_roll_the_next_pick_begins_anew_and_drops_the_modifiers(screen):
    pick(screen, "hide", "perception").do("roll/2", first_modifiers=3, second_attribute="com")
    assert [formula for _, formula, _ in last_roll(screen)] == ["3d6+9", "3d6+6"]
    pick(screen, guards_skill(screen), "perception").do("roll/2", [6, 6, 6, 1, 1, 1])
    assert last_roll(screen) == [("Guard", "3d6+5", "3d6.wins"), ("Vanya", "3d6+4", "")]


def test_one_pick_is_a_check_and_a_second_tap_takes_it_back(screen):
    pick(screen, "hide", "locks", "perception", "perception")
    screen.do("roll/1", [3, 3, 4], difficulty=14)
    assert (last_roll(screen), screen.rolls[-1]["tone"]) == ([("Woody", "3d6+4", "")], "success")


def test_typed_dice_are_used_once_by_the_main_button_which_says_so(screen):
    pick(screen, "hide", "perception").do(real_dice="on", thrown=14, other_thrown=16)
    assert "Use these numbers" in screen.text
    screen.do("roll/2").do("roll/2", [1] * 6)
    assert [[t["called"] for t in r["throws"]] for r in screen.rolls] == [[14, 16], [None, None]]


def test_a_copied_roll_has_none_of_an_npcs_numbers(screen):
    pick(screen, "hide", guards_skill(screen)).do("roll/2", [1, 1, 1, 6, 6, 6])
    copy = screen.ask({"ask": "log_text", "entries": [json.dumps(screen.log[-1])]}).reply["copy"]
    assert copy == "1. Opposed roll · Woody · Failure"


def test_a_side_that_another_tab_removed_is_not_rolled(screen):
    pick(screen, "hide", guards_skill(screen))
    Sitting("3d6.npcs", stored=screen.stored).do(f"remove/{screen.table.npcs[0].id}")
    assert ("no longer" in screen.do("roll/2").result, screen.rolls) == (True, [])


def test_npcs_stay_out_of_the_party_and_its_checks(screen):
    guard = screen.table.npcs[0].id
    screen.open("3d6.npcs").do(f"copy/{guard}").do(f"open/{guard}")
    screen.type(f"rename/{guard}/name", "Captain")
    assert [npc.name for npc in screen.table.npcs] == ["Captain", "Guard 2"]
    for tool in ("3d6.party", "3d6.group", "3d6.check", "3d6.clock"):
        assert f"/{guard}" not in screen.open(tool).html.replace(f"bring/{guard}", "")
    screen.open("3d6.group").do("roll", skill="Perception", purpose="Ambush")
    assert [(roll["label"], roll["throws"][0]["formula"]) for roll in screen.rolls] == [
        ("Ambush · Perception", "3d6"),
        ("Ambush · Perception + Men", "3d6+4"),
    ]


def test_an_npc_on_the_clock_keeps_counters_and_leaves_no_trace_when_removed(screen):
    guard = screen.table.npcs[0].id
    screen.open("3d6.clock").do("combat").do(f"bring/{guard}").do(f"tick/{guard}/1")
    screen.do(f"open/{guard}").do(f"add_counter/{guard}", counter="wounds")
    assert "Guard NPC wounds 0" in screen.text
    screen.open("3d6.npcs").do(f"remove/{guard}")
    assert (screen.table.clock.present, screen.table.clock.acted) == ((), ())
    assert screen.undo().table.clock.acted == (guard,)


@pytest.mark.parametrize(
    ("beat", "steps", "left"),
    [
        (Beat.HAND, [MINUTE], [6]),
        (Beat.PHASE, [PHASE] * 5, [1]),
        (Beat.PHASE, [MINUTE], []),
        (Beat.ROUND, [PHASE] * 3, [6]),
        (Beat.ROUND, [PHASE] * 4, [5]),
        (Beat.ROUND, [MINUTE], [1]),
    ],
)
def test_countdowns_count_what_the_gm_says(beat, steps, left):
    effects = Effect("a", "dazed", 6, beat=beat), Effect("b", "cursed")
    hero, here, away = (Character(name, name, effects=effects) for name in ("hero", "here", "away"))
    table = Table((hero,), Clock(PHASE, present=("here",), beat=beat), npcs=(here, away))
    table = table.apply(SetCombat(on=MINUTE not in steps))
    for seconds in steps:
        table = table.apply(Advance(seconds))
    countdowns = [[effect.countdown for effect in sheet.effects] for sheet in table.sheets]
    assert countdowns == [[*left, None], [*left, None], [6, None]]
    assert table.apply(ResetClock()).clock.beat is beat


def test_each_effect_counts_its_own_unit_from_when_it_began():
    screen = Sitting("3d6.rolls").do("sample").open("3d6.clock").do("advance/twenty_minutes")
    woody, vanya = (character.id for character in screen.table.characters)
    screen.do(f"add_effect/{woody}", effect="lantern", countdown=2, beat="hour")
    screen.do(f"add_effect/{vanya}", effect="stunned", countdown=2, beat="phase")
    assert "stunned · 2" in screen.text
    for _ in range(2):
        screen.do("advance/twenty_minutes")
    assert "lantern · 2 hours" in screen.text.replace("\xa0", " ")
    assert screen.table.sheet(vanya).effects == ()
    assert screen.do("advance/twenty_minutes").table.sheet(woody).effects[0].countdown == 1


def test_the_extras_of_an_older_clock_still_act_and_leave(screen):
    campaign, library = screen.campaign(), screen.library
    table = campaign.table.with_clock(Clock(0, 0, ("rat",), (Extra("rat", "Rat"),)))
    library.write(library.open_key("3d6"), replace(campaign, table=table), "tap")
    screen.stored |= library.documents.written
    assert "1 of 3" in screen.open("3d6.clock").text
    screen.do("tick/rat/1").do("open/rat").do(screen.offered("unextra"))
    assert screen.table.clock == Clock(0, 0)
