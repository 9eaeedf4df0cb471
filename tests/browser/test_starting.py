"""The wait for Python, and everything that can go wrong with it."""

import pytest
from playwright.sync_api import expect

from tests.support.building import try_build
from tests.support.reader import HOLD_WORKER, PLAIN_HTTP_HOST

OWN_WASM, CDN_WASM = ".pyodide.asm.wasm", "/cdn/pyodide.asm.wasm"
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


def check_of(reader):
    return reader.open("3d6/rolls/", ready=False).tool("3d6.check")


def tap_roll(check):
    check.locator("button[value=roll]").click()


def assert_rolled(reader, times=1):
    expect(reader.tool("3d6.check").locator("output .card")).to_be_visible(timeout=60_000)
    reader.settle()
    expect(reader.log).to_have_count(times)


def test_inline_rolls_do_not_wait_and_log_like_the_engines(reader, server):
    server.faults[CDN_WASM] = server.faults[OWN_WASM] = "hold"
    reader.expected_errors = ["ERR_"]
    page = reader.open(ready=False).page
    page.locator("[data-roll='3d6']").click()
    expect(page.locator("#toast .die")).to_have_count(3)
    page.locator(".dice-button").click()
    for die in page.locator("#dice [data-roll]").all():
        die.click()
    expect(reader.log).to_have_count(8)
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    early = page.locator("[role=log]").inner_html()
    server.release()
    reader.reload()
    expect(reader.log).to_have_count(8)
    assert page.locator("[role=log]").inner_html() == early


def test_picking_an_outcome_throws_away_biased_draws(reader, server):
    server.faults["asm.wasm"] = "hold"
    page = reader.open(ready=False).page
    page.evaluate(
        """() => {
            const draws = [2 ** 32 - 4, 2 ** 32 - 16, 2 ** 32 - 17];
            const isPick = (array) => array.length === 1;
            crypto.getRandomValues = (array) => array.fill(isPick(array) ? draws.shift() : 1);
        }"""
    )
    page.locator("[data-roll=d20]").first.click()
    expect(page.locator("#toast .total")).to_have_text("20")


def test_a_tap_before_the_scripts_arrive_is_answered_once(reader, server):
    server.faults["main.js"] = "hold"
    reader.page.goto(reader.address("3d6/rolls/"), wait_until="commit")
    tap_roll(reader.tool("3d6.check"))
    server.release()
    assert_rolled(reader)


def test_an_early_roll_shows_before_the_themes_script_arrives(reader, server):
    server.faults["/bundle."] = "hold"
    reader.page.goto(reader.address(""), wait_until="commit")
    reader.page.locator("[data-roll=d20]").first.click()
    expect(reader.page.locator("#toast .total")).to_be_visible()


def test_a_script_that_fails_to_load_says_so_and_a_retry_mends_it(reader, server):
    server.faults["main.js"] = "refuse"
    reader.expected_errors = ["ERR_", "dynamically imported"]
    check = check_of(reader)
    expect(reader.page.get_by_text(reader.words("page.failed_scripts"))).to_be_visible()
    check.locator("[name=av]").fill("9")
    expect(check.locator(".chance")).to_be_hidden()
    tap_roll(check)
    expect(check.locator("[aria-busy]")).to_have_count(0)
    server.release()
    with reader.page.expect_event("load"):
        reader.page.locator(".dock").get_by_role("button", name=reader.words("page.retry")).click()
    tap_roll(check)
    assert_rolled(reader)


def test_below_the_floor_the_rules_read_and_the_tools_say_why(reader, server):
    reader.context.add_init_script("delete globalThis.DecompressionStream")
    page = reader.open("3d6/", ready=False).page
    why = reader.words("page.failed_old")
    expect(page.get_by_text(why)).to_be_visible()
    assert why in reader.tool("3d6.check").evaluate("t => getComputedStyle(t, '::before').content")
    expect(page.locator(".branch:visible")).to_have_count(5)
    reader.follow("3d6/time/")
    assert not server.asked_for("runtime")


def test_a_download_outlasts_a_switch_to_another_app(reader, server):
    switch = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    server.faults["asm.wasm"] = "stall"
    reader.expected_errors = ["ERR_"]
    reader.page.clock.install()
    with reader.page.expect_worker() as started:
        tap_roll(check_of(reader))
    reader.page.clock.fast_forward(35_000)  # as a frozen tab's timers go off when it thaws
    expect(reader.page.locator("html")).to_have_attribute("data-engine", "loading")

    reader.page.evaluate(switch, True)
    with started.value.expect_event("close"):
        server.faults["asm.wasm"] = "refuse"
        server.released.set()  # the phone has cut the connection
    server.release()
    reader.page.evaluate(switch, False)
    assert_rolled(reader)


def test_a_waiting_tap_shows_progress_and_a_slow_cdn_is_left_alone(reader, server):
    server.faults[CDN_WASM] = "trickle"
    check = check_of(reader)
    tap_roll(check)
    expect(check).to_contain_text(reader.words("page.waiting"))
    reader.page.wait_for_function(
        "bar => bar.value > 0.3 && bar.value < 1", arg=check.locator("progress").element_handle()
    )
    assert_rolled(reader)
    assert not server.asked_for(OWN_WASM)


