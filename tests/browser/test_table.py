"""An evening at the table, and that nothing is lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.building import HOME

DENIALS = {
    "full": """Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
    }""",
    "denied": """for (const name of ["localStorage", "sessionStorage", "caches"]) {
        const get = () => { throw new DOMException("", "SecurityError"); };
        Object.defineProperty(window, name, { get });
    }""",
}


def export(reader):
    with reader.page.expect_download() as download:
        reader.tap(reader.tool("table.backup"), "table.export")
    return download.value.path().read_bytes()


@pytest.fixture
def upload(tmp_path):
    def pick_file(reader, content):
        (tmp_path / "rulebook.json").write_bytes(content)
        tool = reader.tool("table.backup")
        tool.locator("[type=file]").set_input_files(tmp_path / "rulebook.json")
        return tool.locator("output")

    return pick_file


def d20(*faces):
    return [(face, 20) for face in faces]


def test_a_whole_evening_on_a_phone_in_russian(new_reader, upload):
    gm = new_reader("ru", has_touch=True, permissions=["clipboard-read", "clipboard-write"]).open(
        "ddj/table/"
    )
    party, group, fight, award = (
        gm.tool(f"ddj.{t}") for t in ("party", "group", "encounter", "award")
    )
    gm.tap(party, "table.load_sample")
    expect(party.locator(".people button")).to_have_count(4)

    gm.tap(party, "ddj.sample_tim")
    gm.load_dice(*d20(10, 12))
    gm.tap(party, "ddj.persuasion")
    expect(party.locator("output")).to_contain_text("10 + 3 = 13")

    gm.fill(group, purpose="Шорох в кустах", difficulty=15)
    gm.load_dice(*d20(3, 5, 12, 7))
    gm.tap(group, "table.roll_hidden")
    expect(gm.log).to_have_count(5)
    expect(gm.page.locator("body")).not_to_contain_text("Шорох")
    gm.tap(group, "table.reveal")
    expect(group.locator(".verdict strong")).to_have_text(["Провал", "Провал", "Успех", "Провал"])
    expect(gm.log.filter(has_text="Шорох в кустах")).to_have_count(4)

    gm.tap(fight, "ddj.add_party")
    gm.fill(fight, enemy="Гоблин × 3")
    gm.tap_on(fight.locator("[name=ambush]"))
    gm.tap(fight, "ddj.add_enemies")
    gm.load_dice(*d20(19, 15, 8, 8, 4, 3, 2))
    gm.tap(fight, "ddj.roll_initiative")
    expect(fight.locator(".headline")).to_have_text("Раунд 1 · Ходит Гоблин 1")
    expect(fight.locator(".headline")).to_be_in_viewport()
    expect(fight.locator(".order li").filter(has_text="ничья")).to_have_count(2)

    gm.load_dice(*d20(15, 2), (5, 6), *d20(2, 3))
    for step in (
        "attack_now",
        "try_dodge",
        "roll_damage",
        "next_turn",
        *("attack_now", "next_turn") * 2,
    ):
        gm.tap(fight, f"ddj.{step}")
    expect(party.locator(".people button").first).to_contain_text("9/14 HP")
    gm.tap(fight, "ddj.swap_to", name="Кинжал")
    expect(fight).to_contain_text(gm.words("ddj.turn_swapped"))
    gm.tap(fight, "ddj.next_turn")
    gm.load_dice(*d20(16))
    gm.tap(fight, "ddj.attack_now")

    gm.reload()
    expect(fight.locator(".headline")).to_have_text("Раунд 1 · Ходит Борис")
    gm.load_dice((1, 8), (7, 8))
    gm.tap(fight, "ddj.skip_dodge")
    gm.tap(fight, "table.undo")
    expect(gm.log.first).to_contain_text("отменено")
    gm.tap(fight, "ddj.skip_dodge")
    expect(fight.locator("output")).to_contain_text("Гоблин 1: 0 HP. Что дальше — решает мастер.")
    gm.tap(fight.locator("output"), "ddj.leave_fight")
    expect(fight.locator(".order li")).to_have_count(6)

    gm.fill(award, amount=70)
    gm.tap(award, "ddj.give_xp")
    expect(award.locator("output")).to_contain_text(
        "90 → 160 XP. Получен уровень 2. Получен уровень 3."
    )
    gm.tap(award, "ddj.reward_hp", count=5)
    gm.fill(award, amount=30)
    gm.tap(award, "ddj.take_xp")
    gm.tap(party, "ddj.sample_mira")
    gm.tap_on(party.locator("[name=ledger]"))
    expect(party).to_contain_text("Приостановлено: +5 HP; +1 усиление способности")

    saved = export(gm)
    assert gm.taps == 30
    gm.page.locator(".dice-button").click()
    gm.tap(gm.page, "store.copy_log")
    expect(gm.page.locator("#notices")).to_contain_text("Скопировано")
    assert "Тим: d20+3 → [10] + 3 = 13" in gm.page.evaluate("navigator.clipboard.readText()")

    friend = new_reader("en").open("ddj/table/")
    notepad = b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")
    expect(upload(friend, notepad)).to_contain_text("4 characters added")
    expect(friend.tool("ddj.encounter").locator(".headline")).to_have_text("Round 1 · Turn: Борис")
    expect(friend.log).to_have_count(gm.log.count())
    assert json.loads(export(friend)) == json.loads(saved)


def test_a_sheet_saves_every_keystroke_and_serves_the_whole_book(either):
    party = either.open("ddj/table/").tool("ddj.party")
    either.tap(party, "table.new_character")
    name = party.get_by_label(either.words("table.name"), exact=True)
    name.fill("")
    name.press_sequentially("<b>Ann</b> Lee")
    luck = party.get_by_label(either.words("ddj.luck"), exact=True)
    luck.fill("-")
    expect(luck).to_have_attribute("aria-invalid", "true")
    luck.press_sequentially("2")
    either.fill(party, difficulty=9)
    expect(party.locator(".people button")).to_contain_text("<b>Ann</b> Lee")
    either.reload()
    either.follow("ddj/checks/")
    check = either.tool("ddj.check")
    either.fill(check, preset="luck_check")
    either.tap(check, "ui.roll")
    expect(check.locator(".formula")).to_have_text("<b>Ann</b> Lee d20−2")


def test_the_3d6_table(either):
    words = either.open("3d6/table/").words
    party, group, clock = (either.tool(f"3d6.{kind}") for kind in ("party", "group", "clock"))
    either.tap(party, "table.load_sample")
    either.tap_on(party.get_by_role("button", name="+ Com").first)
    expect(party.locator(".formula")).to_contain_text("3d6+6")
    either.tap(group, "table.roll_openly")
    expect(group.locator(".card").last).to_contain_text(words("3d6.trait_lacking"))

    clock.get_by_text(words("3d6.new_long_action")).first.click()
    either.fill(clock, long_action="Подкоп", step="minute")
    clock.locator("[name=long_action]").press("Enter")
    either.tap(clock, "3d6.combat")
    either.tap(clock, "3d6.sample_woody")
    expect(clock).to_contain_text(words("3d6.acted", acted=1, all=2))
    for _ in range(5):
        either.tap(clock, "3d6.next_phase")
    either.reload()
    expect(clock.locator(".headline")).to_have_text(
        words("3d6.moment", minute=1, round=2, phase=2, phases=4)
    )
    expect(clock.locator(".rows li")).to_contain_text(words("3d6.count_round", count=3))


def test_two_tabs_stay_in_step_and_neither_overwrites_the_other(new_reader):
    one = new_reader().open("ddj/table/")
    two = new_reader("ru", context=one.context).open("ddj/table/")
    burst = """([button, at]) => setTimeout(() => {
        for (let n = 0; n < 10; n++) button.click();
    }, at - Date.now())"""
    at = one.page.evaluate("Date.now() + 700")
    for tab in (one, two):
        tab.page.evaluate(
            burst, [tab.tool("ddj.party").locator("[value=add]").element_handle(), at]
        )
    for tab in (one, two):
        expect(tab.tool("ddj.party").locator(".people button")).to_have_count(20)
        tab.page.locator("#dice [data-roll=d6]").dispatch_event("click")
    expect(one.log).to_have_count(2)


@pytest.mark.parametrize("denial", DENIALS)
def test_when_saving_fails_it_says_so_and_the_evening_can_still_be_exported(reader, denial):
    reader.context.add_init_script(DENIALS[denial])
    party = reader.open("ddj/table/").tool("ddj.party")
    reader.tap(party, "table.load_sample")
    expect(reader.page.locator("#notices")).to_contain_text("not saving")
    reader.tap(reader.page.locator("#notices"), "page.close")
    reader.tap(party, "ddj.lifting")
    reader.tap(reader.page.locator("#notices"), "page.close")
    saved = json.loads(export(reader))
    assert (len(saved["ddj"]["table"]["characters"]), len(saved["log"]["rolls"])) == (4, 1)


@pytest.mark.parametrize("text", ["{damaged", '{"version":2,"rolls":[],"values":[]}'])
def test_unreadable_data_is_kept_and_offered_for_download(reader, text):
    reader.open("ddj/table/")
    for name in ("ddj", "log", "values"):
        reader.store(name, text)
    reader.reload()
    expect(reader.page.locator(".notice")).to_have_count(2)
    reader.page.locator(".dice-button").click()
    reader.page.locator("#dice [name=formula]").fill("2d6")
    reader.page.keyboard.press("Enter")
    expect(reader.log).to_have_count(1)
    assert [reader.stored_text(name) for name in ("ddj", "log", "values")] == [text] * 3

    reader.page.keyboard.press("Escape")
    for _ in range(2):
        reader.tap(reader.page.locator("#notices"), "page.close")
    reader.page.on("dialog", lambda dialog: dialog.accept())
    with reader.page.expect_download() as download:
        reader.tap(reader.tool("ddj.party"), "store.afresh")
    assert download.value.path().read_text() == text
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    assert reader.stored("ddj")["version"] == 1


def test_version_1_opens_and_bad_files_change_nothing(reader, upload):
    reader.open("ddj/table/")
    names = ("ddj", "3d6", "log", "values")
    texts = [(HOME / f"tests/fixtures/v1/{name}.json").read_text("utf-8") for name in names]
    for name, text in zip(names, texts, strict=True):
        reader.store(name, text)
    reader.reload()
    expect(reader.log).to_have_count(len(json.loads(texts[2])["rolls"]))
    expect(reader.page.locator("[role=log]")).not_to_contain_text(
        reader.words("ui.entry_unreadable")
    )
    expect(reader.tool("ddj.encounter").locator("[name=ties_hit]")).to_be_checked()
    expect(upload(reader, b"[" * 500_000)).to_contain_text("nested more than")
    expect(upload(reader, b" " * 41 * 2**20)).to_contain_text("up to 40 MB")
    assert [reader.stored_text(name) for name in names] == texts


def test_a_double_tap_never_lands_on_the_next_step(reader):
    reader.tap(reader.open("ddj/table/").tool("ddj.party"), "table.load_sample")
    group = reader.tool("ddj.group")
    reader.page.clock.install()
    reader.page.clock.pause_at(reader.page.evaluate("Date.now() / 1000") + 60)
    reader.tap(group, "table.roll_hidden")
    group.locator("[value=reveal]").click(force=True)
    reader.settle()
    assert reader.stored("ddj")["secret"]
    reader.page.clock.resume()
    reader.tap(group, "table.reveal")
    assert reader.stored("ddj")["secret"] is None


def test_a_saved_table_offers_no_buttons_until_it_is_drawn(new_reader, server):
    reader = new_reader(service_workers="block").open("ddj/table/")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    award = reader.tool("ddj.award")
    reader.tap_on(award.get_by_label("Boris"))
    server.faults["runtime.json"] = "hold"
    reader.page.reload()
    expect(reader.tool("ddj.party").locator("[value=sample]")).to_be_hidden()
    server.release()
    expect(award.get_by_label("Boris")).not_to_be_checked()
