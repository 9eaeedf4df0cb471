"""The XP field of a sheet, with the page's own stepper."""

from playwright.sync_api import expect

from tests.support.sitting import Sitting


def test_each_quick_step_is_an_award_even_after_typing(either):
    party, words = Sitting("ddj.party", either.words.language).do("sample"), either.words
    path = f"edit/{party.table.characters[0].id}"
    either.open("ddj/table/#party").put_documents(party.stored)
    either.reload()
    tool = either.tool("ddj.party")
    either.tap_on(tool.locator("[data-character]").first)
    either.tap_on(tool.locator("[data-fold][name=sheet]"))
    xp, slots = (tool.locator(f"[name='{path}/{name}']") for name in ("xp", "inventory_slots"))
    xp.fill("80")
    tool.locator("[value^=step_xp][data-step='10']").dblclick()
    expect(xp).to_have_value("100")
    expect(slots).to_have_value("6")
    expect(tool.locator(".levels-passed")).to_contain_text(words("ddj.level_gained", number=2))
    xp.fill("90")
    expect(slots).to_have_value("5")
