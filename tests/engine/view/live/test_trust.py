"""A player's device may write anything. It changes only what that player may change."""

from dataclasses import replace

import pytest

from rulebook.sharing import carriers
from rulebook.sharing.live import letters
from rulebook.sharing.live.letters import Claim, Deed, Doing, ToGm, Wish
from rulebook.stored.record import Record, Throw
from rulebook.view.live.hosting import DEEDS_A_MINUTE
from tests.support.live_table import Group, Seated


@pytest.fixture
def group():
    made = Group()
    made.mira, made.boris = made.seat("Mira"), made.seat("Boris")
    return made


def write(group, device, text):
    """As a device that runs other code than ours."""
    if device in group.devices:
        group.devices.remove(device)
    text = text if isinstance(text, str) else letters.written(replace(text, serial=10**6))
    group.wire.send(device, {group.gm.key: text}, "")
    return group.settle().gm


def test_a_player_cannot_change_anothers_sheet(group):
    boris = group.boris
    group.devices.remove(boris)
    forged = carriers.read_pasted(boris.press(f"wound/{boris.who}/9").link_to(boris.who))
    before = group.gm.table
    assert write(group, group.mira, ToGm(sheet=forged)).table == before


def test_a_roll_is_always_its_senders(group):
    record = Record((Throw("d20", (20,), "Boris"),), "ddj.persuasion")
    gm = write(group, group.mira, ToGm(deeds=(Deed(kind=Doing.ROLL, number=1, record=record),)))
    assert gm.rolls[-1]["throws"][0]["who"] == "Mira"


def test_a_player_cannot_end_anothers_turn(group):
    group.gm.on("encounter").pick("begin/")
    group.settle().boris.pick("live-answer", [20])
    group.mira.pick("live-answer", [1])
    group.gm.dice.randint = lambda low, high: min(high, 10)
    moment = group.settle().boris.do().offered("live-done").partition("/")[2]
    deed = Deed(kind=Doing.END_TURN, number=99, moment=moment)
    assert write(group, group.mira, ToGm(deeds=(deed,))).table.fight.current == group.boris.who


def test_one_who_never_had_the_link_gets_no_answer(group):
    stranger = Seated(group.wire)
    gm = write(group, stranger, ToGm(password="guess", claim=Claim(Wish.MAKE)))
    assert (gm.key, stranger.key) not in group.wire.latest
    assert not gm.open("table.undo").offered("live-admit")


def test_one_who_is_not_let_in_changes_nothing(group):
    password = carriers.read_pasted(group.link)["live"]["password"]
    deed = Deed(kind=Doing.WHISPER, number=1, text="SHOUT")
    sheet = carriers.read_pasted(group.mira.link_to(group.mira.who))
    before = group.gm.table
    gm = write(group, Seated(group.wire), ToGm(password=password, deeds=(deed,), sheet=sheet))
    assert gm.table == before
    assert "SHOUT" not in gm.strip


@pytest.mark.parametrize("text", ["", "1:", "1:!!!", "1:" + "A" * 100_000, "2:AAAA"], ids=len)
def test_a_letter_that_cannot_be_read_costs_only_itself(group, text):
    before = group.gm.table
    assert write(group, group.mira, text).table == before
    group.boris.press(f"wound/{group.boris.who}/1")
    assert group.settle().gm.sheet(group.boris.who).hp == 19


@pytest.mark.parametrize("sheet", [5, [], {"version": 3}, {"version": 3, "piece": "character"}])
def test_a_sheet_that_is_none_costs_only_itself(group, sheet):
    before = group.gm.table
    assert write(group, group.mira, ToGm(sheet=sheet)).table == before


def test_a_later_edition_is_not_misread(group):
    mira = group.mira
    group.devices.remove(group.gm)
    group.wire.send(group.gm, {mira.key: "2:AAAA"}, "")
    group.settle()
    assert "different editions" in mira.strip
    assert mira.sheet(mira.who).hp == 14


def test_a_flood_of_rolls_waits(group):
    for _ in range(DEEDS_A_MINUTE + 5):
        group.mira.press(f"check/{group.mira.who}/luck")
    group.gm.time = 0
    assert len(group.settle().gm.rolls) == DEEDS_A_MINUTE
    group.gm.time = 60_000
    assert len(group.settle().gm.rolls) == DEEDS_A_MINUTE + 5


def test_nothing_of_the_gms_reaches_a_player(group):
    gm = group.gm.on("encounter").pick("begin/")
    gm.on_strip("live-rest")
    hidden = gm.table.fight.npcs[-1]
    gm.on("encounter").press(f"hide/{hidden.id}/1")
    for device in group.devices:
        device.received.clear()
    for _ in gm.table.fight.order:
        if gm.do().offered("attack/") and gm.table.fight.current != hidden.id:
            gm.pick("attack/")
        group.settle().gm.pick("next")
    told = group.settle().mira.everything_received
    assert "Goblin 1" in told
    secrets = (
        hidden.name,
        *(npc.id for npc in gm.table.fight.npcs),
        "against_ap",
        "Wolf",
        "cellar",
    )
    assert [secret for secret in secrets if secret in told] == []
