"""The roll log: what it keeps, in what order, and whose rolls it lists."""

import json
import time

from playwright.sync_api import expect

from rulebook.stored.log import LOG_LENGTH
from tests.support.fighting import fight_at_the_tower
from tests.support.released import V1

ROLL = json.loads(V1["log"])["rolls"][0]
YEAR = 365 * 24 * 3600 * 1000


def rolls(count, start, tap="t", **more):
    entries = ({"number": n, "time": start + n, "tap": f"{tap}{n}"} for n in range(1, count + 1))
    return {f"rolls/ddj/first/{e['tap']}/0": json.dumps({**ROLL, **e, **more}) for e in entries}


def with_full_log(reader, start, **more):
    documents = {**rolls(LOG_LENGTH, start, **more), "last-roll": str(LOG_LENGTH)}
    reader.open("ddj/table/#rolls").put_documents(documents)
    reader.reload()
    expect(reader.log.first).to_contain_text(f"Roll {LOG_LENGTH}")


def kept_after_a_reload(reader):
    reader.reload()
    for _ in range(50):
        if len(taps := {roll["tap"] for roll in reader.stored_rolls()}) <= LOG_LENGTH:
            break
        reader.page.wait_for_timeout(200)
    assert len(taps) == LOG_LENGTH
    return taps


def test_with_the_clock_set_back_a_new_roll_is_on_top_and_the_oldest_goes(reader):
    """The log is a restored backup, dated a year from now."""
    with_full_log(reader, int(time.time() * 1000) + YEAR, came_with="file", came_after=0)
    reader.page.locator("article [data-opens=dice]:visible").click()
    reader.page.locator("#dice [data-roll=d4]").click()
    expect(reader.log.first).to_contain_text(f"Roll {LOG_LENGTH + 1}")
    assert "t1" not in kept_after_a_reload(reader)
    expect(reader.log.first).to_contain_text(f"Roll {LOG_LENGTH + 1}")


def test_todays_rolls_from_another_device_outlast_older_ones_with_higher_numbers(reader):
    now = int(time.time() * 1000)
    with_full_log(reader, now - YEAR)
    reader.put_documents(rolls(2, now, "phone", came_with="file", came_after=LOG_LENGTH))
    assert kept_after_a_reload(reader) & {"t1", "t2", "t3", "phone1", "phone2"} == {
        "t3",
        "phone1",
        "phone2",
    }
    expect(reader.log.first).to_contain_text("Roll 2 ")
    expect(reader.page.locator("#log-limit")).to_contain_text("latest 5,000 rolls")


def test_copying_todays_rolls_when_there_are_none_leaves_the_clipboard_alone(new_reader):
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"])
    reader.open("ddj/table/#rolls").put_documents(rolls(1, 0))
    reader.reload()
    reader.page.evaluate("navigator.clipboard.writeText('mine')")
    reader.page.locator("#log-actions summary").click()
    reader.page.locator("#copy-today").click()
    expect(reader.page.locator("#notices")).to_contain_text("No rolls today")
    assert reader.page.evaluate("navigator.clipboard.readText()") == "mine"


def test_a_games_page_lists_and_clears_its_own_rolls_and_those_of_no_game(reader):
    names = [f"rolls/{key}/0" for key in ("3d6/first/a", "3d6/first/b", "ddj/first/c", "loose/d")]
    reader.open("ddj/checks/").put_documents(dict.fromkeys(names, json.dumps(ROLL)))
    reader.reload()
    expect(reader.log).to_have_count(2)
    for path, count in (("3d6/table/", 3), ("tools/", 4), ("ddj/table/", 2)):
        reader.follow(path)
        expect(reader.log).to_have_count(count)
    reader.show_pane("rolls")
    reader.page.on("dialog", lambda dialog: dialog.accept())
    reader.page.locator("#log-actions summary").click()
    reader.page.locator("#clear-log").click()
    expect(reader.log).to_have_count(0)
    assert [name in reader.documents() for name in names] == [True, True, False, False]


def test_a_laptop_shows_ten_events_and_each_opens_on_its_rolls(new_reader):
    gm = fight_at_the_tower()
    for _ in range(10):
        gm.do(f"check/{gm.table.actor.id}/luck", [11])
    gm.do(gm.offered("attack"), [15]).do("step/dodge", [2]).do("step/damage", [4])
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"])
    page = reader.page
    page.set_viewport_size({"width": 1366, "height": 768})
    reader.open("ddj/table/#fight").put_documents(gm.stored)
    reader.reload()
    lines = page.locator("[role=log] li:visible")
    expect(reader.log).to_have_count(7 + 10 + 3)
    expect(lines).to_have_count(1 + 10 + 1)
    expect(lines.last.locator("summary")).to_contain_text("Initiative 7 rolls")
    expect(lines.nth(9)).to_be_in_viewport(ratio=1)
    attack = lines.first.locator("summary")
    expect(attack).to_contain_text("Goblin 1, damage 4 18 Hit")
    attack.click()
    expect(page.locator("[role=log] .card:visible")).to_have_count(3)
    page.locator(".copy-roll:visible").click()
    expect(page.locator("#notices")).not_to_be_empty()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert len(copied.splitlines()) == 3
    assert "AP" not in copied
    attack.click()
    expect(lines).to_have_count(12)
    reader.tap_on(page.locator("[data-undo]:visible"))
    expect(attack).to_contain_text("The last roll was undone")
    expect(attack).not_to_contain_text("damage")
