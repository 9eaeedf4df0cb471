"""WCAG 2.2 AA, touch targets and the width of a phone, on every page with results showing."""

import pytest
from playwright.sync_api import expect

from tests.support.building import HOME
from tests.support.reader import DESKTOP
from tests.support.released import V1

AXE = (HOME / "node_modules/axe-core/axe.min.js").read_text("utf-8")
NARROW = {"width": 320, "height": 568}
PAGES = sorted(
    page.relative_to(HOME / "docs/en").with_suffix("").as_posix().removesuffix("index").rstrip("/")
    + "/"
    for page in (HOME / "docs/en").rglob("*.md")
)
AUDIT = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`);
    const scroller = document.querySelector("dialog[open]") ?? document.documentElement;
    const { scrollWidth, clientWidth } = scroller;
    if (scrollWidth > clientWidth) found.push(`scrolls sideways: ${scrollWidth}`);
    for (const target of document.querySelectorAll("a, button, summary, input, select, textarea")) {
        const text = ":is(p, li):not(rule-tool *, nav *, .jump, .found *)";
        const inStory = ":is(.story, .stat-block .jotted) :is(a, .roll, .quiet)";
        const inText = target.matches(`${text} > :is(a:not(.button), .roll), ${inStory}`);
        if (inText || target.matches(".md-skip, .md-toggle") || !target.checkVisibility()) continue;
        const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
        if (Math.min(width, height) < 43.9) found.push(`small: ${target.outerHTML.slice(0, 150)}`);
    }
    return found;
}"""


def audit(reader):
    reader.page.evaluate("scrollTo(0, 0)")
    return [f"{reader.page.url} {problem}" for problem in reader.page.evaluate(AUDIT)]


def show_results(reader):
    page = reader.page
    reader.settle()
    for selector in (
        "[data-fold]",
        "[value=roll]",
        ".pairs.rolling > :first-child",
        "[value=give]",
    ):
        for button in page.locator(f"article {selector}:visible").element_handles():
            button.evaluate("button => button.click()")
            reader.settle()
    page.evaluate(
        "document.querySelectorAll('article details:not(.popup)').forEach((f) => { f.open = true })"
    )


@pytest.mark.parametrize(
    ("language", "scheme", "viewport"), [("ru", "light", NARROW), ("en", "dark", DESKTOP)], ids=str
)
def test_no_violation_on_any_page(new_reader, language, scheme, viewport):
    reader = new_reader(language, color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    reader.context.add_init_script(AXE)
    page = reader.open("credits/").page
    for name in ("ddj", "3d6"):
        reader.store_as_version_1(name, V1[name])
    reader.reload()
    problems = []
    for path in PAGES:
        reader.follow(path.lstrip("/"))
        for tab in page.locator("rule-page .tabs a:visible").all() or [None]:
            if tab:
                tab.click()
            show_results(reader)
            problems += audit(reader)
    page.locator("article [data-roll]").first.click()
    page.locator(".dice-button").click()
    reader.fill(page.locator("#dice"), formula="4d6kh3+" + "9" * 150)
    reader.tap(page.locator("#dice .entry"), "ui.roll")
    problems += audit(reader)
    page.keyboard.press("Escape")
    page.locator("[data-opens=search]").click()
    page.keyboard.type("AP")
    expect(page.locator(".found a").first).to_be_visible()
    problems += audit(reader)
    reader.expected_errors = ["404"]
    reader.open("missing/", ready=False)
    assert problems + audit(reader) == []


def test_an_attack_by_keyboard_keeps_the_focus_in_the_tool(reader):
    attack = reader.open("ddj/combat/").tool("ddj.attack")
    reader.load_dice((19, 20))
    attack.locator("[name=target_dexterity]").focus()
    for key in ("Tab", "Tab", "Enter"):
        reader.page.keyboard.press(key)
    reader.settle()
    expect(attack.locator("[value=roll]")).to_be_focused()
    for key in ("Tab", "Enter"):
        reader.page.keyboard.press(key)
    expect(attack.get_by_role("status").first).to_contain_text("Damage")
    expect(attack.locator("output")).to_be_focused()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "tumble"), ("reduce", "none")])
def test_dice_tumble_unless_motion_is_reduced(new_reader, motion, animation):
    page = new_reader(reduced_motion=motion).open(ready=False).page
    page.locator("[data-roll=d20]").first.click()
    expect(page.locator("#toast .die")).to_have_css("animation-name", animation)


def test_the_theme_choice_survives_a_change_of_language(reader):
    page = reader.open(ready=False).page
    page.locator("#theme").click()
    page.locator("a.language").click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_contents_open_by_keyboard_and_a_tap_on_a_dimmed_page_only_closes(reader):
    page = reader.open("3d6/rolls/").page
    contents, roll = page.locator("#contents"), reader.tool("3d6.check").locator("[value=roll]")
    page.locator(".menu-button").press("Enter")
    page.keyboard.press("Tab")
    expect(contents.locator("a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(contents).to_be_hidden()
    expect(page.locator(".menu-button")).to_be_focused()

    page.set_viewport_size({"width": 700, "height": 740})
    roll.scroll_into_view_if_needed()
    page.evaluate("window.pressed = 0")
    roll.evaluate("button => button.addEventListener('click', () => { pressed += 1; })")
    for opener, panel, x in ((".menu-button", "#contents", 600), (".dice-button", "#dice", 100)):
        page.locator(opener).click()
        expect(page.locator(panel)).to_be_visible()
        page.mouse.click(x, roll.bounding_box()["y"] + 20)
        expect(page.locator(panel)).to_be_hidden()
    assert page.evaluate("pressed") == 0


def test_a_result_and_the_dice_button_take_no_room_from_the_page(new_reader):
    reader = new_reader("ru", viewport=NARROW).open("3d6/rolls/")
    page = reader.page
    dock = page.locator(".dock").bounding_box()
    page.locator("article [data-roll='3d6']").first.click()
    expect(page.locator("#toast .die").last).to_be_in_viewport(ratio=0.7)  # its outline is 74%
    assert page.locator(".dock").bounding_box() == dock
    for part in ("#toast .card", ".dice-button"):
        assert page.locator(part).bounding_box()["y"] >= dock["y"]
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last = page.locator(".colophon p:visible").last.bounding_box()
    assert last["y"] + last["height"] <= dock["y"]

    page.keyboard.press("Escape")
    reader.follow("3d6/table/")
    assert page.locator("rule-page").bounding_box() == {
        "x": 0,
        "y": 0,  # its own bar takes the header's place
        "width": 320,
        "height": 568,
    }
    expect(page.locator(".dock")).to_be_hidden()


def test_a_right_to_left_name_leaves_the_numbers_beside_it_in_place(reader):
    tool = reader.open("3d6/rolls/").tool("3d6.check")
    line = "<p class='named'><b>שלום</b> 3d6 שלום <small>14/20</small></p>"
    tool.evaluate("(tool, line) => tool.insertAdjacentHTML('afterbegin', line)", line)
    name, numbers = (tool.locator(f".named {part}").bounding_box() for part in ("b", "small"))
    assert name["x"] == tool.locator(".named").bounding_box()["x"]
    assert numbers["x"] > name["x"] + 2 * name["width"]
