"""How a fight ends, and the XP and loot that it leaves."""

import pytest

from tests.support.fighting import fight_at_the_tower, ticks, who

GOBLINS = ("Goblin 1", "Goblin 2", "Goblin 3")


@pytest.fixture
def gm():
    return fight_at_the_tower()


def remove(gm, *names):
    for name in names:
        gm.do(f"leave/{who(gm, name).id}")
    return gm


def gained(gm):
    return [character.ledger.xp - 90 for character in gm.table.characters]


def test_with_every_enemy_removed_nobody_is_aimed_at_and_the_end_is_offered(gm):
    remove(gm, *GOBLINS)
    assert (gm.table.target, gm.offered("attack/")) == (None, None)
    assert 'value="end" class="primary"' in gm.html
    assert gm.open("ddj.prepare").offered("begin/").endswith("/0")


def test_heroes_may_still_be_aimed_at_each_other_on_purpose(gm):
    remove(gm, *GOBLINS).do(f"target/{who(gm, 'Tim').id}")
    assert gm.do(gm.offered("attack/")).table.fight.strike.target == who(gm, "Tim").id


def test_a_party_that_has_rolled_initiative_alone_keeps_it_for_an_encounter(gm):
    assert gm.do("end").do("party").do("start").open("ddj.prepare").offered("begin/").endswith("/1")


def test_loot_waits_if_the_next_encounter_starts_before_done(gm):
    gm.do("end").do("award").do(f"begin/{gm.table.encounters[1].id}/0").do("end")
    assert "Next comes the loot" in gm.text
    assert "6 copper coins" in gm.do("award").do("settled").text


def test_the_spoils_are_offered_when_the_last_fighter_is_removed(gm):
    remove(gm, "Mira", "Boris", "Lada", "Tim", *GOBLINS)
    assert "6 copper coins" in gm.text
    assert "Tick at least one" in gm.do("award").result


def test_a_hero_who_left_can_be_given_xp(gm):
    box = f"gets-xp-{who(gm, 'Tim').id}"
    assert remove(gm, "Tim").do("end").values[box] == ""
    assert gained(gm.do("award", **{box: "on"})) == [10] * 4


def test_an_encounter_that_joins_twice_gives_its_xp_and_loot_twice(gm):
    gm.do(f"begin/{gm.table.encounters[0].id}/1").do("end")
    assert gm.text.count("6 copper coins") == 2
    assert gained(gm.do("award")) == [20] * 4


def test_each_fights_offer_has_its_own_amount_and_heroes(gm):
    cellar = gm.table.encounters[1].id
    gm.do("panel/wound").do("wound/20", **ticks(gm, *GOBLINS))
    gm.open("ddj.prepare").do(f"show/{cellar}").type(f"encounter/{cellar}/loot", "")
    gm.do(f"begin/{cellar}/0").open("ddj.encounter")
    assert gained(remove(gm, "Tim").do("end").do("award").do("award")) == [30, 30, 30, 10]
