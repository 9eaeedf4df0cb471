"""A player in WebKit sits at the table of a GM in Chromium."""

from playwright.sync_api import expect, sync_playwright

from tests.support import relays
from tests.support.live_readers import go_live
from tests.support.reader import LAUNCH, Reader


def test_a_player_joins_and_a_wound_reaches_the_gm(webkit, server, relay_addresses, tmp_path):
    with relays.running(relay_addresses, tmp_path), sync_playwright() as playwright:
        gm = Reader(playwright.chromium.launch(**LAUNCH).new_context(), server)
        webkit.open(go_live(gm))
        webkit.tap("[data-accept]")
        webkit.tap("[data-claim]")
        gm.tap_on(gm.page.locator("[data-admit]"))
        webkit.element("[data-hp='14']")
        webkit.tap("[data-wound]")
        webkit.tap("[data-amount='3']")
        expect(gm.page.locator("[data-character]").first).to_contain_text("11/14")
