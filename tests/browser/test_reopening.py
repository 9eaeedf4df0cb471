"""A play screen that is opened again, before Python has started."""

import json

import pytest
from playwright.sync_api import expect

HP, BUILT = "[data-hp]", "[data-tool=character][data-checked]"


@pytest.fixture
def player(new_reader):
    reader = new_reader(service_workers="block").open("ddj/table/#party")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    reader.follow("ddj/sheet/")
    reader.wait_until_drawn_ahead()
    return reader


def open_without_python(reader, path):
    reader.server.faults["runtime.json"] = "hold"
    reader.page.goto("about:blank")
    return reader.open(path, ready=False).page


def test_the_sheet_rolls_at_once_and_a_change_is_applied_exactly_once(player, new_reader, server):
    page = open_without_python(player, "")
    page.locator("article [data-tool=mine] a").click()
    expect(page.locator(HP)).to_have_text("14/14 HP")
    for button in ("[data-check=dexterity]", "[data-hit]", "[data-damage]"):
        page.locator(button).first.click()
    expect(page.locator("article output")).to_contain_text("Mira d6")
    formulas = [roll["record"]["throws"][0]["formula"] for roll in player.stored_rolls()]
    assert formulas == ["d20+3", "d20+3", "d6"]
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")

    page.locator("summary").filter(has_text=player.words("sheet.wound")).click()
    page.locator("[value^=wound][value$='/5']").click()
    other_tab = new_reader(context=player.context).open("ddj/sheet/", ready=False).page
    page.reload()
    for tab in (page, other_tab):
        expect(tab.locator(f"{BUILT}[data-stale]")).to_be_attached()
        expect(tab.locator(HP)).to_be_hidden()
    server.release()
    for tab in (page, other_tab):
        expect(tab.locator(HP)).to_have_text("9/14 HP", timeout=60_000)
    player.reload()
    expect(page.locator(HP)).to_have_text("9/14 HP")


def test_a_sheet_follows_changes_made_elsewhere_and_is_never_older_than_its_data(player, server):
    player.follow("ddj/table/")
    player.tap_on(player.tool("ddj.party").locator("[data-character]").first)
    player.tap_on(player.tool("ddj.party").locator("[name=sheet]"))
    player.tool("ddj.party").get_by_label("HP", exact=True).fill("6")
    player.wait_until_drawn_ahead('data-hp="6"')
    page = open_without_python(player, "ddj/table/#party")
    expect(page.locator("[data-character]").first).to_contain_text("6/14")
    expect(player.open("ddj/sheet/", ready=False).page.locator(HP)).to_have_text("6/14 HP")

    campaign = player.campaign()
    campaign["table"]["characters"][0]["hp"] = 2
    player.put_documents({"table/ddj/first": json.dumps(campaign)})
    page.reload()
    expect(page.locator(f"{BUILT}[data-stale]")).to_be_attached()
    expect(page.locator(HP)).to_be_hidden()
    server.release()
    expect(page.locator(HP)).to_have_text("2/14 HP", timeout=60_000)


def test_the_drawer_and_the_installed_app_lead_back_to_a_screen_that_stays_lit(player):
    player.context.add_init_script(
        """navigator.standalone = true;
        Object.defineProperty(history, "length", { value: 1 });
        navigator.wakeLock.request = async () => { window.lit = true; return { release() {} }; }"""
    )
    page = player.page
    page.locator("[data-keep-awake]").dispatch_event("click")
    player.follow("ddj/combat/")
    page.locator(".dice-button").click()
    expect(page.locator("#dice .chart")).to_be_hidden()
    page.locator("#dice").get_by_role("link", name="Mira").click()
    expect(page.locator(HP)).to_be_visible()
    player.open(ready=False)
    expect(page).to_have_url(player.address("ddj/sheet/"))
    page.wait_for_function("window.lit")


def test_a_cut_off_link_keeps_saying_so_over_a_saved_sheet(player):
    player.page.goto("about:blank")
    player.open("ddj/sheet/#data=AAFAeNqr").settle()
    player.page.wait_for_timeout(1000)  # the redraws of a page that has just started
    expect(player.tool("ddj.character")).to_contain_text("is cut off")
