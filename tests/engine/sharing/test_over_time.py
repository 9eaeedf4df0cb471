"""A campaign and its links through trips, long partings and a year of play."""

import json
import random

import pytest

from rulebook.stored.journal import pages
from tests.support.cases import CASES_FOLDER
from tests.support.devices import Device, unpacked

# Written by commit 995d272. The phone's campaign was copied to the laptop, then each was named.
RELEASED = json.loads((CASES_FOLDER / "released-links.json").read_bytes())


def test_a_campaign_keeps_its_id_and_name_through_naming_inviting_and_trips():
    phone = Device().press("sample")
    born, laptop, who = phone.campaign().id, phone.copy(), phone.table.characters[0].id
    phone.open("table.campaigns").write("edit/name", "Friday")
    player = Device(is_gm=False).take(phone.invitation())
    for _ in range(3):
        laptop.take(phone.export())
        player.take(laptop.link_to(who)).on().press(f"wound/{who}/1")
        phone.take(player.link_to(who)).take(laptop.export())
    for device in (phone, laptop, player):
        assert [(c.id, c.name) for _, c in device.library.readable()] == [(born, "Friday")]
    assert phone.sheet(who).hp == 14 - 3


def test_released_links_open_whole():
    player = Device(is_gm=False).take(RELEASED["invitation"])
    assert (player.campaign().name, player.table.house.ties_hit) == ("Friday", True)
    gm = Device().take(RELEASED["phone"])
    assert (gm.campaign().name, gm.notes) == ("Friday", "The butler did it")
    (mira,) = player.take(RELEASED["character"]).table.characters
    assert (mira, mira.hp, len(player.library.all_keys())) == (gm.sheet(mira.id), 9, 1)
    player.on().press(f"wound/{mira.id}/2")
    gm.on().press(f"wound/{mira.id}/3")
    assert gm.take(player.link_to(mira.id)).sheet(mira.id).hp == 4


def test_released_copies_that_share_characters_are_one_campaign_and_a_strangers_is_not():
    phone, laptop = Device().take(RELEASED["phone"]), Device().take(RELEASED["laptop"])
    phone.take(laptop.take(phone.export()).export())
    assert (phone.table, phone.campaign().id) == (laptop.table, laptop.campaign().id)
    assert (len(phone.library.all_keys()), phone.table.characters[0].hp) == (1, 9)
    before = phone.table
    assert (phone.take(RELEASED["stranger"]).table, len(phone.library.all_keys())) == (before, 2)


@pytest.fixture
def _short_journal(monkeypatch):
    monkeypatch.setattr(pages, "LENGTH", 5)
    monkeypatch.setattr(pages, "_SLACK", 1)


def awarded(gm, times, amount):
    for _ in range(times):
        gm.on("award").press("give", amount=amount)
    return gm


@pytest.mark.usefixtures("_short_journal")
@pytest.mark.parametrize("phone_sends", [True, False])
def test_a_copy_that_fell_behind_the_journal_still_adds_its_own(phone_sends):
    phone = Device().press("sample")
    laptop = awarded(phone.copy(), 1, 100)
    awarded(phone, 60, 1)
    first, second = (phone, laptop) if phone_sends else (laptop, phone)
    first.take(second.take(first.export()).export())
    second.take(first.export())
    assert [each.table.characters[0].ledger.xp for each in (phone, laptop)] == [250, 250]


@pytest.mark.usefixtures("_short_journal")
def test_copies_that_both_outran_the_journal_are_picked_from_and_then_add_up_again():
    phone = Device().press("sample")
    laptop = phone.copy()
    own = awarded(phone, 60, 1).table
    awarded(laptop, 60, 2)
    assert "can’t be added up" in phone.take(laptop.export()).previewed
    assert phone.table == laptop.table
    assert phone.undo().table == own
    laptop.take(phone.take(laptop.export()).export())
    before = phone.table.characters[0].ledger.xp
    awarded(phone, 1, 10).take(awarded(laptop, 1, 20).export())
    assert phone.table.characters[0].ledger.xp == before + 30


def test_a_link_fits_a_code_after_a_year_of_play():
    gm, chance = Device(language="ru").press("sample"), random.Random(1)
    who = gm.table.characters[0].id
    player = gm.player(who).on()
    for _ in range(52):
        for _ in range(4):
            player.press(f"{chance.choice(['wound', 'heal'])}/{who}/{chance.randint(1, 9)}")
        player.press(f"gain/{who}", amount=chance.randint(20, 150))
        for line in player.sheet(who).ledger.open_picks:
            player.press(f"pick/{who}/{line.level}/{line.number}/{line.options[0].kind}")
    link = player.link_to(who)
    assert "<rule-qr" in player.html
    assert gm.take(link).sheet(who) == player.sheet(who)
    gm.link_to(who)
    assert "<rule-qr" in gm.html


def test_after_an_evening_a_link_holds_nothing_of_enemies_secrets_or_other_players():
    gm = Device().press("sample")
    mira, *others = gm.table.characters
    gm.open("table.campaigns").write("edit/notes", "The butler did it")
    gm.on().write(f"edit/{mira.id}/notes", "A traitor").write(f"edit/{mira.id}/notes", "")
    gm.take(gm.player(others[0].id).on().press(f"wound/{others[0].id}/2").link_to(others[0].id))
    gm.on("group").press("hidden", purpose="The trap")
    gm.on("encounter").press(f"begin/{gm.table.encounters[0].id}/0", [20, 9, 8, 7, 3, 2, 1])
    npcs = gm.table.fight.npcs
    gm.press(f"turn/{npcs[0].id}").press(f"target/{mira.id}").press(gm.offered("attack"), [19])
    gm.press("step/damage", [4]).press("end").press("award")
    sent = json.dumps(unpacked(gm.link_to(mira.id)), ensure_ascii=False)
    records = (*others, *npcs, *gm.table.bestiary, *gm.table.encounters)
    hidden = ["butler", "traitor", "trap", *(text for r in records for text in (r.id, r.name))]
    assert [text for text in hidden if text in sent] == []
    assert ('"Wound"' in sent, '"AwardXp"' in sent) == (True, True)
