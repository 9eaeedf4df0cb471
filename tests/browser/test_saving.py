"""Nothing is lost: between tabs, editions and devices, and when storage fails."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.released import V1

REFUSE_WRITES = """window.refusing = true;
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...given) {
    if (window.refusing) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
};
null"""
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage", "caches", "indexedDB"]) {
    const get = () => { throw new DOMException("", "SecurityError"); };
    Object.defineProperty(window, name, { get });
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_4 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def with_open_sheet(reader):
    party = reader.open("ddj/table/").tool("ddj.party")
    reader.tap(party, "table.load_sample")
    reader.tap_on(party.locator("[data-character]").first)
    reader.tap_on(party.locator("[name=sheet]"))
    return party


def characters(reader):
    return reader.campaign()["table"]["characters"]


def test_two_tabs_lose_no_character_and_no_roll(new_reader):
    one = new_reader().open("ddj/table/")
    two = new_reader("ru", context=one.context).open("ddj/table/")
    burst = """(at) => setTimeout(async () => {
        const add = document.querySelector("[value=add]");
        for (let n = 0; n < 100; n++) {
            document.querySelector("#dice [data-roll=d6]").click();
            if (n % 10 === 0) add.form.requestSubmit(add);
        }
    }, at - Date.now())"""
    at = one.page.evaluate("Date.now() + 700")
    for tab in (one, two):
        tab.page.evaluate(burst, at)
    for tab in (one, two):
        expect(tab.page.locator("[data-character]")).to_have_count(20, timeout=60_000)
        expect(tab.log).to_have_count(200, timeout=60_000)
    assert [roll["number"] for roll in one.stored_rolls()] == list(range(1, 201))


@pytest.mark.parametrize("denial", [REFUSE_WRITES, DENY_STORAGE], ids=["full", "denied"])
def test_when_saving_fails_it_says_so_and_the_evening_can_still_be_exported(reader, denial):
    reader.context.add_init_script(denial)
    party = reader.open("ddj/table/").tool("ddj.party")
    reader.tap(party, "table.load_sample")
    expect(reader.page.locator("#notices")).to_contain_text("not saving")
    reader.tap_on(party.locator("[value$=strength]").first)
    (saved,) = json.loads(reader.export())["campaigns"]
    assert (len(saved["table"]["characters"]), len(saved["rolls"])) == (4, 1)


def test_after_a_failed_write_a_tab_catches_up_but_never_overwrites_another(new_reader):
    one = new_reader()
    party = with_open_sheet(one)
    hp = party.get_by_label("HP", exact=True)
    one.page.evaluate(REFUSE_WRITES)
    hp.fill("3")
    expect(one.page.locator("#notices")).to_contain_text("not saving")
    one.page.evaluate("refusing = false")
    one.tap(party, "ddj.lifting")
    assert characters(one)[0]["hp"] == 3
    expect(one.page.locator("#notices")).to_be_empty()

    one.page.evaluate("refusing = true")
    hp.fill("4")
    expect(one.page.locator("#notices")).to_contain_text("not saving")
    two = new_reader(context=one.context).open("ddj/table/")
    two.tap(two.tool("ddj.party"), "table.new_character")
    expect(party.locator("[data-character]")).to_have_count(5)
    one.page.evaluate("refusing = false")
    hp.fill("5")
    expect(party.locator("[data-character]").first).to_contain_text("5/14")
    expect(one.page.locator("#notices")).to_be_empty()
    assert (len(characters(two)), characters(two)[0]["hp"]) == (5, 5)


def test_an_unsaved_sheet_goes_to_a_file_from_its_own_page(reader):
    reader.tap(reader.open("ddj/table/").tool("ddj.party"), "table.load_sample")
    page = reader.open("ddj/sheet/").page
    page.evaluate(REFUSE_WRITES)
    reader.tap_on(page.locator("[id$=-wound] > summary"))
    reader.tap_on(page.locator("[value^=wound][value$='/5']"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Save them to a file").click()
    (saved,) = json.loads(download.value.path().read_text("utf-8"))["campaigns"]
    assert (saved["table"]["characters"][0]["hp"], characters(reader)[0]["hp"]) == (9, 14)


def test_leaving_asks_first_when_a_change_can_be_kept_nowhere(reader):
    reader.context.add_init_script(DENY_STORAGE)
    page = reader.open("ddj/table/").page
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    expect(page.locator("#notices")).to_contain_text("only until you leave")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_notes_being_typed_do_not_follow_another_tab_into_another_campaign(new_reader):
    one = new_reader().open("ddj/table/#prepare")
    one.tap(one.page.locator(".prepare-pane"), "adventure.new_scene")
    notes = one.page.locator(".scene-editor textarea")
    notes.press_sequentially("secret")
    one.settle()
    two = new_reader(context=one.context).open("ddj/table/#campaigns")
    two.tap(two.tool("table.campaigns"), "campaigns.more_groups")
    two.tap(two.tool("table.campaigns"), "campaigns.new")
    expect(notes).to_have_count(0)


def test_a_full_store_gives_up_old_rolls_for_a_character(reader):
    reader.open("ddj/table/#rolls").page.locator("article [data-opens=dice]:visible").click()
    for _ in range(4):
        reader.page.locator("#dice [data-roll=d6]").click()
    expect(reader.log).to_have_count(4)
    reader.page.keyboard.press("Escape")
    reader.show_pane("party")
    reader.page.evaluate(REFUSE_WRITES)
    reader.page.evaluate(
        """() => {
            const remove = IDBObjectStore.prototype.delete;
            IDBObjectStore.prototype.delete = function (name) {
                if (String(name).startsWith("rolls/")) window.refusing = false;
                return remove.call(this, name);
            };
        }"""
    )
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    assert (len(characters(reader)), [r["number"] for r in reader.stored_rolls()]) == (4, [3, 4])


def test_typing_adds_up_and_outlives_a_refusal_a_dead_engine_and_a_reload(reader):
    party, page = with_open_sheet(reader), reader.page
    hp, notes = party.get_by_label("HP", exact=True), party.get_by_label("Notes, which the player")
    dice = party.get_by_label("Damage dice").first
    for _ in range(2):
        hp.select_text()
        hp.press_sequentially("-5")
        hp.press("Enter")
        expect(hp).not_to_have_value("-5")
    expect(hp).to_have_value("4")
    dice.select_text()
    dice.press_sequentially("2d", delay=100)
    expect(party).to_contain_text("This is not saved")
    notes.fill("я" * 5001)
    expect(party).to_contain_text("The limit is 5,000")
    reader.tap_on(party.locator("[value$=strength]").first)

    reader.worker.evaluate("() => { self.postMessage = () => {}; }")
    party.get_by_label("XP", exact=True).fill("+50")
    party.get_by_label("Name", exact=True).fill("Mirabel")
    reader.reload()
    expect(page.locator("[data-character]").first).to_contain_text("Mirabel")
    reader.tap_on(party.locator("[data-character]").first)
    reader.tap_on(party.locator("[name=sheet]"))
    mira = characters(reader)[0]
    assert (mira["ledger"]["xp"], mira["weapons"][0]["dice"]) == (140, "d6")
    expect(notes).to_have_value("я" * 5001)
    expect(dice).to_have_value("2d")
    party.locator("[data-drop$='/dice']").click()
    expect(dice).to_have_value("d6")


def test_version_1_opens_and_a_tab_that_still_runs_it_loses_nothing(new_reader):
    reader = new_reader().open("credits/")
    for name, text in V1.items():
        reader.store_as_version_1(name, text)
    reader.open("ddj/table/#fight").settle()
    expect(reader.log).to_have_count(18)  # the other two are of the 3d6 game
    assert len(reader.stored_rolls()) == len(json.loads(V1["log"])["rolls"])
    expect(reader.tool("ddj.encounter").locator("output")).to_contain_text("18 + 1 = 19")
    expect(reader.page.locator("#dice [name=formula]")).to_have_value("4d6kh3 # сила")
    reader.show_pane("party")
    reader.page.locator("#group > summary").click()
    expect(reader.tool("ddj.group").locator("[value=reveal]")).to_be_visible()

    old_tab = new_reader(context=reader.context).open("credits/", ready=False)
    old_tab.store_as_version_1("ddj", V1["ddj"].replace("Тим", "Тимофей", 1))
    old_tab.page.close()
    reader.show_pane("campaigns")
    backup = reader.tool("table.backup")
    reader.tap(backup, "sending.look")
    backup.locator(".changes > li", has_text="Тимофей").locator("select").select_option("theirs")
    reader.settle()
    reader.tap(backup, "sending.accept")
    reader.show_pane("party")
    expect(reader.page.locator("[data-character]").last).to_contain_text("Тимофей")
    reader.follow("ddj/combat/")
    expect(reader.tool("ddj.attack").locator("[name=ties_hit]")).to_be_checked()


def test_a_link_and_a_file_wait_for_a_yes_and_one_undo_takes_them_back(new_reader, tmp_path):
    phone = new_reader()
    hp = with_open_sheet(phone).get_by_label("HP", exact=True)
    backup = phone.tool("table.backup")
    phone.show_pane("campaigns")
    backup.locator("summary").first.click()
    phone.tap(backup, "sending.as_link")
    link = backup.locator("input[data-link]").input_value()

    laptop = new_reader()
    laptop.page.goto(link)
    expect(laptop.page.locator(".preview")).to_be_in_viewport(timeout=60_000)
    assert laptop.documents() == {}
    laptop.tap_on(laptop.page.locator("[data-accept]"))
    expect(laptop.page).to_have_url(laptop.address("ddj/table/"))

    phone.show_pane("party")
    hp.fill("9")
    expect(phone.page.locator("[data-character]").first).to_contain_text("9/14")
    expect(laptop.upload(phone.export())).to_contain_text("5 damage")
    expect(backup).to_contain_text("A copy last left")
    laptop.tap_on(laptop.page.locator("[data-accept]"))
    laptop.show_pane("party")
    expect(laptop.page.locator("[data-character]")).to_contain_text(["9/14", "", "", ""])
    laptop.tap(laptop.tool("table.undo"), "table.imported")
    expect(laptop.page.locator("[data-character]").first).to_contain_text("14/14")
    laptop.show_pane("campaigns")
    expect(laptop.tool("table.backup")).not_to_contain_text("Imported")
    large = tmp_path / "large.json"  # as a buffer, Playwright would take half a minute over it
    large.write_bytes(b" " * 41 * 2**20)
    laptop.tool("table.backup").locator("input[type=file]").set_input_files(large)
    expect(laptop.tool("table.backup")).to_contain_text("up to 40 MB")


def test_unreadable_data_is_kept_until_the_reader_has_it(reader):
    reader.open("ddj/table/").put_documents({"table/ddj/first": "{x", "open/ddj": "ddj/first"})
    reader.reload()
    reader.page.on("dialog", lambda dialog: dialog.accept())
    with reader.page.expect_download() as download:
        reader.tap(reader.tool("ddj.party"), "store.afresh")
    assert download.value.path().read_text() == "{x"
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    assert len(characters(reader)) == 4


def test_the_log_follows_the_campaign_keeps_its_limit_copies_and_clears(new_reader):
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"]).open("ddj/table/")
    page, old = reader.page, json.loads(V1["log"])["rolls"][0]
    rolls = {
        f"rolls/ddj/first/t{n}/0": json.dumps({**old, "number": n, "time": n, "tap": f"t{n}"})
        for n in range(1, 5002)
    }
    reader.put_documents({**rolls, "rolls/loose/bad/0": "{", "last-roll": "5001"})
    reader.reload()
    expect(reader.log.first).to_contain_text("Roll 5001 · Jan 1, 1970")
    campaigns = reader.tool("table.campaigns")
    reader.show_pane("campaigns")
    reader.tap(campaigns, "campaigns.more_groups")
    reader.tap(campaigns, "campaigns.new")
    expect(reader.log).to_have_text([re.compile("damaged")])
    assert [name in reader.documents() for name in list(rolls)[:2]] == [False, True]

    reader.show_pane("rolls")
    page.locator("article [data-opens=dice]:visible").click()
    for die in ("d4", "d8"):
        page.locator(f"#dice [data-roll={die}]").click()
    expect(reader.log).to_have_count(3)
    reader.log.first.locator("summary").click()
    page.locator("#log-actions summary").click()
    for button, lines in ((".copy-roll", 1), ("#copy-today", 2), ("#copy-log", 3)):
        page.locator(button).first.click()
        page.wait_for_function(
            "n => navigator.clipboard.readText().then((t) => window.n = t && t.split('\\n').length)"
            " && window.n === n",
            arg=lines,
        )
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("#clear-log").click()
    expect(reader.log).to_have_count(0)
    assert len(reader.stored_rolls()) == 5000


def test_an_iphone_is_led_to_install_and_the_app_to_bring_characters_along(new_reader):
    safari = new_reader(user_agent=IPHONE)
    safari.context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    party = safari.open("ddj/table/").tool("ddj.party")
    assert not safari.page.evaluate("window.asked")
    safari.tap(party, "table.load_sample")
    assert safari.page.evaluate("window.asked")
    safari.tap(safari.page.locator("#notices"), "store.how_to_install")
    expect(safari.page.locator("#moving")).to_be_in_viewport()
    backup = safari.tool("table.backup")
    backup.locator("summary").first.click()
    safari.tap(backup, "sending.as_link")

    app = new_reader(user_agent=IPHONE)
    app.context.add_init_script("navigator.standalone = true")
    app.tap(app.open().page.locator("#notices"), "store.how_to_bring")
    app.tool("table.backup").locator("summary").first.click()
    app.fill(app.tool("table.backup"), pasted=backup.locator("[data-link]").input_value())
    app.tap_on(app.page.locator("[data-accept]"))
    assert characters(app) == characters(safari)


def test_a_share_that_is_called_off_claims_no_copy(reader):
    reader.context.add_init_script(
        """navigator.canShare = () => true;
        navigator.share = async ({ files }) => {
            if (!window.shared) throw (window.shared = new DOMException("", "AbortError"));
            window.shared = await files[0].text();
        }"""
    )
    with_open_sheet(reader)
    backup = reader.tool("table.backup")
    reader.show_pane("campaigns")
    reader.tap(backup, "sending.share")
    reader.page.wait_for_function("window.shared")
    expect(backup).to_contain_text("No copy has left")
    reader.tap(backup, "sending.share")
    expect(backup).to_contain_text("A copy last left")
    assert "Mira" in reader.page.evaluate("shared")
