"""The forecast's promises, and its widget. These run in Pyodide too."""

import gc
import re
from dataclasses import replace
from itertools import count

import pytest

from rulebook import RulesError
from rulebook.strings import Words
from rulebook.systems import ddj
from rulebook.systems.ddj import HouseRules, Profile
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.forecasting import Crowd
from rulebook.systems.ddj.prepared import Ambush, Npc
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import check, forecast
from rulebook.view.ddj.forecast_figures import crowd, percent
from rulebook.view.widgets import slices
from tests.support.sitting import text_of
from tests.support.stepping import fighters

HERO, WOLF = Profile(14, 12, 2, 1, dice="d8"), Profile(6, 11, 1)
WALL = Profile(5, 99, dice="d4-9")  # can't be hit, and can't wound
HEROES, WOLVES = fighters(Character, "Hero", [HERO] * 2), fighters(Npc, "Wolf", [WOLF] * 3)
TERMS = {"house": HouseRules(), "ambush": Ambush.NOBODY}


def test_the_same_setup_gives_the_same_figures_in_any_python():
    enemies = [WOLF, Profile(9, 9, 0, 2), WOLF]
    made = ddj.forecast([HERO] * 2, enemies, fights=1_000)
    assert (made.win, made.someone_falls, made.rounds) == (0.808, 0.337, 4.85)
    assert made == ddj.forecast([HERO] * 2, sorted(enemies), fights=1_000)
    assert made != ddj.forecast([HERO] * 2, enemies, fights=1_000, seed=1)


@pytest.mark.parametrize(
    ("party", "enemies", "options", "code"),
    [
        ([WALL], [WALL], {}, "fight_cannot_end"),
        ([HERO, WALL], [WOLF, WALL], {}, "fight_cannot_end"),
        ([Profile(9_999, 19, dice="1")], [Profile(9_999, 19, dice="1")], {}, "no_fight_ended"),
        ([], [WOLF], {}, "side_is_empty"),
        ([HERO], [WOLF._replace(hp=0)], {}, "side_is_empty"),
        ([HERO], [WOLF] * 300, {}, "too_many_combatants"),
        ([HERO], [WOLF._replace(hp=-1)], {}, "negative"),
        ([HERO], [WOLF._replace(armour="12")], {}, "not_whole"),
        ([HERO], [WOLF._replace(kind="bite")], {}, "unknown_choice"),
        ([HERO], [WOLF], {"ambush": "wolves"}, "unknown_choice"),
        ([HERO], [WOLF], {"fights": 0}, "out_of_range"),
    ],
)
def test_what_cannot_be_forecast_says_why(party, enemies, options, code):
    with pytest.raises(RulesError) as refused:
        ddj.forecast(party, enemies, **options)
    assert refused.value.code == code


@pytest.mark.parametrize("focused", [False, True])
def test_a_fight_that_may_stall_counts_no_stall_as_a_win(focused):
    made = ddj.forecast([HERO._replace(hp=4), WALL], [WOLF], fights=500, focused=focused)
    assert made.endless == made.falls[0] > 0.1
    assert made.win + made.endless == pytest.approx(1)


def test_someone_already_down_neither_fights_nor_falls():
    made = ddj.forecast([HERO, HERO._replace(hp=0)], [WOLF], fights=500)
    alone = ddj.forecast([HERO], [WOLF], fights=500)
    assert made == alone._replace(falls=(*alone.falls, 0), hp_left=(*alone.hp_left, 0))


def test_rolling_costly_dice_leaves_no_garbage_to_pause_for():
    giants = [Profile(9_999, 12, dice="500d20kh250")]
    gc.collect()
    gc.disable()
    try:
        ddj.forecast(giants, giants, fights=20)
        assert gc.collect() < 100
    finally:
        gc.enable()


def drawn(party=HEROES, enemies=WOLVES, action="", language="en", **values):
    call = Call(check.TOOL, Words(language), values=values, action=action)
    headline = forecast.headline(call, party, enemies, **TERMS)
    return parts.rendered(headline, forecast.draw(call, "a", party, enemies, **TERMS))


def settled(*sides, **values):
    while "data-continues" in (html := drawn(*sides, **values)):
        pass
    return html


def figure(html, name):
    return text_of(re.search(f'data-figure="{name}">(.*?)<', html)[1])


