"""What a preview says of a meeting, and where accepting it leads."""

import re

import pytest

from tests.support.devices import Device
from tests.support.sitting import text_of


def rows(device):
    lists = "".join(re.findall('<ul class="changes.*?</ul>', device.html))
    return [text_of(row).strip() for row in re.findall("<li.*?</li>", lists)]


def apart():
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    player = gm.player(who)
    return gm.on(), player.on(), who


def newcomer(gm, name="Ann"):
    player = Device(gm.game, is_gm=False).take(gm.invitation())
    player.on().press("create/steps" if gm.game == "ddj" else "create", name=name)
    return player, player.campaign().chosen


def test_a_fight_paid_on_both_devices_is_told_as_counting_once():
    phone = Device().press("sample")
    phone.on("encounter").press(f"begin/{phone.table.encounters[0].id}/0", [20, 9, 8, 7, 3, 2, 1])
    laptop = phone.copy()
    for device in (phone, laptop):
        device.on("encounter").press("end").press("award")
    for reader, file in ((phone, laptop.export()), (laptop, phone.export())):
        told = " ".join(rows(reader.look_at(file)))
        assert told.count("was done on both devices. It counts once.") == 2
        assert told.count("+10 XP") == 1
        assert "appl" not in told


def test_the_xp_of_a_fight_that_gave_way_to_another_is_said_to_count():
    phone = Device().press("sample")
    laptop, begin = phone.copy(), f"begin/{phone.table.encounters[0].id}/0"
    for device in (phone, laptop):
        device.on("encounter").press(begin, [20, 9, 8, 7, 3, 2, 1])
    for _ in range(6):
        phone.press("next")
    laptop.press("end").press("award")
    for reader, file in ((phone, laptop.export()), (laptop, phone.export())):
        (told,) = (row for row in rows(reader.look_at(file)) if "still count" in row)
        assert "“XP for the fight”" in told


def test_choices_that_gave_way_to_the_gms_are_named_once():
    gm = Device().press("sample")
    who = gm.table.characters[0].id
    gm.on("award").press("give", amount=60)
    player = gm.player(who).on()
    (line,) = (each for each in gm.sheet(who).ledger.open_picks if each.level == 3)
    other = next(each.kind for each in line.options if each.kind != "hp")
    gm.on().press(f"pick/{who}/3/0/hp").press(f"point/{who}/luck/1")
    player.press(f"pick/{who}/3/0/{other}")
    player.press(f"point/{who}/strength/1").press(f"point/{who}/strength/1")
    for reader, link in ((gm, player.link_to(who)), (player, gm.link_to(who))):
        told = rows(reader.look_at(link))
        assert len(told) == len(set(told))
        assert "and the GM “+5 HP”. The GM’s choice stands." in reader.text
        assert "Strength +2 doesn’t count" in reader.text
        assert "moved on" not in reader.text


@pytest.mark.parametrize("had_the_gms", [False, True])
def test_a_wound_that_the_gm_told_apart_comes_with_the_reason(had_the_gms):
    gm, player, who = apart()
    gm.press(f"wound/{who}/4"), player.press(f"wound/{who}/4")
    link = player.link_to(who)
    if had_the_gms:
        player.take(gm.link_to(who))
    gm.take(link, "counts once")
    (row,) = rows(player.look_at(gm.link_to(who)))
    assert row.startswith("4 damage more: the GM marked")
    assert player.accept().sheet(who).hp == 6


def test_a_link_with_nothing_new_has_one_button():
    gm, player, who = apart()
    player.look_at(gm.link_to(who))
    assert re.search("data-accept[^>]*>Close<", player.html)
    assert not player.offered("decline")
    assert "As chosen" not in player.text
    assert "data-accept" not in player.accept().html


def test_a_new_counter_is_told_once():
    gm, player, who = apart()
    gm.on("character").press(f"add_counter/{who}", counter="Coins")
    gm.write(f"count/{who}/{gm.sheet(who).counters[-1].id}/value", 30)
    (row,) = rows(player.look_at(gm.link_to(who)))
    assert row.startswith("Coins +30")


