"""An evening at the table."""

from playwright.sync_api import expect


def test_a_sheet_saves_every_keystroke_and_serves_the_whole_book(either):
    party = either.open("ddj/table/").tool("ddj.party")
    either.tap(party, "table.new_character")
    name = party.get_by_label(either.words("table.name"), exact=True)
    name.fill("")
    name.press_sequentially("<b>Ann</b> Lee")
    luck = party.get_by_label(either.words("ddj.luck"), exact=True)
    luck.fill("-")
    expect(luck).to_have_attribute("aria-invalid", "true")
    luck.press_sequentially("2")
    either.fill(party, difficulty=9)
    expect(party.locator(".people button")).to_contain_text("<b>Ann</b> Lee")
    either.reload()
    either.follow("ddj/checks/")
    check = either.tool("ddj.check")
    either.fill(check, preset="luck_check")
    either.tap(check, "ui.roll")
    expect(check.locator(".formula")).to_have_text("<b>Ann</b> Lee d20−2")


def test_a_saved_table_offers_no_buttons_until_it_is_drawn(new_reader, server):
    reader = new_reader(service_workers="block").open("ddj/table/")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    award = reader.tool("ddj.award")
    reader.tap_on(award.get_by_label("Boris"))
    server.faults["runtime.json"] = "hold"
    reader.page.reload()
    expect(reader.tool("ddj.party").locator("[value=sample]")).to_be_hidden()
    server.release()
    expect(award.get_by_label("Boris")).not_to_be_checked()
