"""Where a player's link leaves their GM."""

from playwright.sync_api import expect

from tests.support.devices import Device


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
