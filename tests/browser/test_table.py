"""An evening at the table."""

import json

from playwright.sync_api import expect


def d20(*faces):
    return [(face, 20) for face in faces]


def test_a_whole_evening_on_a_phone_in_russian(new_reader):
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
    gm.tap(gm.tool("table.undo"), "ddj.step_damage")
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

    saved = gm.export()
    assert gm.taps == 30
    gm.page.locator(".dice-button").click()
    gm.tap(gm.page, "store.copy_log")
    expect(gm.page.locator("#notices")).to_contain_text("Скопировано")
    assert "Тим: d20+3 → [10] + 3 = 13" in gm.page.evaluate("navigator.clipboard.readText()")

    friend = new_reader("en").open("ddj/table/")
    notepad = b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")
    friend.tap(friend.upload(notepad), "sending.accept")
    expect(friend.tool("table.backup")).to_contain_text("4 characters added")
    expect(friend.tool("ddj.encounter").locator(".headline")).to_have_text("Round 1 · Turn: Борис")
    expect(friend.log).to_have_count(gm.log.count())
    assert json.loads(friend.export()) == json.loads(saved)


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
