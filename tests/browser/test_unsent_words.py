"""Words that wait in a field for its button."""

from playwright.sync_api import expect


def test_a_rewards_description_outlives_a_change_of_tab_and_a_reload(reader):
    sheet, page = reader.open("ddj/sheet/").tool("ddj.character"), reader.page
    name, about = (sheet.locator(f"[name^={field}-]").first for field in ("name", "about"))

    def show_tab(view):
        reader.tap(sheet.locator(".tabs"), f"sheet.tab_{view}")

    def open_reward():
        show_tab("level")
        if not about.is_visible():
            reader.tap_on(sheet.locator(".open-rewards [data-fold], .open-rewards summary").first)

    reader.tap_on(sheet.locator("[value=sample]"))
    show_tab("level")
    reader.fill(sheet, amount=300)
    reader.tap(sheet, "sheet.gain")
    open_reward()
    name.fill("Sharper")
    about.press_sequentially("Sees in the dark")
    for leave in (lambda: show_tab("gear"), reader.reload):
        leave()
        open_reward()
        expect(name).to_have_value("Sharper")
        expect(about).to_have_value("Sees in the dark")
    reader.tap(sheet, "sheet.write_down")
    mira = reader.campaign()["table"]["characters"][0]
    entries = [*mira["abilities"], *mira["gear"]]
    assert ("Sharper", "Sees in the dark") in [(entry["name"], entry["about"]) for entry in entries]
    assert "Sharper" not in page.evaluate(
        "Object.entries(localStorage).filter(([key]) => key.includes(':pending/')).join()"
    )
