"""Links that come through the address bar."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.building import HOME

RELEASED = json.loads((HOME / "tests/cases/released-link.json").read_bytes())
DATA = RELEASED["link"].partition("#data=")[2]
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"


@pytest.mark.parametrize(
    "address",
    [f"ddj/sheet/#data%3D{DATA}", f"ddj/table/#da ta={DATA[:70]} > {DATA[70:99]}\u200b{DATA[99:]}"],
    ids=["escaped", "wrapped and quoted"],
)
def test_a_mangled_link_opens_and_then_leaves_the_address(reader, address):
    page = reader.open(address).page
    expect(page.locator(".preview")).to_contain_text("Mira")
    expect(page.locator("#notice-link_for_app")).to_have_count(0)
    reader.tap_on(page.locator("[data-accept]"))
    assert reader.campaign()["table"]["characters"][0]["notes"] == RELEASED["notes"]
    assert "#" not in page.url


def test_a_link_opened_over_the_same_page_stays_until_it_is_answered(new_reader):
    """The theme draws the page anew, so the tool that first took the link answers from outside."""
    safari = new_reader(user_agent=IPHONE)
    page = safari.open("ddj/sheet/", ready=False).page
    page.locator("rule-tool:defined").first.wait_for(state="attached")
    page.evaluate("data => { location.hash = `data=${data}` }", DATA)
    safari.wait_for_engine()
    expect(page.locator(".preview")).to_contain_text("Mira")
    safari.settle()
    expect(page.locator("#notice-link_for_app")).to_be_visible()
    safari.reload()
    expect(page.locator(".preview")).to_contain_text("Mira")


def test_an_iphone_copies_a_link_across_to_the_installed_book(new_reader):
    safari = new_reader(user_agent=IPHONE, permissions=["clipboard-read", "clipboard-write"])
    offer = safari.open(f"ddj/sheet/#data={DATA}").page.locator("#notice-link_for_app")
    safari.tap(offer, "page.copy_for_app")
    expect(safari.page.locator("#notice-copied_for_app")).to_contain_text(
        safari.words("sheet.switch")
    )
    copied = safari.page.evaluate("navigator.clipboard.readText()")
    safari.tap(safari.tool("ddj.character"), "sending.decline")
    expect(offer).to_have_count(0)

    app = new_reader(user_agent=IPHONE)
    app.context.add_init_script("navigator.standalone = true")
    app.open("ddj/sheet/").page.locator("[data-pasted]").fill(copied)
    app.tap_on(app.page.locator("[data-accept]"))
    assert app.campaign()["table"]["characters"][0]["notes"] == RELEASED["notes"]
    app.page.goto(copied)
    expect(app.page.locator(".preview")).to_be_visible()
    expect(app.page.locator("#notice-link_for_app")).to_have_count(0)
