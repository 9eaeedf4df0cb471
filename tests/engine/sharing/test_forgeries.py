"""A forged or damaged change is refused by name, and costs only itself."""

import json

import pytest

from tests.support.devices import Device, unpacked


def forgeries(who, other, npc):
    return {
        "another's sheet": ["Wound", [other], 5],
        "several sheets": ["AwardXp", [who, other], 500],
        "an enemy": ["SetNpcScore", npc, "armour", 1],
        "a house rule": ["SetHouseRule", "ties_hit", True],
        "a removal": ["RemoveCharacter", who],
        "a whole part": ["PutPart", "bestiary", []],
        "an undo of everything": ["LeaveOut", "x", 0, 99, "*"],
        "an unknown command": ["Smite", who],
        "no command": 5,
        "a wrong type": ["Wound", [who], "five"],
        "too few arguments": ["Wound", [who]],
        "a huge number": ["AwardXp", [who], 10**30],
    }


def with_the_second_last(data, command):
    data["campaigns"][0]["journal"]["changes"][-2]["command"] = command
    return json.dumps(data)


def play(device, who):
    device.on().press(f"wound/{who}/1").press(f"wound/{who}/2").press(f"wound/{who}/4")


@pytest.mark.parametrize("forgery", forgeries("", "", ""))
def test_in_a_players_link(forgery):
    gm = Device().press("sample")
    before, (mira, boris, *_) = gm.table, gm.table.characters
    player = gm.player(mira.id)
    play(player, mira.id)
    command = forgeries(mira.id, boris.id, before.bestiary[0].id)[forgery]
    gm.take(with_the_second_last(unpacked(player.link_to(mira.id)), command))
    assert gm.previewed.count("can’t be applied") == 1
    assert gm.table == before.updated(mira.wounded(1 + 4))


def test_a_players_link_brings_nothing_but_its_sheet():
    gm = Device().press("sample")
    before, notes, who = gm.table, gm.notes, gm.table.characters[0].id
    data = unpacked(gm.player(who).link_to(who))
    data["campaigns"][0] |= {"name": "Mine now", "notes": "Forged"}
    data["campaigns"][0]["table"]["house"] = {"ties_hit": True, "cap_improvised": True}
    data["campaigns"][0]["journal"] |= {"from_gm": True, "revision": 999, "check": ""}
    gm.take(json.dumps(data))
    assert (gm.table, gm.notes, gm.campaign().name, gm.campaign().joined) == (
        before,
        notes,
        "",
        False,
    )


def test_a_negative_wound_heals_nobody_and_is_not_said_to():
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    play(player := gm.player(who), who)
    gm.take(with_the_second_last(unpacked(player.link_to(who)), ["Wound", [who], -500]))
    assert (gm.sheet(who).hp, "healed" in gm.previewed) == (14 - 1 - 4, False)


@pytest.mark.parametrize("forgery", ["an unknown command", "a wrong type", "a huge number"])
def test_in_a_gms_own_file(forgery):
    phone = Device().press("sample")
    laptop, who = phone.copy(), phone.table.characters[0].id
    play(laptop, who)
    for _ in range(4):
        phone.on().press(f"wound/{who}/1")
    phone.take(with_the_second_last(json.loads(laptop.export()), forgeries(who, "", "")[forgery]))
    assert phone.previewed.count("can’t be applied") == 1
    assert phone.sheet(who).hp == 14 - 4 - 1 - 4
