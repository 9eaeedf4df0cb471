"""A potion or a bomb that a player uses on somebody else needs no number typed again."""

import pytest

from tests.support.live_table import Group


class Evening(Group):
    """Mira has potions and bombs, and Boris has lost 10 HP."""

    def __init__(self):
        super().__init__()
        self.mira, self.boris = self.seat("Mira"), self.seat("Boris")
        gm, who = self.gm.on("prepare"), self.mira.who
        self.tower, self.cellar, _ = (each.id for each in gm.table.encounters)
        loot = "15 × Potion, heals 2d4; 15 × Bomb, 2d6 damage"
        gm.do(f"show/{self.tower}").write(f"encounter/{self.tower}/loot", loot)
        gm.on("encounter").press(f"begin/{self.tower}/0").on_strip("live-rest")
        gm.on("encounter").press("end")
        for _ in range(2):
            gm.press(next(action for action in gm.actions if action.endswith(f"/{who}/15")))
        self.boris.on().press(f"wound/{self.boris.who}/10")
        self.settle()

    def use(self, name, way, faces):
        mira = self.mira
        entry = next(each for each in mira.sheet(mira.who).gear if each.name == name)
        mira.on().press(f"use/{mira.who}/{entry.id}/{way}", faces)
        return self.settle().gm.open("table.undo")

    def offers(self, target):
        actions = self.settle().gm.open("table.undo").actions
        return [a for a in actions if a.startswith("live-deal/") and a.endswith(f"/{target}")]

    def hp_of_boris(self):
        return self.settle().boris.sheet(self.boris.who).hp


@pytest.fixture
def evening():
    return Evening()


def test_one_tap_heals_whom_the_gm_picks_and_a_second_does_nothing(evening):
    gm = evening.use("Potion", "plain", [3, 4])
    assert "Mira · Potion: Healing 7" in gm.text
    (offer,) = evening.offers(evening.boris.who)
    gm.press(offer)
    assert gm.do(offer).reply["refusal"]
    assert (evening.hp_of_boris(), evening.offers(evening.boris.who)) == (17, [])


def test_undoing_the_wrong_target_offers_the_roll_again(evening):
    gm = evening.use("Potion", "plain", [3, 4])
    (offer,) = evening.offers(evening.boris.who)
    gm.press(offer).on_strip("undo/")
    assert (evening.hp_of_boris(), evening.offers(evening.boris.who)) == (10, [offer])


def test_only_the_gm_can_return_a_potion_whose_roll_has_gone_to_them(evening):
    gm, mira = evening.use("Potion", "plain", [3, 4]), evening.mira

    def potions():
        return evening.settle().mira.sheet(mira.who).gear[0].quantity

    assert "only the GM" in mira.do(mira.do().offered("undo/")).reply["refusal"]
    assert potions() == 14
    gm.press(next(each for each in gm.actions if each.endswith(mira.who) and "overrule" in each))
    assert potions() == 15


def test_a_potion_that_its_owner_drinks_is_not_offered(evening):
    evening.use("Potion", "on_self", [3, 4])
    assert evening.offers(evening.boris.who) == []
    assert evening.mira.pick("undo/").sheet(evening.mira.who).gear[0].quantity == 15


def test_a_roll_that_is_put_away_changes_nothing(evening):
    evening.use("Potion", "plain", [3, 4]).pick("live-undealt/")
    assert (evening.hp_of_boris(), evening.offers(evening.boris.who)) == (10, [])


def test_a_bomb_harms_an_enemy_and_names_no_hidden_one_to_the_players(evening):
    evening.gm.on("encounter").press(f"begin/{evening.cellar}/0").on_strip("live-rest")
    wolf = evening.gm.table.fight.npcs[0]
    evening.gm.on("encounter").press(f"hide/{wolf.id}/1")
    gm = evening.use("Bomb", "plain", [2, 3])
    evening.mira.received.clear()
    gm.press(*evening.offers(wolf.id))
    assert evening.settle().gm.table.fighter(wolf.id).hp == wolf.hp - 5
    assert wolf.name not in evening.mira.everything_received


def test_rolls_that_were_dealt_make_room_before_those_that_wait(evening):
    evening.use("Bomb", "plain", [1, 1])
    (first,) = evening.offers(evening.boris.who)
    for _ in range(12):
        evening.use("Potion", "plain", [1, 1]).press(evening.offers(evening.boris.who)[-1])
    assert evening.offers(evening.boris.who) == [first]
