"""One intent, one change."""

from playwright.sync_api import expect

from tests.support.building import HOME
from tests.support.released import V1

EXPLORER = (HOME / "tests/browser/double_taps.js").read_text("utf-8")
PAGES_WITH_TOOLS = sorted(
    f"{page.relative_to(HOME / 'docs/en').with_suffix('').as_posix()}/".replace("index/", "")
    for page in (HOME / "docs/en").rglob("*.md")
    if "{{ tool " in page.read_text("utf-8")
)
SURELY_MET = {
    "ddj.party remove",
    "3d6.npcs untrait",
    "ddj.character wound",
    "3d6.clock drop",
    "ddj.award pick",
    "ddj.encounter attack",
    "ddj.encounter leave",
    "ddj.attack roll",
    "ddj.check faces",
    "ddj.group hidden",
    "table.undo undo",
}


def test_a_double_tap_on_any_button_counts_once(new_reader):
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"]).open("credits/")
    reader.page.on("dialog", lambda dialog: dialog.accept())
    reader.expected_errors.append("WebSocket")  # it goes live, and no relay is running
    for name, text in V1.items():
        reader.store_as_version_1(name, text)
    found = {}
    for path in PAGES_WITH_TOOLS:
        reader.open(path).settle()
        reader.page.evaluate(f"() => {{ {EXPLORER} }}")
        found |= reader.page.evaluate("seen => doubleTapEverything(seen)", list(found))
    assert SURELY_MET - found.keys() == set()
    wrong = {
        kind: taps["reached"]
        for kind, taps in found.items()
        if set(taps["reached"]) != {kind} or (len(taps["reached"]) > 1 and not taps["repeats"])
    }
    assert wrong == {}
    assert len(found["ui.roll roll"]["reached"]) == 3
    repeating = {kind.split()[1] for kind, taps in found.items() if taps["repeats"]}
    rolls = {"roll", "as", "check", "hit", "damage", "dodge", "initiative"}
    assert repeating <= {*rolls, "step", "step_xp"}


def test_a_real_double_tap_a_held_enter_and_composed_text(new_reader):
    reader = new_reader(has_touch=True).open("ddj/table/#xp")
    page, award = reader.page, reader.tool("ddj.award")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    award.locator("[name=amount]").focus()
    award.locator("[name=amount]").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    reader.settle()
    assert reader.campaign()["table"]["characters"][0]["ledger"]["xp"] == 140

    award.locator("[value=take]").dblclick()
    reader.settle()
    assert reader.campaign()["table"]["characters"][0]["ledger"]["xp"] == 90

    reader.show_pane("rolls")
    page.locator("article [data-opens=dice]:visible").click()
    page.locator("#dice [data-roll=d6]").dblclick()
    expect(reader.log).to_have_count(2)
