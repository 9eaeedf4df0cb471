"""Whom ± HP reaches, what it logs, and how long an effect lasts."""

import json
import re

import pytest

from tests.support.fighting import fight_at_the_tower, ticks, who


@pytest.fixture
def gm():
    return fight_at_the_tower()


def reached(gm):
    return re.sub("<[^>]*>", "", re.search('class="ticked">.*?→ (.*?)</p>', gm.html)[1])


def hurt(gm):
    return [fighter.name for fighter in gm.table.combatants if fighter.hp < fighter.max_hp]


@pytest.mark.parametrize(
    "tapped", [["Goblin 2"], ["Goblin 2", "Goblin 3"], ["Goblin 1", "Goblin 2"], ["Lada"]]
)
def test_harm_reaches_just_those_whom_the_gm_taps(gm, tapped):
    gm.do("panel/wound")
    for name in tapped:
        box = f"on-{who(gm, name).id}"
        gm.do(**{box: "" if gm.values[box] else "on"})
    assert reached(gm) == ", ".join(tapped)
    assert hurt(gm.do("wound/3")) == tapped


def test_with_no_tick_harm_reaches_the_target_that_the_screen_names(gm):
    assert reached(gm.do("panel/wound")) == "Goblin 1"
    shown = gm.values
    gm.do("panel/none").do(f"target/{who(gm, 'Goblin 3').id}")  # as another tab might
    assert hurt(gm.do("wound/3", **shown)) == ["Goblin 1"]


def test_before_initiative_nobody_is_guessed(gm):
    gm.do("end").do("party").do("panel/none").do("panel/wound")
    assert "Tick at least one" in gm.do("wound/3").result


def test_healing_stays_with_whoever_the_gm_opened_or_ticked_or_an_enemy_aims_at(gm):
    goblin, lada = who(gm, "Goblin 1"), who(gm, "Lada")
    assert reached(gm.do(f"open/{goblin.id}").do("panel/wound").do("panel/heal")) == "Goblin 1"
    gm.do("panel/none").do("panel/wound").do(**ticks(gm, "Goblin 1"))
    assert reached(gm.do("panel/heal")) == "Goblin 1"
    gm.do("panel/none").do("next").do(f"target/{lada.id}")
    assert reached(gm.do("panel/wound").do("panel/heal")) == "Lada"


@pytest.mark.parametrize(("key", "typed"), [("7", ""), ("typed", "7"), ("typed", "3+4")])
@pytest.mark.parametrize("tool", ["ddj.encounter", "ddj.party"])
def test_an_amount_is_logged_however_it_is_given(gm, tool, key, typed):
    owner = f"{who(gm, 'Mira').id}/" * (tool == "ddj.party")
    gm.open(tool).do(f"wound/{owner}{key}", wound_amount=typed, **ticks(gm, "Mira"))
    assert len(gm.log) == 8
    reply = gm.ask({"ask": "log", "entries": [json.dumps(gm.log[-1])]}).reply
    assert re.search("Damage.*Mira.*amount.7", json.dumps(reply, ensure_ascii=False))


def daze(gm, name, tool="ddj.encounter", countdown=1):
    owner = "ticked" if tool == "ddj.encounter" else who(gm, name).id
    gm.open(tool).do(f"add_effect/{owner}", effect="dazed", countdown=countdown, **ticks(gm, name))
    return gm.open("ddj.encounter")


@pytest.mark.parametrize(("name", "turns"), [("Mira", 8), ("Boris", 3)])
@pytest.mark.parametrize("tool", ["ddj.encounter", "ddj.party", "ddj.character"])
def test_an_effect_lasts_through_its_owners_next_turn_from_any_tab(gm, tool, name, turns):
    daze(gm, name, tool)
    lasting = [bool(who(gm.do("next"), name).effects) for _ in range(turns)]
    assert lasting == [True] * (turns - 1) + [False]


@pytest.mark.parametrize("ending", ["next", "turn/{Tim}", "leave/{Boris}", "end"])
def test_an_effect_counts_down_however_its_owners_turn_ends(gm, ending):
    daze(gm, "Boris").do("next").do("next")
    gm.do(ending.format(**{each.name: each.id for each in gm.table.characters}))
    assert who(gm, "Boris").effects == ()
    assert "Ended: dazed (Boris)" in gm.result


@pytest.mark.parametrize("putting_off", ["later/{Boris}", "turn/{Mira}"])
def test_a_turn_that_is_put_off_counts_when_it_is_taken(gm, putting_off):
    daze(gm, "Boris").do("next").do("next")
    gm.do(putting_off.format(**{each.name: each.id for each in gm.table.characters})).do("next")
    assert (gm.table.actor.name, len(gm.table.actor.effects)) == ("Boris", 1)
    assert who(gm.do("next"), "Boris").effects == ()
