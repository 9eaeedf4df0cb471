"""The XP field of a sheet, and awards that a sheet might stand in the way of."""

from dataclasses import replace

import pytest

from rulebook import RulesError
from rulebook.stored.codec import dump, load
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import ENTRIES, ENTRIES_WITH_REWARDS, Entry, Kind
from rulebook.systems.ddj.entry_commands import AddEntry
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import LEVELS, XP
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp, PickReward
from tests.support.sitting import Sitting


@pytest.fixture
def party():
    return Sitting("ddj.party").do("sample").do(sheet="on")


def mira(party):
    return party.table.characters[0]


def type_xp(party, text):
    base = mira(party).ledger.xp
    return mira(party.type(f"edit/{mira(party).id}/xp", text, visit=party.tap, base=base))


def step(party, change):
    action = f"step_xp/{mira(party).id}/{change}"
    assert action in party.actions
    return mira(party.do(action))


def test_the_stepper_awards_a_level_and_takes_it_back(party):
    up = step(party, 10)
    assert (up.ledger.xp, up.inventory_slots, up.points) == (100, 6, 1)
    assert "Level 2 reached" in party.text
    down = step(party, -10)
    assert (down.ledger.xp, down.inventory_slots, down.points) == (90, 5, 0)


def test_a_level_typed_back_returns_and_can_be_lost_only_once(party):
    type_xp(party, "+60")
    maxima = [mira(party.do(f"pick/{mira(party).id}/3/0/hp")).max_hp]
    maxima += [type_xp(party, text).max_hp for text in ("-10", "150", "-10")]
    assert maxima == [19, 14, 19, 14]


@pytest.mark.parametrize("loss", ["-10", "90"])
def test_the_gm_is_reminded_of_a_lost_level_that_was_typed_in(party, loss):
    type_xp(party, "100")
    assert "Level 2 is on the sheet already" in party.text
    lost = type_xp(party, loss)
    assert (lost.inventory_slots, lost.points) == (5, 0)
    assert "the GM takes them off by hand: +1 inventory slot" in party.text


def test_an_award_reminds_of_a_typed_level_both_ways(party):
    type_xp(party, "100")
    assert "takes them off by hand" in party.open("ddj.award").do("take", amount=10).result
    assert "puts them back by hand" in party.do("give", amount=10).result
    assert mira(party).inventory_slots == 5


@pytest.mark.parametrize(
    ("ledger", "slots"),
    [
        ({"xp": 90, "highest_level": 2, "points": 1, "kept": [2]}, 6),  # granted, then typed away
        ({"xp": 90, "highest_level": 2, "points": -1, "typed_in": [2]}, 4),  # typed, then lost
    ],
)
def test_a_ledger_saved_under_the_earlier_ruling_comes_right_with_its_level(ledger, slots):
    sheet = dump(Character("m", "Mira", inventory_slots=slots))
    saved = load(Character, {**sheet, "ledger": {"picks": [], **ledger}})
    assert (saved.inventory_slots, saved.points) == (slots, ledger["points"])
    table = Table((saved,))
    seen = []
    for change in (10, -10, 10):
        table = table.apply(AwardXp(("m",), change))
        seen.append((table.characters[0].inventory_slots, table.characters[0].points))
    assert seen == ([(5, 0)] * 3 if "typed_in" in ledger else [(6, 1), (5, 0), (6, 1)])


def filled(count):
    abilities = tuple(Entry(f"a{n}", "A", Kind.ABILITY) for n in range(count))
    gear = tuple(Entry(f"g{n}", "G", Kind.ITEM) for n in range(count))
    return Character("full", "Hoarder", abilities=abilities, gear=gear)


def test_a_full_sheet_takes_every_reward_and_holds_nobody_up():
    rich = Character("rich", "Rich", ledger=Ledger(XP.high))
    table = Table((filled(ENTRIES.limit), Character("m", "Mira"), rich))
    table = table.apply(AwardXp(("full", "m", "rich"), LEVELS[-1].xp))
    for who in ("full", "m"):
        for line in table.character(who).ledger.open_picks:
            table = table.apply(
                PickReward(who, Pick(line.level, line.number, line.options[1].kind))
            )
    full, other, rich = table.characters
    assert (full.ledger, full.blanks, rich.ledger.xp) == (other.ledger, other.blanks, XP.high)
    assert load(Character, dump(full)) == full
    assert not table.is_open(AddEntry("full", Entry("more", "More", Kind.ABILITY)))


def test_an_imported_sheet_with_no_room_even_for_rewards_is_named():
    table = Table((replace(filled(ENTRIES_WITH_REWARDS.limit), gear=()),))
    with pytest.raises(RulesError, match="Hoarder"):
        table.apply(AwardXp(("full",), 150))
