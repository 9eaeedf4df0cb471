"""DDJ's party grid and prepared enemies, as a GM taps them."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import AXE, audit
from tests.support.sitting import Sitting


def at_the_table(new_reader, anchor, *, characters=4, width=390, height=844):
    sitting = Sitting("ddj.party", "ru")
    for _ in range(characters // 4):
        sitting.do("sample")
    gm = new_reader("ru", viewport={"width": width, "height": height}, has_touch=True)
    gm.context.add_init_script(AXE)
    gm.open(f"ddj/table/#{anchor}").put_documents(sitting.stored)
    gm.reload()
    gm.settle()
    return gm


@pytest.mark.parametrize(("characters", "width", "height"), [(8, 320, 640), (100, 390, 844)])
def test_a_check_is_one_tap_a_named_one_two_and_a_contest_three_all_in_view(
    new_reader, characters, width, height
):
    gm = at_the_table(new_reader, "party", characters=characters, width=width, height=height)
    party = gm.tool("ddj.party")
    stage = party.locator(".slot")

    def tap_in_view(selector):
        control = party.locator(selector).first
        expect(control).to_be_in_viewport(ratio=0.99)
        box = control.bounding_box()
        gm.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        gm.settle()
        gm.page.wait_for_timeout(700)  # the guard against a double tap
        return control.bounding_box() == box

    gm.load_dice((10, 20), (11, 20), (12, 20), (5, 20))
    assert tap_in_view("[value$='/dexterity']"), "the number moved"
    expect(stage).to_contain_text("10 + 3 = 13")
    expect(stage).not_to_contain_text(gm.words("ddj.tell_gm"))
    tap_in_view("[data-character]")
    tap_in_view("[value$='/investigation']")
    expect(stage).to_contain_text("11 + 1 = 12")
    tap_in_view("[value='contest/persuasion']")
    tap_in_view("[value^='against/']")
    expect(stage).to_contain_text("12 + 1 = 13")
    expect(stage).to_contain_text("Гоблин")
    expect(stage).to_be_in_viewport(ratio=0.99)
    assert gm.page.locator(".party-pane").evaluate("pane => pane.scrollWidth <= pane.clientWidth")
    assert audit(gm) == []


def test_links_open_the_group_check_and_the_rewards(new_reader):
    gm = at_the_table(new_reader, "xp")
    gm.fill(gm.tool("ddj.award"), amount=300)
    gm.tap_on(gm.page.locator("[data-tool=award] [value=give]"))
    gm.page.locator("#xp > summary").click()
    gm.page.evaluate("location.hash = 'rewards'")
    expect(gm.page.locator("#rewards [value^='pick/']").first).to_be_in_viewport()
    gm.page.evaluate("location.hash = 'group'")
    expect(gm.page.locator("[data-tool=group] [value=hidden]")).to_be_in_viewport()


def test_an_enemy_is_edited_in_its_own_line_one_tab_from_number_to_number(new_reader):
    gm = at_the_table(new_reader, "prepare")
    goblin = gm.page.locator("[data-npc]").first
    gm.tap_on(goblin.locator("button"))
    goblin.locator("[name$='/max_hp']").focus()
    for number in ("9", "13", "2"):
        gm.page.keyboard.press("Control+A")
        gm.page.keyboard.type(number)
        gm.page.keyboard.press("Tab")
    gm.settle()
    assert audit(gm) == []
    gm.tap(goblin, "prepare.back")
    expect(goblin).to_contain_text("9 HP · AP 13")
    assert gm.campaign()["table"]["bestiary"][0]["strength"] == 2
