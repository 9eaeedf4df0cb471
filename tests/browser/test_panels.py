"""The dice and the search box, which open over a page."""

import pytest
from playwright.sync_api import expect

PAGE = "ddj/combat/"


def open_panel(page, name="dice"):
    button = page.locator(f"[data-opens={name}]")
    expect(button).to_be_enabled()  # Playwright scrolls the page when it has to try a click again
    button.click()
    expect(page.locator(f"#{name}")).to_be_visible()
    return page.locator(f"#{name}")


def assert_back_leads_to(page, path):
    page.go_back()
    expect(page.locator("rule-page")).to_have_attribute("data-path", path)


@pytest.mark.parametrize("name", ["dice", "search"])
def test_back_closes_a_panel_and_leaves_the_page_as_it_was(reader, name):
    page = reader.open("3d6/time/").page
    page.goto(reader.address(PAGE + "#initiative"))
    reader.wait_for_engine()
    page.locator("#improvised").scroll_into_view_if_needed()
    shown, place = page.locator("rule-page").element_handle(), page.evaluate("scrollY")
    panel = open_panel(page, name)
    page.go_back()
    expect(panel).to_be_hidden()
    open_panel(page, name)
    assert shown.evaluate("page => page.isConnected")
    assert page.evaluate("scrollY") == place
    page.go_back()
    assert_back_leads_to(page, "3d6/time/")


def test_a_panel_closed_in_any_other_way_costs_no_extra_back(reader):
    page = reader.open("3d6/time/").page
    reader.follow(PAGE)
    panel = open_panel(page)
    page.keyboard.press("Escape")
    open_panel(page).locator("[data-closes]").click()
    open_panel(page)
    panel.evaluate("async (panel) => { panel.close(); await null; panel.showModal(); }")
    panel.locator("[data-roll=d8]").click()
    expect(reader.log).to_be_visible()
    page.go_back()
    expect(panel).to_be_hidden()
    open_panel(page, "search").locator("input").fill("lie")
    page.locator("#search li a").first.click()
    expect(page.locator("#opposed")).to_be_in_viewport()
    assert_back_leads_to(page, PAGE)
    assert_back_leads_to(page, "3d6/time/")


def test_the_drawer_reopens_at_the_dice(reader):
    page = reader.open(PAGE).page
    drawer = open_panel(page)
    for _ in range(8):
        drawer.locator("[data-roll=d8]").click()
    expect(reader.log).to_have_count(8)
    reader.log.last.scroll_into_view_if_needed()
    expect(drawer.locator("[data-roll=d8]")).not_to_be_in_viewport()
    drawer.locator("[data-closes]").click()
    expect(open_panel(page).locator("[data-roll=d8]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", [PAGE, "tools/"])
def test_the_drawer_leads_to_the_open_table_of_notation(either, path):
    page = either.open().page
    either.follow(path)
    drawer = open_panel(page)
    drawer.get_by_role("link", name=either.words("roller.notation")).click()
    expect(drawer).to_be_hidden()
    expect(page).to_have_url(either.address("tools/#notation"))
    expect(page.locator("#notation [data-roll='2d6+3']")).to_be_in_viewport()