@pytest.mark.parametrize("fault", ["refuse", "hold", "stall", "truncate", "corrupt"])
def test_a_faulty_cdn_gives_way_to_our_copy(reader, server, fault):
    server.faults["/cdn/"] = fault
    reader.expected_errors = ["ERR_"]
    tap_roll(check_of(reader))
    assert_rolled(reader)
    assert server.asked_for(OWN_WASM)


@pytest.mark.parametrize(("fault", "cause"), [("refuse", "download"), ("corrupt", "damaged")])
def test_with_no_good_copy_the_tool_says_why_and_a_retry_answers_the_tap(
    either, server, fault, cause
):
    server.faults["asm.wasm"] = fault
    either.expected_errors = ["ERR_"]
    check = check_of(either)
    tap_roll(check)
    either.wait_for_engine("failed")
    expect(check).to_contain_text(either.words(f"page.failed_{cause}"))
    server.release()
    check.get_by_role("button", name=either.words("page.retry")).click()
    assert_rolled(either)


@pytest.mark.parametrize("fate", ["self.close()", "for (;;);", "throw new Error('struck')"])
def test_a_worker_that_dies_or_hangs_mid_request_costs_no_roll(reader, fate):
    reader.expected_errors = ["struck"]
    check = check_of(reader)
    reader.wait_for_engine()
    reader.worker.evaluate(f"() => {{ self.postMessage = () => {{ {fate} }}; }}")
    tap_roll(check)
    tap_roll(check)
    assert_rolled(reader, 2)


def test_a_python_exception_costs_one_request_and_not_the_worker(reader):
    reader.expected_errors = ["Traceback"]
    reader.context.add_init_script(HOLD_WORKER)
    reader.open().wait_until_offline_ready()  # by when the page has no more to ask
    replies = reader.page.evaluate(
        """async () => {
            const roll = { language: "en", ask: "roll", formula: "d6" };
            return [await askWorker("no request"), await askWorker(JSON.stringify(roll))];
        }"""
    )
    assert replies[0] == '{"failed":true}'
    assert "total" in replies[1]


@pytest.mark.parametrize("damage", ["cache.delete(key)", "cache.put(key, new Response('junk'))"])
def test_an_evicted_or_damaged_cache_mends_itself(reader, server, damage):
    reader.open().wait_until_offline_ready()
    reader.page.evaluate(
        f"""async () => {{
            const cache = await caches.open((await caches.keys())[0]);
            for (const key of await cache.keys()) await {damage};
        }}"""
    )
    tap_roll(check_of(reader))
    assert_rolled(reader)
    assert len(server.asked_for("asm.wasm")) == 2


def test_without_webassembly_tools_say_so_and_inline_rolls_work(reader):
    reader.context.add_init_script("delete globalThis.WebAssembly")
    check = check_of(reader)
    expect(check).to_contain_text(reader.words("page.failed_unsupported"))
    expect(check.get_by_role("button", name=reader.words("page.retry"))).to_be_visible()
    reader.page.locator("article [data-roll='3d6']").first.click()
    expect(reader.log).to_have_count(1)


def test_over_plain_http_our_own_copy_is_used(reader, server):
    reader.url = server.url.replace("127.0.0.1", PLAIN_HTTP_HOST)
    tap_roll(check_of(reader))
    assert_rolled(reader)
    assert not reader.page.evaluate("isSecureContext")
    assert not server.asked_for("/cdn/")
    reader.tap(reader.tool("3d6.check"), "ui.share")
    assert "tool=3d6.check" in reader.page.locator("#copy[open] textarea").input_value()


def test_with_save_data_the_runtime_waits_for_the_first_use(reader, server):
    reader.context.add_init_script(SAVE_DATA)
    check = check_of(reader)
    reader.page.wait_for_load_state("networkidle")
    assert not server.asked_for("runtime")
    tap_roll(check)
    assert_rolled(reader)


def test_with_save_data_offline_use_is_offered(reader, server):
    reader.context.add_init_script(SAVE_DATA)
    page = reader.open("credits/", ready=False).page
    expect(page.locator("#notices")).to_contain_text(reader.words("page.offline_offer"))
    page.reload()
    expect(page.locator(".offline-offered")).to_be_visible()
    expect(page.locator("#notices")).to_be_empty()
    assert not server.asked_for("sw.js")
    page.locator(".offline-offered button").click()
    reader.wait_until_offline_ready()


def test_a_build_without_node_says_so_once_and_runs_from_the_cdn(reader, server, tmp_path):
    done = try_build(tmp_path, SITE_URL=server.url, PATH="")
    assert (done.returncode, done.stderr.count("CDN alone")) == (0, 1)
    server.site = tmp_path
    tap_roll(check_of(reader))
    assert_rolled(reader)
    assert server.asked_for("/cdn/python_stdlib.zip")
