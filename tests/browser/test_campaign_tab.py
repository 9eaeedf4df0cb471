"""The Campaign tab."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_the_name_the_help_and_a_players_link_are_in_reach(reader, game):
    page = reader.open(f"{game}/table/#campaigns").page
    page.get_by_label("Campaign name").fill("Fridays")
    reader.settle()
    expect(page.locator("[data-tool=campaigns] textarea")).to_have_count(0)
    expect(page.locator("#moving ol")).to_be_hidden()
    reader.reload()
    page.evaluate("location.hash = 'moving'")
    expect(page.locator("#moving ol")).to_be_visible()
    expect(page.get_by_label("Campaign name")).to_have_value("Fridays")
    reader.show_pane("party")
    page.locator(".party-pane a[href$='#paste']").first.dispatch_event("click")
    reader.settle()
    expect(page.locator("#paste input")).to_be_focused()
