import json
import weakref
from fractions import Fraction

import pytest

import rulebook
from rulebook.strings import Words
from rulebook.systems import ddj, three_d6
from rulebook.systems.ddj import Attack, DamageKind, HouseRules
from rulebook.systems.ddj.attack_odds import (
    chance_to_land,
    chances_to_drop,
    damage_on_hit,
    damage_per_attack,
)
from tests.support.cases import CASES_FOLDER

CASES = json.loads((CASES_FOLDER / "odds.json").read_bytes())["cases"]
SWORD = Attack(2, 12, DamageKind.MELEE, "d8", strength=3, target_dexterity=1)
DDJ_ANSWERS = {
    "d20+2 against difficulty 12": lambda: ddj.check_chance(2, 12),
    "d6-1 against difficulty 4": lambda: ddj.check_chance(-1, 4, sides=6),
    "attack, Dex +2 against AP 12": lambda: chance_to_land(SWORD, dodging=False),
    "Persuasion, Cha +1 against Cha +1": lambda: ddj.contest_chance(1, 1),
    "attack lands: Dex +2 against AP 12, target dodges with Dex +1": lambda: chance_to_land(
        SWORD, dodging=True
    ),
    "mean improvised damage on a hit, Str -2": lambda: (
        damage_on_hit(Attack(0, 10, DamageKind.IMPROVISED, strength=-2)).mean
    ),
    "mean melee damage per attack: d8, Str +3, Dex +2 against AP 12, no dodge": lambda: (
        damage_per_attack(SWORD, dodging=False).mean
    ),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_known_odds(case):
    numbers = [int(word) for word in case["what"].split() if word.isdigit()]
    if case["game"] == "ddj":
        assert DDJ_ANSWERS[case["what"]]() == Fraction(case.get("chance") or case["mean"])
    elif "win" in case:
        expected = tuple(Fraction(case[outcome]) for outcome in ("win", "tie", "lose"))
        assert three_d6.opposed_chances(*numbers) == expected
    else:
        assert three_d6.check_chance(*numbers) == Fraction(case["chance"])


def test_house_rules_change_the_odds():
    house = HouseRules(ties_hit=True, cap_improvised=True)
    attack = Attack(2, 12, DamageKind.IMPROVISED, strength=2, house=house)
    assert chance_to_land(attack, dodging=False) == Fraction(11, 20)
    assert damage_on_hit(attack).mean == Fraction(15, 4)


def test_chances_to_drop_start_at_the_first_possible_attack():
    coin = Attack(0, 10, DamageKind.RANGED, "3")  # half the attacks deal 3
    assert [(row.attacks, row.plain) for row in chances_to_drop(coin, 5)[:2]] == [
        (2, Fraction(1, 4)),
        (3, Fraction(1, 2)),
    ]
    assert chances_to_drop(Attack(0, 20, DamageKind.RANGED, "d6"), 5) == []


@pytest.mark.parametrize(
    "text",
    [
        "1000d6kh500",
        "1000d1000",
        "d1000*d1000*d1000",
        "500d6+500d6",
        "100d100!",
        "300d20ro1kh150",
        f"100d1000*{10**180}",
    ],
)
def test_past_the_budget_there_are_no_odds_but_still_a_roll(text):
    with pytest.raises(rulebook.RulesError) as refusal:
        rulebook.odds(text)
    assert refusal.value.code == "odds_too_costly"
    assert rulebook.roll(text).total > 0


@pytest.mark.parametrize("factor", [2**31 - 1, 2**61 - 1])
def test_totals_that_share_a_hash_are_counted_like_any_others(factor):
    """With the totals as a dict's keys, this would run for minutes."""
    plain, scaled = rulebook.odds("60d1000"), rulebook.odds(f"60d1000*{factor}")
    assert scaled.plus(1).at_least(30_000 * factor + 1) == plain.at_least(30_000)
    assert scaled.exactly(777 * factor) == plain.exactly(777)
    assert list(scaled.weights.values()) == list(plain.weights.values())


def test_large_distributions_are_not_hoarded():
    held = [weakref.ref(rulebook.odds(f"{count}d1000")) for count in (40, 41, 42)]
    assert [reference() is not None for reference in held] == [False, False, True]
    assert rulebook.odds("3d6") is rulebook.odds("3к6")


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d2!", 3 - Fraction(3, 2**10)),
        ("2d6ro<=2", Fraction(25, 3)),
        ("d6rr1", 4),
        ("d6min3max4", Fraction(7, 2)),
        ("5d10cs>=8", Fraction(3, 2)),
        ("4dF+2", 2),
        ("(d4-8)/2", -3),
        ("d20 adv vs 15", Fraction(553, 40)),
    ],
)
def test_the_wider_notation_has_exact_odds(text, mean):
    assert rulebook.odds(text).mean == mean


def test_a_thousand_dice_are_within_the_budget():
    assert rulebook.odds("1000d6").mean == 3500


@pytest.mark.parametrize(
    ("chance", "english", "russian"),
    [
        (Fraction(0), "0%", "0%"),
        (Fraction(1, 10**9), "<0.1%", "<0,1%"),
        (Fraction(5, 8), "62.5%", "62,5%"),
        (1 - Fraction(1, 10**9), ">99.9%", ">99,9%"),
        (Fraction(1), "100%", "100%"),
    ],
)
def test_certainty_is_shown_only_when_exact(chance, english, russian):
    assert (Words("en").percent(chance), Words("ru").percent(chance)) == (english, russian)