@pytest.mark.parametrize("pauses", [30, 700])
def test_slices_of_any_size_come_to_the_figures_of_one_run(monkeypatch, pauses):
    forecast.forget()
    ticks = count()
    monkeypatch.setattr(slices, "perf_counter", lambda: next(ticks) * slices.SLICE / pauses)
    first = drawn()
    assert (figure(first, "win"), "<progress" in first) == ("…", True)
    before = next(ticks)
    drawn(action="a tap")
    assert next(ticks) == before + 1
    html, whole = settled(), ddj.forecast([HERO] * 2, [WOLF] * 3)
    assert f"Win {percent(whole.win)} · someone falls {percent(whole.someone_falls)}" in html
    assert (figure(html, "win"), figure(html, "rounds")) == (
        percent(whole.win),
        f"{whole.rounds:.1f}",
    )
    assert f"{percent(whole.falls[1])}{whole.hp_left[1]:.1f} of 14" in text_of(html)
    assert "From 10,000 simulated fights. Margin in percentage points: ±1," in html
    assert drawn(action="a tap") == html


def test_the_switches_change_the_figures_and_the_assumptions():
    html = settled(HEROES[:1], WOLVES[:2], forecast_dodging="on", forecast_focused="on")
    whole = ddj.forecast([HERO], [WOLF] * 2, dodging=True, focused=True)
    assert figure(html, "win") == percent(whole.win)
    assert "least HP that they can wound. Every hit meets a dodge." in html


def test_the_best_ready_attack_is_the_one_that_counts():
    weapons = (
        Weapon("a", "Sling", DamageKind.RANGED, "d8"),
        Weapon("b", "Sword", DamageKind.MELEE, "d8"),
        Weapon("c", "Ballista", DamageKind.RANGED, "9d8", in_hand=False),
    )
    armed = [replace(hero, weapons=weapons) for hero in HEROES]
    assert settled(armed) == settled()


def test_how_many_for_a_likely_win_agrees_with_the_forecast_of_that_many():
    said = text_of(settled(forecast_crowd="on"))
    most = int(re.search(r"Wolf × (\d+) at most", said)[1])
    that_many, one_more = (ddj.forecast([HERO] * 2, [WOLF] * n).win for n in (most, most + 1))
    assert that_many >= 0.9 > one_more
    assert f"wins {percent(that_many)}. With one more, {percent(one_more)}." in said


def test_a_chance_that_only_rounds_to_the_wanted_one_says_so():
    assert "With one more, just under 90%." in crowd(Words("en"), "Rat", Crowd(7, 0.93, 0.897), 0.9)


def test_the_widget_says_when_there_is_nothing_to_forecast():
    walls = fighters(Character, "Wall", [WALL]), fighters(Npc, "Rock", [WALL])
    said = text_of(settled(*walls, forecast_crowd="on"))
    assert all(
        part in said for part in ("doesn’t end", "can’t end", "Rock 1 × 1 the fight doesn’t end")
    )
    assert "на ногах" in settled(HEROES, [], language="ru")


def test_a_hurt_party_can_be_forecast_at_full_hp():
    hurt = [replace(HEROES[0], hp=3), replace(HEROES[1], hp=0)]
    rested, now = settled(hurt, forecast_full_hp="on"), settled(hurt)
    assert figure(rested, "win") == figure(settled(), "win") != figure(now, "win")
    assert ("· at full HP" in rested, "· at full HP" in now) == (True, False)
    assert "already at 0 HP" not in rested
    assert ("forecast_full_hp" in now, "forecast_full_hp" in settled()) == (True, False)
    assert "forecast_full_hp" in settled(hurt[1:])


def test_an_unhittable_heros_endless_fight_is_no_defeat():
    knight, archer = Profile(14, 40), Profile(1, 5, dexterity=5)
    ghost = Profile(4, 22)  # only the archer can hit it
    whole = ddj.forecast([knight, archer], [ghost])
    assert whole.win + whole.endless == pytest.approx(1)
    sides = fighters(Character, "Hero", [knight, archer]), fighters(Npc, "Ghost", [ghost])
    html, endless = settled(*sides, forecast_crowd="on"), percent(whole.endless)
    assert figure(html, "stalls") == endless
    assert f"· no end {endless} ·" in html
    assert (f"in {endless} of fights nobody wins" in html, "too many" in html) == (True, False)
