"""Every tool in both languages, on the real engine. Only the random source is loaded."""

from fractions import Fraction

from playwright.sync_api import expect


def test_an_inline_roll_shows_without_moving_the_page(either):
    page = either.open("3d6/rolls/").page
    button = page.locator("article button[data-roll='3d6']").first
    button.scroll_into_view_if_needed()
    before = button.bounding_box()
    either.load_dice(*[(1, 6), (4, 6), (6, 6)] * 2)
    for number in (1, 2):
        button.click()
        expect(page.locator("#toast output")).to_contain_text("1 + 4 + 6 = 11")
        expect(page.locator("#toast .stamp")).to_contain_text(f" {number} ·")
    assert button.bounding_box() == before
    expect(either.log).to_have_count(2)


def test_the_3d6_tools(either):
    words = either.open("tools/").words
    check = either.tool("3d6.check")
    for _ in range(5):
        either.tap_on(check.locator("[data-step='-1']"))
    expect(check.locator("[name=av]")).to_have_value("-1")
    expect(check.locator(".chance b")).to_have_text(words.percent(Fraction(20, 216)))
    check.locator("summary").click()
    either.fill(check, thrown="6 6 5")
    either.tap(check, "ui.use_faces")
    expect(check.locator(".verdict")).to_contain_text(f"{words('ui.success_by')} 2")
    expect(check.locator("[name=thrown]")).to_have_value("")

    opposed = either.tool("3d6.opposed")
    either.fill(opposed, av=6)
    expect(opposed.locator(".shares")).to_contain_text(words.percent(Fraction(9905, 15552)))
    either.load_dice(*[(1, 6)] * 3, (1, 6), (2, 6), (2, 6))
    either.tap(opposed, "ui.roll_both")
    expect(opposed.locator(".verdict")).to_contain_text(words("ui.tie"))

    ladder = either.tool("3d6.difficulty")
    either.fill(ladder, av=20, difficulty=22)
    expect(ladder.locator(".ladder li").last).to_contain_text(words.percent(Fraction(1, 216)))
    expect(ladder).to_contain_text(words("3d6.av_needed", av=14))

    time = either.tool("3d6.time")
    either.fill(time, amount=21, step="minute", into="phase", attempt=7)
    expect(time.locator("output")).to_contain_text(words("3d6.count_phase", count=420))
    expect(time).to_contain_text(words("3d6.attempts", count=60))


def test_the_ddj_tools(either):
    words = either.open("tools/").words
    check = either.tool("ddj.check")
    either.fill(check, preset="lifting", modifier=2)
    expect(check.locator(".chance b")).to_have_text("55%")
    either.load_dice((3, 20), (20, 20), (9, 20))
    either.tap(check, "ui.roll")
    expect(check.locator(".verdict")).to_contain_text(words("ui.failure"))
    either.tap(check, "ddj.reroll")
    expect(check.locator("output")).to_contain_text(words("ddj.critical_success"))
    expect(check.locator("output button")).to_have_count(0)
    either.tap(check, "ui.no_difficulty")
    either.tap(check, "ui.roll")
    expect(check.locator(".total")).to_be_visible()
    expect(check.locator(".verdict")).to_have_count(0)

    opposed = either.tool("ddj.opposed")
    either.load_dice((8, 20), (8, 20))
    either.tap(opposed, "ui.roll_both")
    expect(opposed.locator(".verdict")).to_contain_text(words("ddj.tie_wins"))

    attack = either.tool("ddj.attack")
    attack.locator("details:has([name=ties_hit]) > summary").click()
    either.tap_on(attack.locator("[name=ties_hit]"))
    expect(attack.locator("td").first).to_have_text("55%")
    either.load_dice((10, 20), (11, 20), (8, 8))
    for step in ("ddj.roll_to_hit", "ddj.try_dodge", "ddj.roll_damage"):
        either.tap(attack, step)
    expect(attack.locator(".total")).to_have_text(["9", "11", "12"])
    expect(attack.locator("output")).to_contain_text(words("ddj.ties_hit_on"))

    chart = either.tool("ddj.difficulty")
    either.fill(chart, die=100, difficulty=50)
    expect(chart.locator("tbody tr")).to_have_count(100)
    expect(chart).to_contain_text(words("ddj.difficulty_is", at=41))

    lookup = either.tool("ddj.xp")
    either.fill(lookup, xp="1 400")
    expect(lookup.locator(".chance b")).to_have_text(words("ddj.level", number=8))
    either.tap_on(lookup.locator("[data-step='-10']").first)
    expect(lookup.locator(".chance b")).to_have_text(words("ddj.level", number=7))
    either.fill(lookup, change="+610")
    expect(lookup.locator("output")).to_contain_text(words("ddj.level_gained", number=9))
    either.fill(lookup, xp="много")
    expect(lookup.locator("output")).to_contain_text(words("error.not_number", text="много"))


