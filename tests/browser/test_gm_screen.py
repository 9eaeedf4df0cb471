"""A DDJ evening at the GM's screen."""

import json
import re

from playwright.sync_api import expect

from tests.browser.test_access import AXE, audit

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def d20(*faces):
    return [(face, 20) for face in faces]


def open_tab(gm, anchor):
    gm.tap_on(gm.page.locator(f".tabs a[href$='#{anchor}']"))


def press(gm, action):
    gm.tap_on(gm.page.locator(f"article [name=action][value^='{action}']:visible").first)


def take_out_real_dice(gm):
    gm.tap_on(gm.tool("ddj.encounter").locator("[name=real_dice]"))


def fight_on_a_laptop(new_reader):
    gm = new_reader(viewport={"width": 1366, "height": 768}).open("ddj/table/")
    press(gm, "sample")
    open_tab(gm, "fight")
    gm.load_dice(*d20(20, 16, 12, 10, 18, 14, 2))
    press(gm, "begin")
    return gm


def assert_in_view(page, rows, *others):
    for shown in (page.locator("[data-combatant]").nth(rows - 1), *map(page.locator, others)):
        expect(shown.first).to_be_in_viewport(ratio=0.99)


def test_a_whole_evening_on_a_phone_in_russian(new_reader):
    phone = {"width": 390, "height": 844}
    gm = new_reader("ru", viewport=phone, has_touch=True, permissions=CLIPBOARD)
    gm.context.add_init_script(AXE)
    page, group, prepare = gm.open("ddj/table/").page, gm.tool("ddj.group"), gm.tool("ddj.prepare")
    fight = gm.tool("ddj.encounter")
    press(gm, "sample")
    expect(page.locator("[data-character]")).to_have_count(4)

    page.locator("#group > summary").click()
    gm.fill(group, purpose="Шорох в кустах", difficulty=15)
    gm.load_dice(*d20(3, 5, 12, 7))
    press(gm, "hidden")
    expect(page.locator("body")).not_to_contain_text("Шорох")
    press(gm, "reveal")
    expect(group.locator(".verdict strong")).to_have_text(["Провал", "Провал", "Успех", "Провал"])

    open_tab(gm, "prepare")
    gm.fill(prepare, who="3 гоблина и волк")
    press(gm, "new_encounter")
    expect(prepare.locator("[data-forecast]")).to_contain_text(re.compile(r"\d%"))
    prepare.get_by_label(gm.words("ddj.xp_each"), exact=True).fill("70")
    assert audit(gm) == []
    gm.load_dice(*d20(19, 15, 8, 8, 17, 4, 3, 2))
    press(gm, "begin")
    expect(fight.locator(".headline")).to_have_text("Раунд 1 · Ходит Мира")
    expect(page.locator(".bar b")).to_have_text("Раунд 1")
    assert_in_view(page, 8, ".fight .slot", ".steps")

    before, taps = fight.locator(".steps").bounding_box(), gm.taps
    gm.load_dice(*d20(15), (5, 6))
    for action in ("attack", "step/damage", "next"):
        press(gm, action)
        assert fight.locator(".steps").bounding_box() == before
    assert gm.taps - taps == 3

    gm.tap_on(fight.locator("[data-combatant]", has_text="Лада").locator(".line"))
    take_out_real_dice(gm)
    gm.fill(fight, thrown=16)
    fight.locator("[name=thrown]").press("Enter")
    expect(fight.locator("output")).to_contain_text("15 + 1 = 16")
    gm.reload()
    expect(fight.locator("output")).to_contain_text("Нож → Лада")

    press(gm, "panel/wound")
    for name in ("Гоблин 1", "Лада"):
        gm.tap_on(fight.locator("[data-combatant]", has_text=name).locator("label"))
    assert audit(gm) == []
    press(gm, "wound/7")
    expect(fight.locator("output")).to_contain_text("Гоблин 1: 0 HP")
    press(gm, "panel/menu")
    gm.tap(fight, "fight.copy_order")
    expect(page.locator("#notice-copied")).to_be_attached()
    assert "Лада — 5/12 HP" in page.evaluate("navigator.clipboard.readText()")
    press(gm, "end")
    press(gm, "award")
    expect(fight.locator("output")).to_contain_text("Получен уровень 3: Мира")
    open_tab(gm, "rolls")
    expect(gm.log.first).to_be_in_viewport()

    open_tab(gm, "campaigns")
    saved = gm.export()
    friend = new_reader("en").open("ddj/table/#backup")
    notepad = b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")
    friend.tap(friend.upload(notepad), "sending.accept")
    expect(friend.log).to_have_count(gm.log.count())
    (ours,), (theirs,) = (json.loads(file)["campaigns"] for file in (saved, friend.export()))
    assert (theirs["table"], theirs["rolls"]) == (ours["table"], ours["rolls"])


