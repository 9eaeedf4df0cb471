"""An evening at the 3d6 GM's screen."""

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
    either.tap(group, "table.roll_openly")
    expect(group.locator(".card").first).to_contain_text(f"{words('3d6.sample_hide')} + Com")

    page.locator(".tabs [href$='#clock']").click()
    either.tap(clock, "3d6.combat")
    clock.locator("[id$=-more] > summary").click()
    either.fill(clock, long_action="Подкоп", step="minute")
    clock.locator("[name=long_action]").press("Enter")
    clock.locator("[id$=-npc] > summary").click()
    either.fill(clock, extra="Rat")
    either.tap(clock, "3d6.add_npc")
    either.tap_on(clock.get_by_label(words("3d6.tracked", name="Rat")))
    either.fill(clock, beat="round", effect="dazed", countdown=1)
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
    expect(clock.locator(".rows li")).to_contain_text(words("3d6.count_round", count=4))
