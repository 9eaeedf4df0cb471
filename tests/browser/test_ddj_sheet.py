"""A DDJ player's own sheet, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.test_access import AXE, NARROW, audit
from tests.support.reader import DATABASE
from tests.support.sitting import Sitting

DRAWN_AHEAD = f"""async (mark) => {{
    const {{ read }} = {DATABASE};
    for (let tries = 0; tries < 300; tries += 1) {{
        const cached = [...(await read(["cache/drawn/", "cache/outcomes/"]))];
        const drawn = cached.filter(([name, text]) => text && name.includes("drawn/"));
        const sheet = drawn.map(([, text]) => JSON.parse(text)).find((d) => d.html.includes(mark));
        const isWritten = (key) => cached.some(([name]) => name.endsWith(key));
        if (sheet && Object.values(sheet.keys).every(isWritten)) return;
        await new Promise((resolve) => setTimeout(resolve, 200));
    }}
    throw new Error("the sheet was not drawn ahead");
}}"""
TALL_PHONE = {"width": 390, "height": 844}
SCROLLERS = """() => [...document.querySelectorAll("html, rule-page, rule-page div")]
    .filter((box) => /auto/.test(getComputedStyle(box).overflowY) || box.matches("html"))
    .filter((box) => box.checkVisibility() && box.scrollHeight > box.clientHeight + 1)
    .map((box) => box.className)"""
HARD_TO_READ = """() => {
    const found = [], range = new Range();
    const sheet = document.querySelector(".own-sheet");
    const texts = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement;
        if (!box.checkVisibility() || box.closest(".unseen, .counter label")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1) found.push(`broken: ${word}`);
            if (parseFloat(getComputedStyle(box).fontSize) < 12) found.push(`tiny: ${word}`);
        }
    }
    return found;
}"""


def test_a_newcomer_makes_a_character_and_plays_it(new_reader, server):
    player = new_reader("ru", viewport=TALL_PHONE, service_workers="block").open("ddj/")
    page, words, sheet = player.page, player.words, player.tool("ddj.character")

    def field(key):
        return sheet.get_by_label(words(key), exact=True).filter(visible=True)

    page.locator("article a.button[href*=sheet]").click()
    field("table.name").press_sequentially("<b>Аня</b>")
    player.reload()
    player.tap(sheet, "sheet.next")
    field("ddj.dexterity").fill("6")
    expect(sheet.locator(".left")).to_have_text(words("sheet.points_left", count=0))
    player.tap(sheet, "sheet.next")
    for name in ("Лук", "Искра", "Молния"):
        player.tap_on(sheet.locator("[value^=propose][value$=weapon]"))
        page.keyboard.type(name)
        expect(sheet.locator("[value^=drop_entry]").last).to_contain_text(name)
    player.tap(sheet, "sheet.next")
    player.tap_on(sheet.locator("[data-send]"))
    expect(sheet.locator("input[data-link]")).to_have_value(re.compile("/ru/ddj/sheet/#data="))
    player.tap(sheet, "sheet.gm_is_here")
    for kind in ("ranged", "magic", "magic"):
        field("ddj.weapon_dice").first.fill("d6")
        player.tap_on(sheet.locator(f"[value^=arm][value$={kind}]").first)
    player.tap(sheet, "sheet.play_here")

    expect(sheet.locator("[data-hit]")).to_have_count(3)
    assert page.evaluate(SCROLLERS) == []
    places = [button.bounding_box() for button in sheet.locator("[data-hit], .stats > *").all()]
    player.load_dice((14, 20), (5, 6))
    player.tap_on(sheet.locator("[data-hit]").first)
    expect(sheet.locator("output")).to_contain_text("<b>Аня</b> d20+6 14 + 6 = 20")
    expect(sheet.locator("[data-share-text]")).to_be_in_viewport()
    player.tap_on(sheet.locator("[data-damage]").first)
    expect(sheet.locator("output .total")).to_have_text("5")
    assert [b.bounding_box() for b in sheet.locator("[data-hit], .stats > *").all()] == places
    sheet.locator("[data-wound]").click()
    player.tap_on(sheet.locator("[data-amount='9']:visible"))
    expect(sheet.locator("[data-hp]")).to_have_text("5/14 HP")
    expect(sheet.locator("details[open]")).to_have_count(0)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1

    # Reopened, the sheet rolls and takes damage before Python has started.
    page.evaluate(DRAWN_AHEAD, 'data-hp="5"')
    server.faults["runtime.json"] = "hold"
    page.reload()
    sheet.locator("[data-check=dexterity]").click()
    expect(sheet.locator("output")).to_contain_text("d20+6")
    sheet.locator("[data-heal]").click()
    sheet.locator("[data-amount='2']:visible").click()
    server.release()
    expect(sheet.locator("[data-hp]")).to_have_text("7/14 HP", timeout=60_000)

    # The button in the book starts a second character, with nothing left of the first.
    player.follow("ddj/characters/")
    page.locator("article a.button[href*=sheet]").click()
    expect(field("table.name")).to_have_value("")


def test_a_full_sheet_fits_a_tall_phone_and_keeps_still_on_a_short_one(new_reader):
    made = Sitting("ddj.character", "ru").do("sample")
    who = made.campaign().chosen
    made.do(f"gain/{who}", amount=160).do(f"add_weapon/{who}")
    for weapon in made.table.character(who).weapons:
        made.type(f"weapon/{who}/{weapon.id}/in_hand", "on")
    for counter in ("Стрелы", "Монеты", "Факелы"):
        made.do(f"add_counter/{who}", counter=counter)
    made.do(f"add_effect/{who}", effect="отравление", countdown=2)
    player = new_reader("ru", viewport=TALL_PHONE).open("ddj/glossary/", ready=False)
    player.put_documents(
        {name: text for name, text in made.stored.items() if "values/" not in name}
    )
    page, sheet = player.open("ddj/sheet/").page, player.tool("ddj.character")

    expect(sheet.locator("[data-hit]")).to_have_count(3)
    player.load_dice((20, 20))  # a critical has the most to say
    player.tap_on(sheet.locator("[data-hit]").last)
    expect(sheet.locator(".waiting")).to_be_in_viewport(ratio=1)
    assert page.evaluate(SCROLLERS) + page.evaluate(HARD_TO_READ) == []

    page.set_viewport_size({"width": 375, "height": 553})
    for button in sheet.locator("[data-hit], [data-damage], button.tile, [value^=dodge]").all():
        button.scroll_into_view_if_needed()
        place = button.bounding_box()
        player.tap_on(button)
        page.mouse.move(0, 0)
        expect(sheet.locator("output .total")).to_be_in_viewport(ratio=1)
        assert button.bounding_box() == place

    page.set_viewport_size(TALL_PHONE)
    player.tap_on(sheet.locator(".tabs [value=gear]"))
    expect(sheet.locator(".slot")).not_to_be_in_viewport()
    player.tap_on(sheet.locator("[value^=add_entry][value$=item]"))
    page.keyboard.type("Верёвка")
    expect(sheet.locator(".belongings [aria-expanded=true]").first).to_contain_text("Верёвка")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_every_part_of_the_sheet_is_accessible(new_reader):
    player = new_reader("ru", viewport=NARROW, reduced_motion="reduce")
    player.context.add_init_script(AXE)
    page, sheet = player.open("ddj/sheet/").page, player.tool("ddj.character")
    problems = []

    def visit(selector):
        control = sheet.locator(selector).last
        if not control.is_visible():
            sheet.locator(".bar summary").click()
        player.tap_on(control)
        if control.count() and control.get_attribute("data-fill"):
            expect(control).to_have_attribute("aria-current", "true")
        problems.extend(audit(player) + page.evaluate(HARD_TO_READ))

    player.fill(sheet, name="Аня")
    for action in ("create/steps", "/3", "/item", "/4", "view/edit", "view/blank"):
        visit(f"[name=action][value$='{action}']")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
    player.tap(sheet, "sheet.done")
    player.tap(sheet, "sheet.play")
    problems += page.evaluate(HARD_TO_READ)
    for popup in sheet.locator(".popup > summary").all():
        popup.press("Enter")
        problems += audit(player)
        page.keyboard.press("Escape")
        expect(sheet.locator(".popup[open]")).to_have_count(0)
    for tab in ("gear", "abilities", "story", "level"):
        visit(f".tabs [value={tab}]")
        if tab == "gear":
            visit("[value^=add_weapon]")
    player.fill(sheet, amount=400)
    visit("[value^=gain]")
    assert problems == []


def test_a_sheet_saves_every_keystroke_and_serves_the_whole_book(reader):
    sheet = reader.open("ddj/sheet/").tool("ddj.character")
    reader.tap(sheet, "sheet.skip")
    name, luck = (sheet.get_by_label(label, exact=True) for label in ("Name", "Luck"))
    expect(luck).to_be_visible()
    name.fill("")
    name.press_sequentially("<b>Ann</b> Lee")
    luck.fill("-")
    expect(luck).to_have_attribute("aria-invalid", "true")
    luck.press_sequentially("2")
    reader.reload()
    expect(sheet.locator(".bar")).to_contain_text("<b>Ann</b> Lee")
    reader.follow("ddj/checks/")
    check = reader.tool("ddj.check")
    reader.fill(check, preset="luck_check")
    reader.tap(check, "ui.roll")
    expect(check.locator(".formula")).to_have_text("<b>Ann</b> Lee d20−2")


def test_a_critical_fits_the_stage_with_all_its_notes(either):
    either.page.set_viewport_size({"width": 360, "height": 600})
    either.open("ddj/sheet/")
    either.put_documents(Sitting("ddj.party", either.words.language).do("sample").stored)
    either.reload()
    sheet = either.tool("ddj.character")
    either.tap_on(sheet.locator(".told summary").nth(1))
    either.tap_on(sheet.locator("[value='told/armour/12']"))
    either.tap(sheet, "ui.real_dice")
    for face, button in (("5+", "[data-hit]"), ("20+", "[value^='again/']")):
        either.fill(sheet, thrown=face)
        either.tap_on(sheet.locator(button).first)
    stage = sheet.locator(".slot")
    expect(stage).to_contain_text(either.words("ddj.critical_note"))
    assert stage.evaluate("stage => stage.scrollHeight <= stage.clientHeight")


def test_a_hit_waits_for_its_damage_while_an_arrow_is_spent_and_the_ap_is_told(new_reader):
    player = new_reader(viewport=TALL_PHONE).open("credits/", ready=False)
    sitting = Sitting("ddj.character").do("sample")
    player.put_documents(sitting.do(f"add_counter/{sitting.campaign().chosen}", counter="A").stored)
    sheet = player.open("ddj/sheet/").tool("ddj.character")
    stage, next_step = sheet.locator(".slot"), sheet.locator(".attack .primary:visible")
    player.load_dice((14, 20))
    player.tap_on(sheet.locator("[data-hit]"))
    player.tap_on(sheet.locator(".counter .stepper button").last)
    expect(sheet.locator("[data-undo]")).to_have_accessible_name("Undo: Counter · A")
    player.tap_on(sheet.locator(".told summary").last)
    player.tap_on(sheet.locator("[value='told/armour/12']"))
    expect(stage).to_contain_text("17")
    player.tap_on(next_step)
    expect(stage).to_contain_text("Damage")
    expect(next_step).to_have_count(0)

    player.tap_on(sheet.locator(".rolling .popup > summary"))
    player.load_dice((14, 20))
    player.tap_on(sheet.locator(".popup-body [value^='hit/']"))
    player.tap_on(next_step)
    expect(stage).to_contain_text("Improvised damage · Bare hands")