def test_a_laptop_runs_a_fight_by_keys_and_the_players_window_follows(new_reader):
    gm = new_reader(viewport={"width": 1366, "height": 768}).open("ddj/table/")
    page, fight = gm.page, gm.tool("ddj.encounter")
    press(gm, "sample")
    open_tab(gm, "fight")
    gm.load_dice(*d20(19, 8, 7, 6, 5, 4, 3, *[2] * 5))
    press(gm, "begin")
    press(gm, "panel/menu")
    with gm.context.expect_page() as opened:
        fight.get_by_role("link", name="Players’ view").click()
    players = opened.value
    press(gm, "panel/add")
    gm.fill(fight, enemy="5 ogres", enemy_hp=7919, enemy_ap=641, enemy_dexterity=563, dice="d991")
    gm.tap_on(fight.locator("[name=ambush]"))
    press(gm, "enemies")
    assert_in_view(page, 12, ".fight .stat-block", ".fight .slot", ".steps", "[role=log] li")

    page.keyboard.press("7")
    expect(fight.locator(".steps")).to_contain_text("→ Boris")
    page.keyboard.press("a")
    expect(players.locator(".open-rolls")).to_contain_text("Ogre 1 → BorisHit", timeout=60_000)
    page.keyboard.press("n")
    expect(players.locator(".headline")).to_have_text("Round 1 · Turn: Ogre 2")
    expect(players.locator(".seen li").last).to_be_in_viewport(ratio=0.99)
    secrets = r"(?<![\w.-])(7,?919|641|563|d991)\b|Brave in a crowd|The cellar|copper"
    assert re.search(secrets, page.content())
    assert re.findall(secrets, players.content()) == []


def test_called_out_rolls_are_typed_without_leaving_the_keyboard(new_reader):
    gm = fight_on_a_laptop(new_reader)
    page, fight = gm.page, gm.tool("ddj.encounter")
    press(gm, "panel/initiative")
    expect(fight.locator("[value=next]")).to_have_count(0)
    for face in range(1, 8):
        expect(fight.locator(".order input").nth(face - 1)).to_be_focused()
        page.keyboard.type(f"{face}\n")
    expect(fight.locator(".initiative")).to_have_text(list("7654321"))

    take_out_real_dice(gm)
    fight.locator("[name=thrown]").focus()
    page.keyboard.type("15a")
    expect(fight.locator("[value='step/dodge']")).to_be_visible()
    page.keyboard.type("20d")
    expect(fight.locator(".slot")).to_contain_text("Dodged")
    expect(fight.locator("[name=thrown]")).to_be_focused()
    expect(fight.locator("[name=thrown]")).to_have_value("")

    page.keyboard.press("Escape")
    page.keyboard.press("n")
    gm.settle()
    page.keyboard.type("t7")
    expect(fight.locator("[name=thrown]")).to_have_value("7")

    turn = fight.locator(".headline").text_content()
    press(gm, "panel/wound")
    press(gm, "panel/effect")
    page.keyboard.type("stunned\n")
    expect(fight.locator(".order .effect")).to_have_text("stunned")
    expect(fight.locator(".headline")).to_have_text(turn)


def test_a_late_second_tap_on_the_hp_button_hits_no_key(new_reader):
    gm = new_reader(viewport={"width": 390, "height": 844}).open("ddj/table/")
    press(gm, "sample")
    open_tab(gm, "fight")
    press(gm, "begin")
    button = gm.page.locator(".extras [value='panel/wound']").bounding_box()
    press(gm, "panel/wound")
    keys = gm.page.locator(".fight .keys").bounding_box()
    assert keys["y"] + keys["height"] <= button["y"] + button["height"] / 4


