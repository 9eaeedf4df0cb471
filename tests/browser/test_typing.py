"""What is typed into a field is what is used."""

from playwright.sync_api import expect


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
