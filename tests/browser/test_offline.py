"""No signal, and new deploys."""

import pytest
from playwright.sync_api import expect

from tests.support.building import build, edit, scratch_copy
from tests.support.reader import LAUNCH

OLD, NEW = "38 · Impossible", "39 · Impossible"


@pytest.fixture
def next_edition(server, tmp_path):
    """A deploy in which a rule, and so both the text and the engine, has changed."""
    copy = scratch_copy(tmp_path / "copy")
    edit(copy / "engine/rulebook/systems/three_d6/checks.py", ": 38,", ": 39,")
    return build(tmp_path / "site", server.url, copy)


def assert_edition(reader, last_rung):
    expect(reader.page.locator(".figure tbody th").last).to_have_text(last_rung)
    reader.wait_for_engine()
    ladder = reader.tool("3d6.difficulty")
    reader.tap_on(ladder.locator("[data-step='1']").first)  # so that the engine draws it
    expect(ladder.locator(".ladder strong").last).to_have_text(last_rung)


def test_after_one_visit_everything_works_offline_in_a_restarted_browser(
    chromium, new_reader, server, site, tmp_path
):
    first = new_reader(context=chromium.launch_persistent_context(tmp_path, **LAUNCH))
    first.open().wait_until_offline_ready()
    order = [path for path, _ in server.requests]
    assert order.index(server.asked_for("/ru/")[0]) > order.index(server.asked_for("asm.wasm")[0])
    session = first.context.new_cdp_session(first.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    first.context.close()

    server.faults["/"] = "refuse"
    reader = new_reader("ru", context=chromium.launch_persistent_context(tmp_path, **LAUNCH))
    reader.expected_errors = ["fetching the script"]  # the look for a new edition
    for page in site.rglob("index.html"):
        path = page.relative_to(site).as_posix().removesuffix("index.html")
        reader.page.goto(server.url + path)
        expect(reader.page.locator("rule-page")).to_have_attribute(
            "data-path", path.removeprefix("ru/")
        )
    reader.open("tools/")
    for button in reader.page.locator("article button[value=roll]").all():
        reader.tap_on(button)
    expect(reader.log).to_have_count(6)
    reader.follow("ddj/table/")
    reader.tap(reader.tool("ddj.party"), "table.load_sample")
    reader.page.locator("[data-opens=search]").click()
    reader.page.keyboard.type("инициативой")
    expect(reader.page.locator(".found a").first).to_be_visible()
    reader.wait_until_offline_ready()


def test_a_deploy_arrives_whole_and_keeps_what_was_typed(reader, server, next_edition):
    page = reader.open("3d6/rolls/").page
    reader.wait_until_offline_ready()
    page.evaluate("caches.open('neighbour').then(() => localStorage.setItem('neighbour', 'x'))")
    reader.fill(reader.tool("3d6.check"), av=17)
    server.site = next_edition
    server.requests.clear()

    reader.reload()
    expect(page.locator("#notices")).to_contain_text(
        reader.words("page.new_edition"), timeout=60_000
    )
    assert_edition(reader, OLD)
    reader.worker.evaluate("setTimeout(() => { throw new Error('struck'); })")
    reader.expected_errors = ["struck"]
    assert_edition(reader, OLD)  # even a restarted worker stays with its page

    reader.follow("3d6/time/")
    expect(page.locator("#notices")).to_be_empty()
    reader.wait_for_engine()
    reader.follow("3d6/rolls/")
    assert_edition(reader, NEW)
    expect(reader.tool("3d6.check").locator("[name=av]")).to_have_value("17")
    assert server.asked_for("engine.zip")
    assert server.asked_for("pyodide") + server.asked_for("stdlib") == []
    assert (
        page.evaluate("caches.has('neighbour').then((kept) => kept && localStorage.neighbour)")
        == "x"
    )


def test_half_a_deploy_is_never_used(reader, server, next_edition):
    reader.open("3d6/rolls/").wait_until_offline_ready()
    server.site = next_edition
    server.faults["engine.zip"] = "corrupt"
    reader.expected_errors = ["another edition"]
    state = reader.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            await new Promise((resolve) => { installing.onstatechange = resolve; });
            return installing.state;
        }"""
    )
    assert state == "redundant"
    reader.reload()
    assert_edition(reader, OLD)


def test_with_no_service_worker_new_text_still_brings_the_new_engine(
    new_reader, server, next_edition
):
    reader = new_reader(service_workers="block").open()
    server.site = next_edition
    with reader.page.expect_event("load"):
        reader.follow("3d6/rolls/")
    assert_edition(reader, NEW)
