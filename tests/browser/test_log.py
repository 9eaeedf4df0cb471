"""The roll log: what it keeps, in what order, and whose rolls it lists."""

import json
import time

from playwright.sync_api import expect

from rulebook.stored.log import LOG_LENGTH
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
    reader.page.locator("#clear-log").click()
    expect(reader.log).to_have_count(0)
    assert [name in reader.documents() for name in names] == [True, True, False, False]
