"""A GM and two players in separate profiles, through real relays that die and freeze on the way."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import relays as real
from tests.support.live_readers import expect_state, go_live, knock, listen_in, press, seat
from tests.support.reader import DATABASE, DESKTOP

REFUSED_SOCKET = "WebSocket"  # the browser's own complaint about a relay that is down


@pytest.fixture
def relays(relay_addresses, tmp_path):
    with real.running(relay_addresses, tmp_path) as running:
        yield running


def hp(player):
    return player.page.locator("[data-hp]").first


def wound(player, amount):
    player.page.locator("[data-wound]").first.click()
    player.tap_on(player.page.locator(f"[data-amount='{amount}']").locator("visible=true"))


def test_an_evening(new_reader, relays):
    gm, mira, boris = new_reader(viewport=DESKTOP), new_reader(), new_reader()
    frames = [listen_in(reader) for reader in (gm, mira, boris)]
    for reader in (gm, mira, boris):
        reader.expected_errors.append(REFUSED_SOCKET)
    link = go_live(gm)
    seat(mira, gm, link, "Mira"), seat(boris, gm, link, "Boris")
    expect(gm.page.locator(".bar")).to_contain_text("2 of 2 here")

    mira.page.locator(".strip summary").first.click()
    mira.page.locator("[name=whisper]").fill("I pocket the KEYSECRET")
    mira.page.keyboard.press("Enter")
    expect(gm.page.locator(".strip")).to_contain_text("I pocket the KEYSECRET")

    relays[0].kill()
    gm.show_pane("fight")
    press(gm, "begin/")
    mira.load_dice((20, 20), (19, 20), (4, 6))
    press(mira, "live-answer")
    expect(gm.page.locator(".strip")).to_contain_text("Mira 20")
    gm.load_dice(*[(5, 20)] * 40)
    press(gm, "live-rest")
    expect(mira.page.locator(".strip")).to_contain_text("Your turn")
    expect(boris.page.locator(".strip")).to_contain_text("Mira")

    relays[1].freeze()
    before = mira.taps
    mira.tap_on(mira.page.locator(".strip [aria-label='Goblin 2']"))
    mira.tap_on(mira.page.locator("[data-hit]"))
    expect(mira.page.locator(".strip")).to_contain_text("Roll the damage")
    mira.tap_on(mira.page.locator("[data-damage]"))
    press(mira, "live-done")
    assert mira.taps - before == 4
    expect(gm.page.locator("[data-combatant]").filter(has_text="Goblin 2")).to_contain_text("3/7")
    expect(gm.page.locator("[data-combatant][aria-current=true]")).not_to_contain_text("Mira")

    # Nothing gets through: the player plays on, reloads, and it all arrives once.
    relays[1].kill(), relays[2].kill()
    expect_state(mira, "cut")
    wound(mira, 3)
    expect(hp(mira)).to_have_attribute("data-hp", "11")
    expect(mira.page.locator(".unsent")).to_be_visible()
    mira.reload()
    mira.page.locator(".strip summary.button").last.click()
    expect(mira.page.locator(".relays li").filter(has_text="Can’t be reached")).to_have_count(3)
    mira.page.keyboard.press("Escape")
    relays[0].start().wait()
    row = gm.page.locator("[data-combatant]").filter(has_text="Mira")
    expect(row).to_contain_text("11/14", timeout=60_000)
    expect(mira.page.locator(".unsent")).to_have_count(0)

    # The GM's device sleeps, and a second tab of the player's takes over.
    gm.page.goto("about:blank")
    first, mira.page = mira.page, mira.context.new_page()
    mira.open("ddj/sheet/")
    wound(mira, 2)
    first.close()
    gm.open("ddj/table/#fight")
    expect(gm.page.locator("[data-combatant]").filter(has_text="Mira")).to_contain_text("9/14")

    carried = json.dumps(frames, default=str)
    assert len(carried) > 10_000
    assert not any(word in carried for word in ("KEYSECRET", "Goblin", "Mira"))
    on_the_phone = json.dumps(
        boris.page.evaluate(f"async () => [...(await ({DATABASE}).read([''])), localStorage]")
    )
    assert "Goblin 2" in on_the_phone
    assert not any(word in on_the_phone for word in ("KEYSECRET", "against_ap", "Sling", "Wolf"))


def test_a_gm_who_has_just_reloaded_still_asks_the_players(new_reader, relays):
    gm, mira = new_reader(viewport=DESKTOP), new_reader()
    gm.expected_errors.append(REFUSED_SOCKET), mira.expected_errors.append(REFUSED_SOCKET)
    seat(mira, gm, go_live(gm), "Mira")
    expect(gm.page.locator(".bar")).to_contain_text("1 of 1 here")
    for relay in relays:  # so no sign of life can come after the reload
        relay.kill()
    gm.reload()
    expect_state(gm, "cut")
    gm.show_pane("fight")
    press(gm, "begin/")
    expect(gm.page.locator("[value^=live-rest]")).to_be_visible()


def test_nothing_is_loaded_or_sent_before_the_reader_agrees(new_reader, relays, server):
    gm, player = new_reader(service_workers="block"), new_reader()
    link, sockets = go_live(gm, "3d6"), []
    server.requests.clear()
    player.page.on("websocket", sockets.append)
    player.page.goto(link)
    player.wait_until_offline_ready()
    expect(player.page.locator(".preview")).to_contain_text("other people’s servers")
    expect_state(player, "off")
    assert (sockets, server.asked_for("session.js")) == ([], [])
    knock(player, link)
    expect(player.page.locator("[data-claim]")).to_have_count(2)

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.tap_on(gm.page.locator("[data-go-live]"))
    press(gm, "live-end")
    expect(player.page.locator(".strip")).to_contain_text("ended the live table")
    expect_state(player, "off"), expect_state(gm, "off")


def test_a_passage_reaches_the_phones_with_no_other_tap(new_reader, relays):
    gm, mira = new_reader(viewport=DESKTOP), new_reader()
    seat(mira, gm, go_live(gm), "Mira")
    gm.show_pane("prepare")
    gm.page.wait_for_timeout(3000)  # until the letters about the seat have stopped
    press(gm, "aloud/")
    expect(mira.page.locator(".strip")).to_contain_text("The mill wheel")
    line = mira.page.locator(".seat .two-lines").bounding_box()
    mira.page.mouse.click(line["x"] + 10, line["y"] + 5)
    expect(mira.page.locator(".strip .read-aloud")).to_be_visible()
    press(gm, "aloud/")
    expect(mira.page.locator(".strip")).not_to_contain_text("The mill wheel")