def test_the_readers_own_changes_are_listed_apart_and_an_undo_names_its_author():
    gm, player, who = apart()
    gm.press(f"wound/{who}/3"), player.press(f"wound/{who}/6")
    text = gm.take(player.link_to(who)).previewed
    assert re.search("6 damage.*Your own changes stay, including:.*3 damage", text)
    player.on().undo()
    assert "The player undid: 6 damage" in gm.look_at(player.link_to(who)).text


def test_remembered_values_are_named_only_when_they_are_all_that_comes():
    phone = Device().press("sample")
    phone.stored["values/ddj.check/difficulty"] = "18"
    assert "Remembered" not in Device().look_at(phone.export()).text
    laptop = phone.copy()
    phone.stored["values/ddj.check/modifier"] = "2"
    assert "Remembered" in laptop.look_at(phone.export()).text


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_a_link_pasted_on_the_gms_page_leads_to_the_sheet_and_back_to_the_party(game):
    gm = Device(game).press("sample")
    player, who = newcomer(gm)
    gm.open("table.backup").do("preview", link=player.link_to(who)).accept()
    assert gm.reply["go"] == f"{game}/sheet/#review={who}"
    gm.on("character").press("preview", link=f"#review={who}")
    assert "Send it back" in gm.text
    gm.press(f"send/character+{who}").press("view/play")
    assert gm.reply["go"] == f"{game}/table/#party"


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_no_other_character_is_shown_beside_a_preview(game):
    gm = Device(game).press("sample")
    player, who = newcomer(gm)
    assert gm.table.characters[0].name not in gm.look_at(player.link_to(who)).text


def test_a_sheet_is_said_to_await_approval_only_until_it_has_it():
    gm = Device().press("sample")
    player, who = newcomer(gm)
    assert "approves it" in gm.take(player.link_to(who)).text
    gm.press(f"send/character+{who}").press("view/edit")
    gm.press(f"add_entry/{who}/item")
    assert "approves it" not in gm.text


@pytest.mark.parametrize("has_answered", [True, False])
def test_a_wound_that_the_gm_notes_on_the_players_sheet_counts_once(has_answered):
    gm, player, who = apart()
    full = gm.sheet(who).hp
    if has_answered:
        gm.take(player.press(f"wound/{who}/1").link_to(who))
        player.take(gm.link_to(who))
    for device in (gm.on("character").press(f"choose/{who}"), player.on()):
        device.press(f"wound/{who}/3")
    player.take(gm.link_to(who))
    gm.take(player.link_to(who))
    assert gm.sheet(who).hp == player.sheet(who).hp == full - 3 - has_answered


@pytest.mark.parametrize("first", ["gm", "player", "both"])
def test_a_wound_stays_when_each_leaves_out_the_others_note_of_it(first):
    gm, player, who = apart()
    full = gm.sheet(who).hp
    gm.press(f"choose/{who}").press(f"wound/{who}/1")
    player.press(f"wound/{who}/2")
    from_gm, from_player = gm.link_to(who), player.link_to(who)
    gm.take(from_player, "2 damage")
    player.take(from_gm, "1 damage")
    from_gm, from_player = gm.link_to(who), player.link_to(who)
    if first != "player":
        assert "1 damage · noted by the GM" in player.take(from_gm).previewed
    if first != "gm":
        gm.take(from_player)
    for _ in range(2):
        player.take(gm.link_to(who))
        gm.take(player.link_to(who))
        assert gm.sheet(who).hp == player.sheet(who).hp == full - 1


def test_a_wound_that_both_leave_out_is_gone():
    gm, player, who = apart()
    full = gm.sheet(who).hp
    gm.press(f"choose/{who}").press(f"wound/{who}/1")
    player.press(f"wound/{who}/2")
    from_gm, from_player = gm.link_to(who), player.link_to(who)
    gm.take(from_player, "1 damage", "2 damage")
    player.take(from_gm, "1 damage")
    gm.take(player.link_to(who))
    assert gm.sheet(who).hp == player.take(gm.link_to(who)).sheet(who).hp == full
