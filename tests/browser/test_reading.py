"""Getting about the book."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from hooks.pins import CDN


def test_python_starts_once_and_one_tap_stays_one_roll(reader):
    page = reader.open("3d6/rolls/").page
    worker = reader.worker
    for path in ("ddj/combat/", "tools/", "3d6/rolls/"):
        reader.follow(path)
    for move, path in ((page.go_back, "tools/"), (page.go_forward, "3d6/rolls/")) * 2:
        move()
        expect(page.locator("rule-page")).to_have_attribute("data-path", path)
    page.locator("article [data-roll='3d6']").first.click()
    expect(reader.log).to_have_count(1)
    reader.tap(reader.tool("3d6.check"), "ui.roll")
    assert len(reader.stored_rolls()) == 2
    assert reader.worker == worker


def test_the_language_switch_keeps_the_page_the_anchor_and_the_log(reader):
    page = reader.open().page
    reader.follow("ddj/combat/")
    reader.tap(reader.tool("ddj.attack"), "ddj.roll_to_hit")
    page.locator(".menu-button").click()
    page.locator("#contents a[href$='#improvised']").click()
    page.locator("a.language").click()
    expect(page).to_have_url(reader.url + "ru/ddj/combat/#improvised")
    expect(page.locator("#improvised")).to_be_in_viewport()
    expect(reader.log).to_contain_text(["На попадание"])
    page.locator("a.language").click()
    expect(page).to_have_url(reader.url + "ddj/combat/#improvised")


def test_the_language_switch_keeps_the_place_on_the_screen(reader):
    page = reader.open("ddj/combat/#initiative", ready=False).page
    page.locator("#turn").evaluate("heading => heading.scrollIntoView()")
    page.locator("a.language").click()
    expect(page).to_have_url(reader.url + "ru/ddj/combat/#turn")

    row = reader.open("ddj/characters/").page.locator("table.levels tbody tr").nth(14)
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().top - innerHeight / 3 + 5)")
    for language in ("ru", "en"):
        before = row.bounding_box()["y"]
        page.locator("a.language").click()
        expect(page.locator("html")).to_have_attribute("lang", language)
        reader.wait_for_engine()
        assert row.bounding_box()["y"] == pytest.approx(before, abs=10)


@pytest.mark.parametrize("game", ["3d6", "ddj"])
def test_the_language_switch_keeps_a_glossarys_last_entries(either, game):
    page, path = either.page, f"{game}/glossary/"
    either.open(path, ready=False)
    *_, before_last, last = page.locator("article h2").evaluate_all("all => all.map((h) => h.id)")
    for anchor, entry in ((f"#{last}", last), (f"#{before_last}", before_last), ("", last)):
        page.goto("about:blank")
        either.open(path + anchor, ready=False)
        page.evaluate("document.fonts.ready")
        if not anchor:
            page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
        for _ in ("there", "back"):
            with page.expect_event("load"):
                page.locator("a.language").click()
            page.evaluate("document.fonts.ready")
            assert page.url.endswith(f"{path}#{entry}")
            expect(page.locator(f"#{entry}")).to_be_in_viewport(ratio=1)


def test_a_russian_browser_is_offered_russian_once_at_the_root(new_reader):
    reader = new_reader(locale="ru-RU")
    offer = reader.page.locator("#notices [lang=ru]")
    reader.open("credits/")
    expect(offer).to_have_count(0)
    reader.open()
    offer.get_by_role("link").click()
    expect(reader.page).to_have_url(reader.url + "ru/")
    reader.open()
    expect(offer).to_have_count(0)
    expect(new_reader(locale="en-US").open().page.locator("#notices")).to_be_empty()


def test_a_term_explains_itself_on_tap_hover_and_enter(reader):
    page = reader.open("ddj/combat/", ready=False).page
    term, popup = page.locator("[data-term=AP]").first, page.locator("#term")
    term.scroll_into_view_if_needed()
    for reveal in (term.hover, term.click, lambda: term.press("Enter")):
        reveal()
        expect(popup).to_contain_text("It does not mean action points")
        expect(popup).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(popup).to_be_hidden()
    expect(term).to_be_focused()
    expect(page).to_have_url(reader.address("ddj/combat/"))
    reader.follow("ddj/checks/")
    page.locator("[data-term]").first.click()
    page.go_back()
    expect(popup).to_be_hidden()


def test_rules_tables_and_odds_read_without_javascript(new_reader):
    reader = new_reader("ru", java_script_enabled=False).open("ddj/characters/", ready=False)
    expect(reader.page.locator("table.levels tbody tr")).to_have_count(20)
    reader.open("3d6/", ready=False)
    expect(reader.tool("3d6.check").locator(".chance b")).to_have_text("74,1%")
    expect(reader.page.locator(".branch:visible")).to_have_count(5)
    reader.page.locator(".menu-button").click()
    expect(reader.page.locator("#contents")).to_be_visible()


def test_the_only_other_site_is_the_pyodide_cdn(reader):
    asked = []
    reader.context.on("request", lambda request: asked.append(request.url))
    reader.open().wait_until_offline_ready()
    elsewhere = {url for url in asked if not url.startswith((reader.server.origin, "blob:"))}
    assert elsewhere == {CDN + f"pyodide.{end}" for end in ("mjs", "asm.mjs", "asm.wasm")}
    assert reader.server.asked_for("/cdn/pyodide.asm.wasm")
    assert not reader.server.asked_for(".pyodide.asm.wasm")


def test_a_wrong_address_shows_the_404_page_with_working_dice(reader):
    reader.expected_errors = ["404"]
    page = reader.open("no/such/page/").page
    expect(page.locator("h1")).to_have_count(2)
    page.locator(".dice-button").click()
    page.locator("#dice [data-roll=d8]").click()
    expect(reader.log).to_be_visible()


def test_a_short_page_makes_room_for_a_notice_with_no_resize_loop(reader):
    reader.expected_errors = ["404"]
    page = reader.open("no/such/page/", ready=False).page
    page.evaluate("""() => {
        addEventListener("error", ({ message }) => console.error(message));
        document.querySelector("#notices").innerHTML = "<div style='height: 90px'></div>";
    }""")
    expect(page.locator("html")).to_have_css("--notices-height", "90px")
    assert reader.unexpected_errors() == []


@pytest.mark.parametrize(("game", "last"), [("3d6", "3d6.impossible"), ("ddj", "ddj.magic_damage")])
def test_a_quick_reference_prints_on_one_a4_sheet(either, game, last):
    page = either.open(f"{game}/reference/", ready=False).page
    page.evaluate("document.fonts.ready")
    page.locator(".dice-button").click()
    expect(page.locator("#dice")).to_be_visible()
    (sheet,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert (round(sheet.mediabox.width), round(sheet.mediabox.height)) == (595, 842)
    assert either.words(last).split()[0] in sheet.extract_text()
    assert either.words("page.dice_and_log") not in sheet.extract_text()


def test_turning_away_and_back_keeps_the_attack_and_the_place(reader):
    attack = reader.open("ddj/combat/").tool("ddj.attack")
    reader.load_dice((19, 20))
    reader.tap(attack, "ddj.roll_to_hit")
    reader.follow("ddj/checks/")
    reader.page.go_back()
    reader.tap(attack, "ddj.skip_dodge")
    expect(reader.log).to_have_count(2)
    reader.page.locator("a.language").click()
    expect(reader.page).to_have_url(reader.url + "ru/ddj/combat/#attack")
