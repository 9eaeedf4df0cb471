"""Pasting enemies on the Prepare tab, and picking them as a file."""

from playwright.sync_api import expect

from tests.browser.test_access import AXE, audit

FIVE = "\n".join(f"{name} HP 7, AP 11, нож к6" for name in ("Ан", "Бо", "Ви", "Го", "Ду"))
EXCEL = "Имя;ХП;AP;Атака\r\nПиявка;4;9;укус к4\r\n".encode("cp1251")


def test_a_paste_outlives_a_reload_and_is_saved_by_one_tap(new_reader):
    gm = new_reader("ru", viewport={"width": 320, "height": 640})
    gm.context.add_init_script(AXE)
    page = gm.open("ddj/table/#prepare").page
    gm.tap_on(page.locator("[data-paste]"))
    expect(page.locator("textarea[name=pasted]")).to_be_focused()
    page.keyboard.insert_text(FIVE)
    expect(page.locator("[data-offer]")).to_have_count(5)
    gm.reload()
    gm.tap_on(page.locator("[data-paste]"))
    gm.tap_on(page.locator("[value^='fix/']").first)
    page.locator("[name$='-max_hp']").fill("12")
    expect(page.locator("[data-offer]").first).to_contain_text("12 HP")
    assert audit(gm) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    gm.tap_on(page.locator("[data-accept]"))
    expect(page.locator("[data-npc]")).to_have_count(5)
    expect(page.locator("[data-npc]").first).to_contain_text("12 HP")
    gm.tap_on(page.locator("[data-paste]"))
    expect(page.locator("textarea[name=pasted]")).to_have_value("")


def test_a_file_from_russian_excel_is_decoded_by_a_library_that_loads_only_then(new_reader):
    gm = new_reader("en", service_workers="block")
    page = gm.open("ddj/table/#prepare").page
    gm.tap_on(page.locator("[data-paste]"))

    def fetched():
        return any("charset_normalizer" in name for name, _ in gm.server.requests)

    assert not fetched()
    file = {"name": "враги.csv", "mimeType": "text/csv", "buffer": EXCEL}
    page.locator(".pasting [type=file]").set_input_files(file)
    expect(page.locator("[data-offer]")).to_contain_text("Пиявка")
    assert fetched()
    gm.tap_on(page.locator("[data-accept]"))
    expect(page.locator("[data-npc]")).to_contain_text("укус")
    gm.tap_on(page.locator("[data-undo]"))
    expect(page.locator("[data-npc]")).to_have_count(0)
