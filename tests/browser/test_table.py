"""An evening at the table."""

from playwright.sync_api import expect


def test_a_saved_table_offers_no_buttons_until_it_is_drawn(new_reader, server):
    reader = new_reader(service_workers="block").open("ddj/table/#xp")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    award = reader.tool("ddj.award")
    reader.tap_on(award.get_by_label("Boris"))
    server.faults["runtime.json"] = "hold"
    reader.page.reload()
    expect(reader.tool("ddj.party").locator("[value=sample]")).to_be_hidden()
    server.release()
    expect(award.get_by_label("Boris")).not_to_be_checked()
