"""The roller in both languages, on the real engine."""

from fractions import Fraction

from playwright.sync_api import expect


def test_the_roller(either):
    roller, words = either.open("tools/").tool("ui.roll"), either.words
    formula, output = roller.locator("[name=formula]"), roller.locator("output")
    either.load_dice((5, 20), (17, 20), (77, 100))
    formula.fill("2к20kh1−2 # <i>атака</i>")
    formula.press("Enter")
    expect(output.locator(".total")).to_have_text("15")
    expect(either.log.first).to_contain_text("<i>атака</i>")
    expect(formula).to_be_focused()
    either.fill(roller, at_least=18)
    expect(roller.locator(".chance b")).to_have_text(words.percent(Fraction(39, 400)))

    formula.fill("d20 5")
    formula.press("Enter")
    expect(output).to_contain_text(words("formula.operator_missing", text="5"))
    expect(formula).to_have_value("d20 5")
    roller.locator("[data-roll=d100]").click()
    expect(output.locator(".total")).to_have_text("77")
    expect(either.log).to_have_count(2)

    formula.fill("1000d6kh500")
    formula.press("Enter")
    expect(roller).to_contain_text(words("error.odds_too_costly"))
    expect(either.log).to_have_count(3)

    either.load_dice((4, 8))
    formula.fill("1к8+3 рубящего")
    formula.press("Enter")
    output.locator("[data-fill]").click()
    expect(output.locator(".total")).to_have_text("7")
    expect(formula).to_have_value("1к8+3 # рубящего")

    either.load_dice((6, 6), (2, 6), (3, 6))
    formula.fill("2d6! vs 11")
    formula.press("Enter")
    expect(output.locator(".explanation")).to_have_text(f"{words('roller.exploded')}: 6")
    expect(output.locator(".verdict")).to_contain_text(words("ui.success"))

    roller.get_by_text(words("roller.compare"), exact=True).click()
    either.fill(roller, formula="2d6", other="d12 axe")
    either.tap(roller, "roller.use_instead")
    means_and_chances = ["7", "50%", words.decimal(Fraction(13, 2)), words.percent(Fraction(5, 12))]
    expect(roller.locator(".comparison td")).to_have_text(means_and_chances)
    either.fill(roller, other="")
    expect(roller.locator("[name=other]")).to_be_visible()

    either.page.locator(".notation summary:not([aria-disabled])").click()
    either.load_dice((9, 20))
    either.page.locator("[data-roll='d20+5 >= 15']").click()
    expect(either.page.locator("#toast .verdict")).to_contain_text(words("ui.failure"))
    either.page.locator("[data-roll='3#d20+2']").click()
    expect(either.page.locator("#toast .card")).to_have_count(3)


def test_a_typed_x_is_questioned_and_a_remembered_one_multiplies(reader):
    roller = reader.open("tools/").tool("ui.roll")
    formula = roller.locator("[name=formula]")
    formula.fill("6x4d6kh3")
    formula.press("Enter")
    expect(roller.locator("output [data-fill]")).to_have_count(2)
    reader.reload()
    expect(formula).to_have_value("6*4d6kh3")
    formula.fill("6x4d6kh3")
    formula.press("Enter")
    reader.tap_on(roller.locator("[data-fill][value='6#4d6kh3']"))
    expect(reader.log).to_have_count(6)
