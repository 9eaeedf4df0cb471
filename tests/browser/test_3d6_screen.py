"""An evening at the 3d6 GM's screen."""

import pytest
from playwright.sync_api import expect


def test_the_3d6_screen(either):
    page, words = either.open("3d6/table/").page, either.words
    rolls, group, clock = (either.tool(f"3d6.{kind}") for kind in ("rolls", "group", "clock"))
    either.tap(rolls, "table.load_sample")
    either.load_dice(*((face, 6) for face in (1, 3, 4, 3, 4, 5)))
    roll_button = rolls.locator(".desk > .buttons > .primary")
    either.taps, place = 0, roll_button.bounding_box()
    for key in ("3d6.sample_hide", "3d6.sample_perception", "ui.roll_both"):
        either.tap(rolls, key)
    expect(rolls.locator(".total")).to_have_text(["14", "16"])
    expect(rolls.locator(".throw").last).to_contain_text(words("3d6.wins"))
    expect(rolls.locator(".total").last).to_be_in_viewport(ratio=1)
    assert (either.taps, roll_button.bounding_box()) == (3, place)

    # The second of these is tapped before the first has its answer.
    rolls.locator("[value$='/locks'], [value$='/climbing']").evaluate_all(
        "chips => chips.forEach((chip) => chip.click())"
    )
    either.settle()
    names = rolls.locator(".versus bdi").all_text_contents()
    either.tap_on(roll_button)
    expect(rolls.locator(".throw bdi")).to_have_text(names)

    page.locator(".tabs [href$='#party']").click()
    page.locator("#group > summary").click()
    either.tap(group, "table.roll_openly")
    expect(group.locator(".card").first).to_contain_text(f"{words('3d6.sample_hide')} + Com")

    page.locator(".tabs [href$='#clock']").click()
    either.tap(clock, "3d6.to_combat")
    clock.locator("[id$=-more] > summary").click()
    either.fill(clock, long_action="Подкоп", step="minute")
    clock.locator("[name=long_action]").press("Enter")
    clock.locator("[id$=-npc] > summary").click()
    either.fill(clock, extra="Rat")
    either.tap(clock, "3d6.add_npc")
    either.tap_on(clock.get_by_label(words("3d6.tracked", name="Rat")))
    either.fill(clock, effect="dazed", beat="round", countdown=1)
    either.tap(clock, "tracking.add_effect")
    either.tap(clock, "3d6.sample_woody")
    expect(clock).to_contain_text(words("3d6.acted", acted=1, all=3))
    for _ in range(4):
        either.tap(clock, "3d6.next_phase")
    expect(clock.locator("output")).to_contain_text(
        words("3d6.effect_over", name="Rat", effect="dazed")
    )
    either.reload()
    expect(clock.locator(".headline")).to_have_text(
        words("3d6.moment", minute=1, round=2, phase=1, phases=4)
    )
    expect(clock.locator(".under-way li")).to_contain_text(words("3d6.count_round", count=4))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_both_totals_and_every_button_fit_the_narrowest_phone(new_reader, language):
    gm = new_reader(language, viewport={"width": 320, "height": 568}).open("3d6/table/")
    rolls = gm.tool("3d6.rolls")
    gm.tap(rolls, "table.load_sample")
    gm.load_dice(*((face, 6) for face in (2, 2, 2, 2, 6, 4)))
    for key in ("3d6.sample_hide", "3d6.sample_perception", "ui.roll_both"):
        gm.tap(rolls, key)
    expect(rolls.locator(".total")).to_have_text(["12", "16"])
    for part in rolls.locator(".total, .throw :is(bdi, mark), .desk > .buttons > *").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_tie_a_new_action_and_a_finished_one_stay_in_view_on_a_small_phone(new_reader):
    gm = new_reader("ru", viewport={"width": 360, "height": 600}).open("3d6/table/")
    rolls, clock = gm.tool("3d6.rolls"), gm.tool("3d6.clock")
    gm.tap(rolls, "table.load_sample")
    gm.load_dice(*((face, 6) for face in (1, 1, 1, 1, 2, 2)))
    for key in ("3d6.sample_hide", "3d6.sample_perception", "ui.roll_both"):
        gm.tap(rolls, key)
    for part in (rolls.locator(".verdict"), rolls.locator(".total").last):
        expect(part).to_be_in_viewport(ratio=1)

    gm.page.locator(".tabs [href$='#clock']").click()
    for amount in range(1, 8):
        gm.tap_on(clock.locator("[id$=-more] > summary:not([aria-disabled])"))
        gm.fill(clock, long_action=f"Подкоп {amount}", amount=amount, step="twenty_minutes")
        gm.tap(clock, "3d6.start_action")
    expect(clock.locator(".under-way li", has_text="Подкоп 7")).to_be_in_viewport(ratio=0.9)
    gm.tap_on(clock.locator("[value='advance/hour']"))
    expect(clock.locator(".news")).to_contain_text("Подкоп 3")
    expect(clock.locator(".news")).to_be_in_viewport(ratio=1)
