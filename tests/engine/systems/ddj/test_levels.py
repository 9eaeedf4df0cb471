import json

import pytest

from rulebook import RulesError
from rulebook.stored.codec import load
from rulebook.strings import Words
from rulebook.systems.ddj import LEVELS, level_for
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import levels_crossed
from rulebook.view.ddj.sheet import growth
from rulebook.view.ddj.xp import TOTAL
from tests.support.cases import CASES_FOLDER


def cases(name):
    return json.loads((CASES_FOLDER / f"{name}.json").read_bytes())["cases"]


def test_the_twenty_levels():
    ours = [
        {
            "level": level.number,
            "xp": level.xp,
            "rewards": [[dict([option]) for option in line] for line in level.lines],
        }
        for level in LEVELS
    ]
    assert ours == cases("levels")


@pytest.mark.parametrize("case", cases("typed-xp"), ids=lambda case: case["text"])
def test_xp_as_people_type_it(case):
    if "level" in case:
        assert level_for(TOTAL.read(case["text"])).number == case["level"]
    else:
        with pytest.raises(RulesError) as refusal:
            TOTAL.read(case["text"])
        causes = {"1,4": "not_whole", "-10": "negative", "много": "not_number"}
        assert refusal.value.code == causes[case["text"]]


def test_levels_are_crossed_in_the_order_they_are_passed():
    assert [level.number for level in levels_crossed(90, 250)] == [2, 3, 4]
    assert [level.number for level in levels_crossed(250, 100)] == [4, 3]
    assert levels_crossed(100, 149) == ()


def saved_ledger(line, reward):
    picks = [{"level": 3, "line": line, "reward": reward}]
    return load(Ledger, {"xp": 150, "highest_level": 3, "picks": picks})


def test_a_pick_saved_before_the_lines_were_swapped_finds_its_line():
    ledger = saved_ledger(1, "hp")
    assert (dict(ledger.totals())["hp"], ledger.open_picks) == (5, [])
    with pytest.raises(RulesError):
        ledger.picking(Pick(3, 0, "modifier_point"))


def test_a_pick_of_a_renamed_reward_shows_as_unknown_until_picked_over():
    ledger = saved_ledger(0, "vigour")
    assert "unknown reward was picked (“vigour”)" in growth.history(Words("en"), ledger)
    assert [line.level for line in ledger.open_picks] == [3]
    assert ledger.picking(Pick(3, 0, "hp")).unknown_picks == []
    with pytest.raises(RulesError):
        ledger.picking(Pick(3, 0, "vigour"))


@pytest.mark.parametrize(
    ("count", "word"), [(1, "очко"), (2, "очка"), (5, "очков"), (11, "очков"), (21, "очко")]
)
def test_russian_plurals(count, word):
    assert Words("ru")("ddj.reward_modifier_point", count=count).split()[1] == word