def test_the_example_replays_and_the_scenes_follow_the_dice(either):
    example = (
        either.open("3d6/rolls/")
        .page.locator("rule-tool")
        .filter(has_text=either.words("ui.replay"))
    )
    either.tap(example, "ui.roll_both")
    either.tap(example, "ui.replay")
    expect(example.locator(".total")).to_have_text(["14", "16"])
    expect(either.log).to_have_count(1)

    branches = either.page.locator(".branch:visible")
    either.follow("3d6/")
    expect(branches).to_have_count(0)
    either.load_dice(*[(1, 6)] * 3, *[(1, 6)] * 3, (1, 6), (2, 6), (2, 6))
    either.tap(either.tool("3d6.check"), "ui.roll")
    either.tap(either.tool("3d6.opposed"), "ui.roll_both")
    expect(branches).to_contain_class(["if-failure", "if-tie"])

    either.follow("ddj/")
    either.load_dice((19, 20), (2, 20), (19, 20), (19, 20), (4, 6))
    either.tap(either.tool("ddj.check"), "ui.roll")
    either.tap(either.tool("ddj.opposed"), "ui.roll_both")
    either.tap(either.tool("ddj.attack"), "ddj.roll_to_hit")
    expect(branches).to_have_count(2)
    either.tap(either.tool("ddj.attack"), "ddj.skip_dodge")
    expect(branches).to_contain_class(["if-success", "if-failure", "if-success"])


def test_a_double_tap_takes_a_step_once(reader):
    attack = reader.open("ddj/combat/").tool("ddj.attack")
    reader.load_dice((19, 20))
    reader.tap(attack, "ddj.roll_to_hit")
    attack.locator("output button").first.evaluate("button => { button.click(); button.click(); }")
    reader.settle()
    expect(reader.log).to_have_count(2)


def test_values_are_remembered_and_never_shown_beside_stale_odds(new_reader, server):
    reader = new_reader(service_workers="block")
    reader.fill(reader.open("3d6/rolls/").tool("3d6.check"), av=8, difficulty=18)
    server.faults["runtime.json"] = "hold"
    check = reader.open("tools/", ready=False).tool("3d6.check")
    expect(check.locator("[name=av]")).to_have_value("8")
    expect(check.locator(".chance")).to_be_hidden()
    server.release()
    expect(check.locator(".chance b")).to_have_text("62.5%")
    expect(check.locator(".chance")).to_be_visible()


def test_a_link_fills_the_tool_and_rolls_nothing(new_reader):
    gm = new_reader("ru", permissions=["clipboard-read", "clipboard-write"]).open("ddj/checks/")
    gm.fill(gm.tool("ddj.check"), preset="covert_action", difficulty=18)
    gm.tap(gm.tool("ddj.check"), "ui.share")
    expect(gm.page.locator("#notices")).to_contain_text(gm.words("store.link_copied"))
    link = gm.page.evaluate("navigator.clipboard.readText()")

    player = new_reader("ru").open("ddj/table/")
    player.tap(player.tool("ddj.party"), "table.load_sample")
    player.page.goto(link)
    check = player.tool("ddj.check")
    expect(check.locator(".chance")).to_contain_text("d20+3 против 18")
    expect(check).to_be_in_viewport()
    expect(player.log).to_have_count(0)
    player.fill(check, difficulty=5)
    player.reload()
    expect(check.locator(".chance")).to_contain_text("d20+3 против 5")
