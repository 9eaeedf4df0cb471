"""What is typed into a field is what is used."""

import pytest
from playwright.sync_api import expect

from tests.support.sitting import Sitting


def with_a_character(reader, path):
    reader.open("ddj/table/").tap(reader.tool("ddj.party"), "table.load_sample")
    reader.open(path).settle()
    return reader


def enter(reader, tool, name, text):
    field = tool.locator(f"[name={name}]")
    field.fill(text)
    reader.settle()
    field.press("Enter")
    reader.settle()
    return field


def test_enter_does_what_the_tool_names(reader):
    with_a_character(reader, "tools/")
    lookup, check, attack = (reader.tool(f"ddj.{kind}") for kind in ("xp", "check", "attack"))
    total = enter(reader, lookup, "xp", "1 400")

    reader.load_dice((9, 20), (19, 20), (3, 4))
    expect(enter(reader, check, "modifier", "−2")).to_have_value("−2")
    expect(check.locator("output")).to_contain_text("9 − 2 = 7")
    expect(total).to_have_value("1 400")

    enter(reader, attack, "armour", "5")
    expect(attack.locator(".verdict")).to_contain_text("Hit")
    enter(reader, attack, "dice", "d4")
    expect(attack.locator(".verdict").first).to_contain_text("Damage")
    expect(reader.log).to_have_count(3)


def bolts(reader):
    sheet = reader.open("ddj/sheet/").tool("ddj.character")
    player = Sitting("ddj.character").do("sample")
    who = player.table.characters[0].id
    player.do(f"add_counter/{who}", counter="Bolts")
    player.type(f"count/{who}/{player.table.characters[0].counters[-1].id}/value", "11")
    reader.put_documents(player.stored)
    reader.reload()
    reader.settle()
    return sheet.get_by_role("group", name="Bolts")


def test_a_sum_typed_after_the_stepper_adds_to_what_the_stepper_left(reader):
    counter = bolts(reader)
    field, less = counter.locator("input"), counter.locator("[data-step='-1']")
    for _ in range(2):
        reader.tap_on(less)
    field.select_text()
    field.press_sequentially("+10")
    expect(counter.locator(".comes-to")).to_have_text("= 19")
    reader.tap_on(less)
    expect(field).to_have_value("18")


def test_steps_and_sums_add_up_before_the_engine_has_answered_any(reader):
    counter = bolts(reader)
    counter.evaluate(
        """counter => {
            const field = counter.querySelector("input");
            const less = () => counter.querySelector("[data-step='-1']").click();
            const type = (text) => {
                field.focus();
                field.select();
                document.execCommand("insertText", false, text);
                field.blur();
            };
            less(), less(), type("+10"), type("+5");
            less(); // it must not take +5 for 5
        }"""
    )
    counter.locator("input").blur()
    expect(counter.locator("input")).to_have_value("24")
    assert reader.campaign()["table"]["characters"][0]["counters"][-1]["value"] == 24


@pytest.mark.parametrize(
    ("tool", "reroll"), [("ddj.attack", "step/reroll"), ("ddj.check", "reroll/")]
)
def test_a_mistyped_die_on_a_reroll_leaves_the_card(reader, tool, reroll):
    tool = reader.open("tools/").tool(tool)
    reader.load_dice((3, 20))
    reader.tap_on(tool.locator("[value=roll]"))
    tool.get_by_text(reader.words("ui.real_dice"), exact=True).click()
    for mistake in ("21+", "x"):
        reader.fill(tool, thrown=mistake)
        reader.tap_on(tool.locator(f"[value^='{reroll}']"))
        expect(tool.locator("output .refusal")).to_have_count(1)
        expect(tool.locator("output .card")).to_have_count(1)
    reader.fill(tool, thrown="17+")
    expect(tool.locator("output .refusal")).to_have_count(0)
    reader.tap_on(tool.locator(f"[value^='{reroll}']"))
    expect(tool.locator("output .card")).to_contain_text("17")
    expect(reader.log).to_have_count(2)


def test_a_mistyped_die_on_a_sheets_reroll_leaves_the_card(reader):
    sheet = with_a_character(reader, "ddj/sheet/").tool("ddj.character")
    reader.load_dice((3, 20))
    reader.tap_on(sheet.locator("[data-hit]").first)
    reader.tap(sheet, "ui.real_dice")
    reader.fill(sheet, thrown="21+")
    reader.tap(sheet, "ddj.reroll")
    expect(sheet.locator("output .refusal")).to_be_in_viewport()
    reader.fill(sheet, thrown="17+")
    reader.tap(sheet, "ddj.reroll")
    expect(sheet.locator("output .card")).to_contain_text("17")


def test_a_reload_keeps_an_attack_until_it_is_finished(reader):
    attack = reader.open("tools/").tool("ddj.attack")
    reader.load_dice((15, 20))
    reader.tap(attack, "ddj.roll_to_hit")
    reader.reload()
    expect(attack.locator("output")).to_contain_text("15 + 2 = 17")
    reader.tap(attack, "ddj.skip_dodge")
    expect(reader.log).to_have_count(2)
    reader.reload()
    reader.settle()
    expect(attack.locator("output .card")).to_have_count(0)


def test_a_3d6_link_names_the_lacking_skill_and_its_modifier_holds_once(either):
    either.open("3d6/table/#party").tap(either.tool("3d6.party"), "table.load_sample")
    query = "tool=3d6.check&skill=Sailing&attribute=&modifiers=-4&av=9&sheet=av"
    check = either.open(f"tools/?{query}#3d6-check").tool("3d6.check")
    picked = check.locator("[name=skill] :checked")
    expect(picked).to_have_text(either.words("3d6.not_on_sheet", name="Sailing"))
    expect(check.locator("[name=av]")).to_have_value("-4")
    either.load_dice(*[(3, 6)] * 3)
    either.tap(check, "ui.roll")
    expect(check.locator("output")).to_contain_text("3 + 3 + 3 − 4 = 5")
    expect(check.locator("[name=av]")).to_have_value("0")
    either.fill(check, modifiers=-4)
    either.reload()
    expect(check.locator("[name=modifiers]")).to_have_value("0")


def test_enter_shows_what_a_sum_came_to_and_a_second_enter_adds_nothing(reader):
    party = with_a_character(reader, "ddj/table/#party").tool("ddj.party")
    if not party.locator("[name=sheet]").is_visible():
        reader.tap_on(party.locator("[data-character]").first)
    reader.tap_on(party.locator("[name=sheet]"))
    field = party.locator("[name$='/xp']")
    for typed, total in (("+400", "490"), ("-200", "290")):
        field.select_text()
        field.press_sequentially(typed)
        field.press("Enter")
        expect(field).to_have_value(total)
    field.press("Enter")
    reader.settle()
    expect(field).to_have_value("290")
    assert reader.campaign()["table"]["characters"][0]["ledger"]["xp"] == 290
