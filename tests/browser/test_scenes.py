"""A first scene: rolls before Python, and results that outlast the language switch."""

import pytest
from playwright.sync_api import expect

from rulebook.strings import Words

# The last draw picks the last outcome, in which every die shows its highest face.
PICK = """(draw) => {
    const real = Crypto.prototype.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) => (array.length === 1 ? array.fill(draw) : real(array));
}"""


def without_python(reader, path):
    reader.server.faults["asm.wasm"] = "hold"
    reader.expected_errors = ["ERR_"]
    return reader.open(path, ready=False).page


def switch_language(reader, language):
    reader.page.locator("a.language").click()
    expect(reader.page.locator("html")).to_have_attribute("lang", language)
    reader.words = Words(language)


@pytest.mark.parametrize(("game", "dice"), [("3d6", [(6, 6)] * 3), ("ddj", [(20, 20)])])
def test_the_first_roll_tells_its_story_before_python_and_logs_like_the_engines(either, game, dice):
    page = without_python(either, f"{game}/")
    check = either.tool(f"{game}.check")
    for draw, branch in ((0, "failure"), (dice[0][1] ** len(dice) - 1, "success")):
        page.evaluate(PICK, draw)
        either.tap(check, "ui.roll")
        expect(page.locator(f".if-{branch}").first).to_be_visible()
        expect(check.locator(".verdict strong")).to_have_text(either.words(f"ui.{branch}"))
        expect(page.locator(".branch:visible")).to_have_count(1)
    expect(either.log).to_have_count(2)
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    early = check.locator(".card").inner_html()

    either.tool(f"{game}.opposed").locator("button[value=roll]").click()
    either.server.release()
    either.wait_for_engine()
    expect(page.locator(".branch:visible")).to_have_count(2)
    expect(check.locator(".stamp")).to_contain_text(" 2 · ")
    either.load_dice(*dice)
    either.tap(check, "ui.roll")
    expect(check.locator(".stamp")).to_contain_text(" 4 · ")
    assert check.locator(".card").inner_html() == early
    rolls = either.stored_rolls()
    assert rolls[1]["record"] == rolls[3]["record"]
    assert sum(name.startswith(f"rolls/{game}/") for name in either.documents()) == 4


def test_an_attack_begun_before_python_is_finished_by_it(reader):
    page = without_python(reader, "ddj/")
    attack = reader.tool("ddj.attack")
    page.evaluate(PICK, 17)
    reader.tap(attack, "ddj.roll_to_hit")
    attack.locator("button[value='step/damage']").click()
    reader.server.release()
    expect(attack).to_have_attribute("data-outcome", "success", timeout=60_000)
    expect(attack.locator(".total").last).to_have_text("21")
    expect(reader.log).to_have_count(2)


def test_a_scene_whose_outcomes_did_not_arrive_rolls_with_python(reader, server):
    server.faults["/scenes/"] = "refuse"
    page = without_python(reader, "3d6/")
    reader.tool("3d6.check").locator("button[value=roll]").click()
    server.release()
    expect(page.locator(".branch:visible")).to_have_count(1, timeout=60_000)
    expect(reader.log).to_have_count(1)


def test_the_language_switch_keeps_a_first_roll_before_python(reader):
    page = without_python(reader, "3d6/")
    check = reader.tool("3d6.check")
    page.evaluate(PICK, 1)
    reader.tap(check, "ui.roll")
    expect(check.locator(".die")).to_have_text(["1", "1", "2"])
    for language in ("ru", "en"):
        switch_language(reader, language)
        expect(check.locator(".verdict strong")).to_have_text(reader.words("ui.failure"))
        expect(check.locator(".die")).to_have_text(["1", "1", "2"])
        expect(check.locator(".stamp")).to_contain_text(" 1 · ")
        expect(page.locator(".if-failure").first).to_be_visible()
    assert len(reader.stored_rolls()) == 1


def test_the_language_switch_keeps_every_result_of_a_scene_and_its_next_step(reader):
    page = reader.open("ddj/").page
    opposed, attack = reader.tool("ddj.opposed"), reader.tool("ddj.attack")
    reader.load_dice((4, 20), (15, 20), (18, 20), (2, 20))
    reader.tap_on(opposed.locator("button[value=roll]"))
    reader.tap(attack, "ddj.roll_to_hit")
    reader.tap(attack, "ddj.try_dodge")
    switch_language(reader, "ru")
    expect(opposed.locator(".total")).to_have_text(["5", "15"], timeout=60_000)
    expect(opposed).to_contain_text("Мира")
    expect(page.locator(".branch:visible")).to_have_count(1)
    expect(attack.locator(".total")).to_have_text(["3", "21"])
    reader.tap(attack, "ddj.roll_damage")
    expect(page.locator(".branch:visible")).to_have_count(2)
    assert len(reader.stored_rolls()) == 4
