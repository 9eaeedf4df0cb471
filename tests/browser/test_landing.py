"""Where a player's link leaves their GM."""

import re

from playwright.sync_api import expect

from tests.support.devices import Device
from tests.support.reader import DESKTOP


def test_a_link_pasted_on_the_gms_page_leads_to_the_sheet_and_back_to_the_party(reader):
    player = Device(is_gm=False).on().press("create/steps", name="Ann")
    link = player.link_to(player.campaign().chosen)
    page = reader.open("ddj/table/").page
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    reader.open("ddj/table/#paste").settle()
    reader.tool("table.backup").locator("[data-pasted]").fill(reader.address(link))
    reader.tap_on(page.locator("[data-accept]"))
    sheet = reader.tool("ddj.character")
    expect(sheet.locator(".needs")).to_be_visible(timeout=60_000)
    assert "#" not in page.url
    reader.tap(sheet, "sending.send_back")
    reader.tap(sheet, "sheet.done")
    expect(reader.tool("ddj.party")).to_contain_text("Ann", timeout=60_000)


def test_an_invitation_outlasts_a_change_of_language_and_the_next_link_keeps_to_it(new_reader):
    gm, reader = Device().press("sample"), new_reader(viewport=DESKTOP)
    page, accept = reader.open(gm.invitation()).page, reader.page.locator("[data-accept]")
    page.locator(".masthead a.language").click()
    expect(accept).to_contain_text(re.compile("[а-я]"), timeout=60_000)

    reader.open("ru/credits/", ready=False)
    reader.open(gm.link_to(gm.table.characters[0].id), ready=False)
    expect(accept).to_contain_text(re.compile("[а-я]"), timeout=60_000)


def test_a_newcomer_is_offered_a_link_in_the_language_of_their_browser(new_reader):
    reader = new_reader(locale="ru-RU").open(Device().press("sample").invitation())
    reader.page.locator(".notice[lang=ru] a").click()
    expect(reader.page.locator("[data-accept]")).to_contain_text(
        re.compile("[а-я]"), timeout=60_000
    )
