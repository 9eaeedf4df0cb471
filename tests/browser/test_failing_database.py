"""A database that fails for a moment, as Safari's does after a pause, costs the reader nothing."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.reader import DATABASE
from tests.support.server import SUB_PATH

# Stand-ins that fail while `failing` names them: "reads", "writes", or "open", which hangs.
# A number beside it is how many calls fail.
STAND_INS = """window.failing = JSON.parse(sessionStorage.failing ?? "{}");
const fails = (kind) => failing[kind] === true || failing[kind]-- > 0;
for (const [call, kind] of [["get", "reads"], ["getAll", "reads"], ["put", "writes"]]) {
    const real = IDBObjectStore.prototype[call];
    IDBObjectStore.prototype[call] = function (...given) {
        const request = real.apply(this, given);
        const { transaction } = this;
        if (transaction.mode === "versionchange" || !fails(kind)) return request;
        transaction.commit = () => {};
        queueMicrotask(() => { try { transaction.abort(); } catch {} });
        return request;
    };
}
const open = IDBFactory.prototype.open;
IDBFactory.prototype.open = function (...given) {
    return fails("open") ? {} : open.apply(this, given);
};
const begin = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...given) {
    if (failing.open === true) throw new DOMException("", "InvalidStateError");
    return begin.apply(this, given);
};
null"""
PREFIX = f"rulebook:{SUB_PATH}:"
HP = "[data-hp]"


@pytest.fixture
def player(new_reader):
    reader = new_reader(service_workers="block").open("ddj/table/")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    reader.page.add_init_script(STAND_INS)
    expect(reader.open("ddj/sheet/").page.locator(HP)).to_have_text("14/14 HP")
    reader.settle()
    return reader


def fail(reader, **kinds):
    reader.page.evaluate("kinds => void (window.failing = kinds)", kinds)


def reopen_failing(reader, path, **kinds):
    reader.page.evaluate("kinds => void (sessionStorage.failing = JSON.stringify(kinds))", kinds)
    return reader.open(path).page


def come_back(reader):
    reader.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def wound(reader, amount):
    reader.tap_on(reader.page.locator("[id$=-wound] > summary"))
    reader.tap_on(reader.page.locator(f"[value^=wound][value$='/{amount}']"))


def says(reader, key):
    expect(reader.page.locator("#notices")).to_contain_text(reader.words(f"store.{key}"))


def mend(reader):
    fail(reader)
    come_back(reader)
    expect(reader.page.locator("#notices")).to_be_empty()
    expect_nothing_pending(reader)


def expect_nothing_pending(reader):
    reader.page.wait_for_function("!Object.keys(localStorage).join().includes(':pending/')")


def characters(reader):
    return reader.campaign()["table"]["characters"]


def faces(reader):
    """Of each roll in the log. An amount that was no roll has none."""
    throws = (throw for roll in reader.stored_rolls() for throw in roll["record"]["throws"])
    return [throw["faces"] for throw in throws if throw["faces"]]


def change_unseen(reader, change):
    """As a tab would whose news this one has missed."""
    campaign = reader.campaign()
    change(campaign["table"]["characters"])
    reader.put_documents({"table/ddj/first": json.dumps(campaign)})


@pytest.mark.parametrize("kind", ["reads", "writes"])
def test_a_single_failure_is_tried_again_with_no_fuss(player, kind):
    player.wait_until_drawn_ahead()
    fail(player, **{kind: 1})
    wound(player, 5)
    assert player.page.evaluate("kind => failing[kind]", kind) < 1
    assert (characters(player)[0]["hp"], player.page.locator("#notices").inner_text()) == (9, "")


@pytest.mark.parametrize("kind", ["reads", "open"])
def test_play_goes_on_from_the_last_known_sheet_and_is_saved_later(player, kind):
    fail(player, **{kind: True})
    come_back(player)
    says(player, "not_answering")
    wound(player, 5)
    player.tap_on(player.page.locator("[data-check=dexterity]").first)
    expect(player.page.locator(HP)).to_have_text("9/14 HP")
    says(player, "saved_aside")
    mend(player)
    assert characters(player)[0]["hp"] == 9
    assert (len(characters(player)), len(faces(player))) == (4, 1)


@pytest.mark.parametrize("kind", ["reads", "open"])
def test_a_table_that_cannot_be_read_is_not_taken_for_an_empty_one(player, kind):
    page = reopen_failing(player, "ddj/sheet/", **{kind: True})
    says(player, "unreadable")
    expect(player.tool("ddj.character").get_by_text("Step 1 of 4")).to_be_hidden()
    expect(player.tool("ddj.character").get_by_role("button")).to_have_count(0)
    fail(player)
    expect(page.locator(HP)).to_have_text("14/14 HP", timeout=30_000)  # with no help
    expect(page.locator("#notices")).to_be_empty()


def test_the_books_tools_roll_while_the_database_does_not_open(player):
    reopen_failing(player, "tools/", open=True)
    player.load_dice((17, 20))
    player.tap(player.tool("ddj.check"), "ui.roll")
    expect(player.tool("ddj.check").locator("output")).to_contain_text("17")
    mend(player)
    assert (len(characters(player)), faces(player)) == (4, [[17]])


def test_what_is_made_without_the_saved_table_is_added_to_it(player):
    page = reopen_failing(player, "ddj/table/#party", reads=True)
    player.tap(page.locator("#notices"), "store.go_on_without")
    player.tap(player.tool("ddj.party"), "table.new_character")
    expect(page.locator("[data-character]")).to_have_count(1)
    mend(player)
    expect(page.locator("[data-character]")).to_have_count(5)
    assert len(characters(player)) == 5


def test_a_database_deleted_under_the_page_is_filled_again(player):
    player.put_documents({"notes/ddj/first": "The mayor is a werewolf"})
    player.reload()
    player.tap_on(player.page.locator("[data-check=dexterity]").first)
    before = {n: t for n, t in player.documents().items() if not n.startswith(("journal", "undo"))}
    player.page.evaluate("name => void indexedDB.deleteDatabase(name)", PREFIX[:-1])
    says(player, "erased")
    assert player.documents() == before
    wound(player, 5)
    player.reload()
    expect(player.page.locator(HP)).to_have_text("9/14 HP")
    player.tap_on(player.page.locator("[value^=undo]"))
    expect(player.page.locator(HP)).to_have_text("14/14 HP")


def test_a_campaign_begun_in_an_erased_database_is_not_mixed_with_the_old_one(player):
    wound(player, 5)
    theirs = json.dumps({**player.campaign(), "name": "Another"})
    player.page.evaluate(
        f"""async ([name, texts]) => {{
            indexedDB.deleteDatabase(name);
            await ({DATABASE}).write(texts);
        }}""",
        [PREFIX[:-1], {"table/ddj/first": theirs}],
    )
    says(player, "erased")
    documents = player.documents()
    assert {n: t for n, t in documents.items() if "/ddj/first" in n} == {"table/ddj/first": theirs}
    (ours,) = (n[5:] for n in documents if n.startswith("table/ddj/") and "first" not in n)
    assert any(name.startswith(f"journal{ours}/") for name in documents)


def test_a_failed_write_is_tried_again_by_itself(player):
    fail(player, writes=True)
    wound(player, 5)
    says(player, "saved_aside")
    assert characters(player)[0]["hp"] == 14
    fail(player)
    expect(player.page.locator("#notices")).to_be_empty()
    assert characters(player)[0]["hp"] == 9


def test_what_was_not_written_outlives_its_tab_with_the_dice_that_were_seen(player, new_reader):
    fail(player, writes=True)
    player.load_dice((3, 6), (4, 6), (17, 20))
    wound(player, "2d6")
    player.tap_on(player.page.locator("[data-check=dexterity]").first)
    wound(player, 2)
    expect(player.page.locator(HP)).to_have_text("5/14 HP")
    tabs = [new_reader(context=player.context) for _ in range(2)]
    player.page.close()
    for tab in tabs:
        tab.open("ddj/sheet/", ready=False)
    for tab in tabs:
        expect(tab.page.locator(HP)).to_have_text("5/14 HP", timeout=60_000)
        expect_nothing_pending(tab)
    assert (characters(tabs[0])[0]["hp"], faces(tabs[0])) == (5, [[3, 4], [17]])


def test_a_new_character_and_what_was_typed_into_it_go_on_top_of_newer_data(player, new_reader):
    party = player.open("ddj/table/#party").tool("ddj.party")
    player.settle()
    fail(player, writes=True)
    player.tap(party, "table.new_character")
    party.get_by_label("Name", exact=True).press_sequentially("Zed")
    expect(party.locator("[data-character]").last).to_contain_text("Zed")
    other = new_reader(context=player.context).open("sitemap.xml", ready=False)
    change_unseen(other, lambda everyone: everyone[0].update(hp=2))
    mend(player)
    everyone = characters(player)
    assert (everyone[0]["hp"], [c["name"] for c in everyone[4:]]) == (2, ["Zed"])


def test_a_change_goes_to_its_own_campaign_though_another_is_open_by_then(player, new_reader):
    fail(player, writes=True)
    wound(player, "d6")
    seen = int(player.page.locator(HP).get_attribute("data-hp"))
    later = new_reader(context=player.context)
    player.page.close()
    later.page.goto(later.address("sitemap.xml"))
    later.put_documents({"open/ddj": "ddj/other"})
    expect_nothing_pending(later.open("ddj/sheet/"))
    documents = later.documents()
    assert json.loads(documents["table/ddj/first"])["table"]["characters"][0]["hp"] == seen
    assert [name.split("/")[2] for name in documents if name.startswith("rolls/")] == ["first"]
    assert documents["open/ddj"] == "ddj/other"


def test_a_change_that_no_longer_fits_is_reported(player, new_reader):
    fail(player, writes=True)
    wound(player, 5)
    later = new_reader(context=player.context)
    player.page.close()
    later.page.goto(later.address("sitemap.xml"))
    change_unseen(later, lambda everyone: everyone.pop(0))
    says(later.open("ddj/sheet/"), "not_redone")
    expect_nothing_pending(later)
    assert len(characters(later)) == 3


def test_a_tap_that_was_written_but_not_crossed_off_is_not_made_twice(player):
    player.page.evaluate("Storage.prototype.removeItem = () => {}; null")
    wound(player, 5)
    assert ":pending/" in player.page.evaluate("Object.keys(localStorage).join()")
    player.reload()
    expect_nothing_pending(player)
    assert characters(player)[0]["hp"] == 9


def test_typing_and_taps_that_the_previous_edition_left_are_finished(player):
    party = player.open("ddj/table/#party").tool("ddj.party")
    player.tap_on(party.locator("[data-character]").first)
    player.tap_on(party.locator("[name=sheet]"))
    name = party.get_by_label("Name", exact=True)
    dice = party.get_by_label("Damage dice").first

    def draft(field, text, **more):
        action = field.get_attribute("name")
        own = {"text": text, "visit": f"v{text}", "base": "", "tool": "ddj.party", "action": action}
        return {f"drafts/ddj/first/{action}": {**own, "campaign": "ddj/first", **more}}

    tap = {
        "ask": "tool",
        "tool": "ddj.character",
        "uid": "tool-1",
        "options": {},
        "game": "ddj",
        "action": f"wound/{characters(player)[0]['id']}/5",
        "values": {"campaign": "ddj/first"},
        "pinned": {},
        "remembered": {},
    }
    left = {
        **draft(name, "Mirabel"),
        **draft(dice, "2d", refused=True),
        "taps/1800000000000/t": tap,
    }
    for key, value in left.items():
        player.page.evaluate(
            "([k, v]) => { localStorage[k] = v }", [PREFIX + key, json.dumps(value)]
        )
    for _ in range(2):
        player.reload()
        expect(party.locator("[data-character]").first).to_contain_text("9/14")
    player.tap_on(party.locator("[data-character]").first)
    player.tap_on(party.locator("[name=sheet]"))
    expect(dice).to_have_value("2d")
    assert [characters(player)[0][key] for key in ("name", "hp")] == ["Mirabel", 9]
