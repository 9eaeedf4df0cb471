"""An adventure on the Prepare tab, beside the fight, and on the players' view."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.test_access import AXE, audit

TEXT = "# Gate\n\n> The gate is shut.\n\nFalls for 2d6. ![map](https://example.com/a.png)\n\n# Yard"


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_a_pasted_adventure_rolls_and_a_draft_outlives_a_reload(new_reader, game):
    gm = new_reader(viewport={"width": 320, "height": 640})
    gm.context.add_init_script(AXE)
    asked = []
    gm.context.on("request", lambda request: asked.append(request.url))
    page = gm.open(f"{game}/table/#prepare").page
    gm.tap_on(page.locator("[data-paste]"))
    page.locator("textarea[name=pasted]").fill(TEXT)
    gm.tap_on(page.locator("[data-accept]"))
    expect(page.locator("[data-scene]")).to_have_count(2)
    gm.tap_on(page.locator("[value='dice/2d6']"))
    expect(page.locator(".scene-foot .card")).to_be_visible()
    assert audit(gm) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    gm.tap_on(page.locator("[data-scene]").last)
    gm.tap_on(page.locator("[value='write/1']"))
    page.locator(".scene-editor textarea").fill("# Yard\n\nA well.")
    gm.settle()
    gm.reload()
    gm.tap_on(page.locator(".scene-editor [value=save]"))
    expect(page.locator(".story")).to_have_text("A well.")
    assert not [url for url in asked if "example.com" in url]


def test_the_scene_stands_beside_the_fight_and_shows_its_quotation(new_reader):
    gm = new_reader(viewport={"width": 1366, "height": 768})
    page = gm.open("ddj/table/#party").page
    gm.tap_on(page.locator(".party-pane [value=sample]"))
    gm.show_pane("prepare")
    gm.tap_on(page.locator("[value='whole/1']"))
    printed = " ".join(each.extract_text() for each in PdfReader(BytesIO(page.pdf())).pages)
    assert "three hours" in printed
    assert "horseshoe" in printed
    gm.tap_on(page.locator("[value='whole/0']"))
    gm.tap_on(page.locator("[data-scene='3']"))
    gm.tap_on(page.locator(".prepare-pane [value^='start/']"))
    expect(page.locator(".fight-pane .story")).to_contain_text("Half the roof")
    gm.tap_on(page.locator(".fight-pane [value^='aloud/']"))
    gm.tap_on(page.locator(".fight-pane [value^='ask/']"))
    page.locator(".fight-pane .asking").get_by_label("Lada").check()
    gm.tap_on(page.locator(".fight-pane [value^='roll/'][value$='/1']"))
    expect(page.locator(".fight-pane .scene-foot .card")).to_have_count(1)
    players = new_reader(context=gm.context).open("ddj/screen/").page
    expect(players.locator(".read-aloud")).to_contain_text("Half the roof")
    expect(players.locator("body")).not_to_contain_text("trapdoor")