def twenty_fighters(new_reader, width, height, enemy="Разбойник"):
    gm = new_reader("ru", viewport={"width": width, "height": height}).open("ddj/table/")
    press(gm, "sample")
    open_tab(gm, "fight")
    gm.load_dice(*d20(20, 2, 2, 2, 2, 2, 2))  # a hero is first
    press(gm, "begin")
    press(gm, "panel/menu")
    press(gm, "panel/add")
    gm.fill(gm.tool("ddj.encounter"), enemy=f"{enemy} × 13")
    press(gm, "enemies")
    expect(gm.page.locator("[data-combatant]")).to_have_count(20)
    return gm


CUT_SHORT = """all => all.filter(
    (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 2).length"""


def test_a_small_phone_names_everyone_whom_a_fireball_will_reach(new_reader):
    gm = twenty_fighters(new_reader, 360, 600)
    page = gm.page
    press(gm, "panel/wound")
    rows = page.locator("[data-combatant]").all()[:8]
    for row in rows:
        gm.tap_on(row.locator("label"))
    names = ", ".join(row.locator("bdi").first.text_content() for row in rows)
    expect(page.locator(".ticked")).to_have_text(f"Урон → {names}")
    assert page.locator(".reach").evaluate_all(CUT_SHORT) == 0
    for part in (".reach", ".fight [value='wound/20']", ".side-buttons"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_tv_shows_twenty_fighters_in_large_type(new_reader):
    gm = twenty_fighters(new_reader, 1366, 768)
    page = gm.open("ddj/screen/").page
    rows = page.locator(".seen > li")
    expect(rows).to_have_count(20)
    for row in rows.all():
        expect(row).to_be_in_viewport(ratio=0.99)
    assert rows.last.bounding_box()["x"] > 1366 / 3
    assert rows.first.evaluate("row => parseFloat(getComputedStyle(row).fontSize)") >= 26
    assert rows.locator(".name, .name > bdi > span").evaluate_all(CUT_SHORT) == 0
    expect(rows.locator(".token[data-icon]")).to_have_count(4)
    expect(page.locator(".bar")).to_contain_text("Раунд 1")


NUMBER_IS_IN_ITS_BOX = """name => {
    const number = new Range();
    number.selectNode(name.lastChild);
    const [line, ...more] = number.getClientRects();
    return !more.length && line.right <= name.getBoundingClientRect().right + 1;
}"""


def test_a_tv_keeps_the_number_of_a_long_name_and_shows_six_rolls(new_reader):
    gm = twenty_fighters(new_reader, 1366, 768, "Скелет-лучник из склепа")
    for _ in range(6):
        gm.load_dice(*d20(2))
        press(gm, "attack")
    page = gm.open("ddj/screen/").page
    names = page.locator(".seen .name > bdi", has_text="Скелет")
    expect(names).to_have_count(13)
    assert all(name.evaluate(NUMBER_IS_IN_ITS_BOX) for name in names.all())
    expect(page.locator(".open-rolls .card").nth(5)).to_be_in_viewport(ratio=0.99)


def test_the_stage_keeps_a_check_until_the_fight_moves_on_and_tab_leads_from_number_to_number(
    new_reader,
):
    gm = fight_on_a_laptop(new_reader)
    page, fight = gm.page, gm.tool("ddj.encounter")
    gm.tap_on(fight.locator(".stat-block [value$='/luck']"))
    gm.tap_on(fight.locator(".order [aria-pressed=true]"))
    expect(fight.locator("output")).to_contain_text("Luck")

    fight.locator("[name$='/max_hp']").select_text()
    for number in ("30", "15", "2", "3"):
        page.keyboard.type(number)
        page.keyboard.press("Tab")
    expect(fight.locator("[data-combatant]", has_text="Goblin 1")).to_contain_text("30/30 HP AP 15")
    expect(fight.locator("output")).to_contain_text("Mira’s turn")
    press(gm, "panel/none")
    expect(fight.locator(".stat-block")).to_contain_text("Str +2Dex +3")
