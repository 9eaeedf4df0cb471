"""Items that pass between phones are never doubled or lost, whoever undoes what."""

import pytest

from tests.support.live_table import Group


class Trade(Group):
    """Mira has three potions."""

    def __init__(self):
        super().__init__()
        self.mira, self.boris = self.seat("Mira"), self.seat("Boris")
        gm, who = self.gm.on("prepare"), self.mira.who
        first = gm.table.encounters[0].id
        gm.do(f"show/{first}").write(f"encounter/{first}/loot", "3 × Potion, heals 2d4")
        gm.on("encounter").press(f"begin/{first}/0").on_strip("live-rest")
        gm.on("encounter").press("end")
        gm.press(next(action for action in gm.actions if action.endswith(f"/{who}/3")))
        self.settle()

    def hand(self, giver, to):
        (potion,) = giver.sheet(giver.who).gear
        action = f"hand/{giver.who}/{potion.id}/{potion.quantity}/-"
        giver.on().press(action, **{f"hand-to-{potion.id}": to})
        return self.settle()

    def deliver(self):
        self.gm.on_strip("live-deliver")
        return self.settle()

    def potions(self):
        """Mira's, Boris's, and those that wait. Every device must agree."""
        self.settle()
        sheets = [player.sheet(player.who) for player in (self.mira, self.boris)]
        assert sheets == [self.gm.sheet(sheet.id) for sheet in sheets]
        waiting = sum(handed.item.quantity for sheet in sheets for handed in sheet.handed)
        return *(sum(entry.quantity for entry in sheet.gear) for sheet in sheets), waiting


@pytest.fixture
def trade():
    return Trade()


def refusal_of(device, prefix):
    return device.do(device.do().offered(prefix)).reply["refusal"]


def drink(player):
    player.on().pick(f"use/{player.who}/")


def test_the_giver_cannot_undo_what_was_delivered(trade):
    assert "Delivered: Potion → Boris" in trade.hand(trade.mira, "Boris").deliver().mira.strip
    assert "can’t be undone" in refusal_of(trade.mira, "undo/")
    assert trade.potions() == (2, 1, 0)


def test_the_gm_can_undo_a_delivery_until_the_item_is_used(trade):
    gm = trade.hand(trade.mira, "Boris").deliver().gm
    gm.on_strip("undo/")
    assert trade.potions() == (2, 0, 1)
    drink(trade.deliver().boris)
    assert "already been used" in refusal_of(trade.settle().gm.open("table.undo"), "undo/")
    assert trade.potions() == (2, 0, 0)


def test_the_gm_cannot_undo_a_delivery_of_what_is_being_passed_on(trade):
    gm = trade.hand(trade.mira, "Boris").deliver().hand(trade.boris, "Lada").gm
    assert "passed on" in refusal_of(gm.open("table.undo"), "undo/")
    assert trade.potions() == (2, 0, 1)


def test_the_gm_overrules_the_drink_first_and_then_the_handing(trade):
    drink(trade.hand(trade.mira, "Boris").deliver().boris)
    gm = trade.settle().gm.open("table.undo")
    handing, drinking = (action for action in gm.actions if action.startswith("live-overrule"))
    assert "already been used" in gm.do(handing).reply["refusal"]
    gm.press(drinking).press(handing)
    assert trade.potions() == (3, 0, 0)


def test_the_gms_strip_stops_saying_what_no_longer_holds(trade):
    assert "Mira: Potion: ×2 · Handing over" in trade.hand(trade.mira, "Boris").gm.strip
    assert "Mira: Potion: ×2 · Handing over" not in trade.deliver().gm.strip


def test_a_taking_back_that_lost_the_race_can_be_undone(trade):
    mira = trade.hand(trade.mira, "Boris").mira
    trade.wire.asleep.add(mira)
    trade.deliver()
    mira.on().do(view="gear").pick("take_back/")
    trade.wire.asleep.clear()
    assert trade.potions() == (2, 1, 0)
    mira.pick("undo/")
    assert trade.potions() == (2, 1, 0)
    trade.gm.on_strip("undo/")
    assert trade.potions() == (2, 0, 1)
    assert trade.hand(mira, "Boris").potions() == (1, 0, 2)


def test_a_phones_strip_stops_saying_what_its_player_has_since_changed(trade):
    assert "Potion: ×3" in trade.mira.strip
    assert "Potion: ×3" not in trade.hand(trade.mira, "Boris").mira.strip
