"""From a tap to the painted result, with the engine warm."""

import json
from statistics import median, quantiles

from rulebook.stored.log import LOG_LENGTH
from tests.benchmarks import evenings
from tests.support.reader import HOLD_WORKER, PHONE, Reader
from tests.support.released import V1
from tests.support.sitting import Sitting

TAPS = 60
# Each step is a list of selectors, of which the first that is there gets the tap.
MEASURE = """async ([name, steps, count]) => {
    const tool = document.querySelector(name);
    tool.closest("details")?.setAttribute("open", "");
    const tools = [...document.querySelectorAll("rule-tool")];
    const times = [];
    for (let n = 0; n < count; n++) {
        const button = steps[n % steps.length].map((s) => tool.querySelector(s)).find(Boolean);
        button.scrollIntoView({ block: "center" });
        await new Promise((resolve) => setTimeout(resolve, 150));
        const start = performance.now();
        button.click();
        await new Promise((resolve) => {
            // Searching the whole page would count the log's length against the tap.
            const busy = () => tools.some((each) => each.matches("[aria-busy], [data-stale]"));
            const observer = new MutationObserver(() => busy() || resolve(observer.disconnect()));
            const attributeFilter = ["aria-busy", "data-stale"];
            observer.observe(document, { subtree: true, attributeFilter });
            if (!busy()) resolve(observer.disconnect());
        });
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - start);
    }
    return times;
}"""
EXPOSE_MEMORY = """const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
    const made = await instantiate(source, imports);
    self.wasmMemory = imports.env.memory ?? made.instance.exports.memory;
    return made;
};
"""
ROLL = [["[value=roll]"]]
STEP = [[".stepper button:last-child"]]
TOOLS = {
    "ui.roll": [["[value=roll]"], ["[data-roll=d20]"], [".stepper button:last-child"]],
    "3d6.check": ROLL + STEP,
    "3d6.opposed": ROLL + STEP,
    "3d6.difficulty": STEP,
    "3d6.time": STEP,
    "ddj.check": ROLL + STEP,
    "ddj.opposed": ROLL + STEP,
    "ddj.attack": [["[value^='step/damage']", "[value=roll]"]] * 2 + STEP,
    "ddj.difficulty": STEP,
    "ddj.xp": STEP,
}
UNDO = [["[value^='undo/']"]]
# By page and pane.
TABLE = {
    "ddj/table/#fight": {
        "ddj.encounter": [[".steps .primary"]] * 5 + [["[value^='target/']"]],
        "table.undo": UNDO,
    },
    "ddj/table/#party": {
        "ddj.party": [["[value^='as/']"], ["[value^='choose/'][aria-expanded=false]"]],
        "ddj.group": [["[value=reveal]", "[value=hidden]"]],
        "ddj.award": [["[value=give]"], ["[value=take]"]],
    },
    "ddj/sheet/": {
        "ddj.character": [
            ["[data-check]"],
            ["[data-hit]"],
            ["[value^=wound][value$='/1']"],
            ["[value^=heal][value$='/1']"],
        ]
    },
    "3d6/table/#opposed": {
        "3d6.rolls": [["[value^='pick/']"], ["[value^='roll/']:enabled", "[value^='pick/']"]]
    },
    "3d6/table/#party": {"3d6.group": [["[value=reveal]", "[value=hidden]"]]},
    "3d6/table/#clock": {"3d6.clock": [["[value^='tick/']"], ["[value='advance/phase']"]]},
    "3d6/sheet/": {"3d6.character": [["[data-ahead]"]]},
}


def tap_times(reader, name, steps, count):
    return reader.page.evaluate(MEASURE, [f"article [data-name='{name}']", steps, count])


def p95(reader, name, steps, count=TAPS):
    return quantiles(tap_times(reader, name, steps, count), n=20, method="inclusive")[-1]


def reader_with(browser, server, stored, rolls=LOG_LENGTH):
    entries = json.loads(V1["log"])["rolls"]
    log = {
        f"rolls/ddj/first/t{n}/0": json.dumps({**entries[n % len(entries)], "number": n + 1})
        for n in range(rolls)
    }
    reader = Reader(browser.new_context(viewport=PHONE), server, "ru").open("credits/")
    reader.wait_until_offline_ready()
    reader.put_documents({**stored, **log})
    return reader


def visit(reader, path):
    reader.open("credits/", ready=False).open(path).settle()
    reader.page.wait_for_timeout(6000)  # the log and the cache are drawn behind the page


def row(measure, times, limit=50):
    listed = ", ".join(f"{name} {time:.0f}" for name, time in times.items())
    worst = max(times.values())
    return (
        measure,
        f"worst {worst:.0f} ms ({listed})",
        f"{limit} ms",
        worst < limit,
    )


def every_tool(browser, server):
    reader = reader_with(browser, server, {})
    visit(reader, "tools/")
    times = {name: p95(reader, name, steps) for name, steps in TOOLS.items()}
    reader.context.close()
    yield row("Warm tap, p95, full log", times)


def table_of(characters, enemies, campaigns=1):
    sitting = Sitting("ddj.party", "ru")
    for _ in range(characters // 4):
        sitting.do("sample")
    sitting.open("ddj.encounter").do("party").do("enemies", count=enemies).do("start")
    assert len(sitting.table.fight.order) == characters + enemies
    for _ in range(50):
        sitting.do("next")
    for _ in range(campaigns - 1):
        sitting.open("table.campaigns").do("copy").do("switch/first")
    sitting.open("3d6.party")
    for _ in range(characters // 2):
        sitting.do("sample")
    return evenings.without_rolls(sitting.open("3d6.clock").do("combat").stored)


def full_table(browser, server):
    for characters, enemies, count, limit in ((8, 20, TAPS, 50), (80, 200, 20, 150)):
        reader = reader_with(browser, server, table_of(characters, enemies))
        times = {}
        for path, tools in TABLE.items():
            visit(reader, path)
            for name, steps in tools.items():
                times[name] = p95(reader, name, steps, min(count, 40) if steps is UNDO else count)
        reader.context.close()
        measure = f"Table tap, p95: {characters} characters, {enemies} enemies, full log"
        yield row(measure, times, limit)


def _median_taps(browser, server, *stores):
    """In a fight, for each pair of documents and rolls. They take turns, as the machine drifts."""
    readers = {}
    for stored, rolls in stores:
        reader = reader_with(browser, server, stored, rolls)
        visit(reader, "ddj/table/#fight")
        readers[reader] = []
    steps = TABLE["ddj/table/#fight"]["ddj.encounter"]
    for _ in range(20):
        for reader, own in readers.items():
            own += tap_times(reader, "ddj.encounter", steps, len(steps))
            reader.page.wait_for_timeout(500)  # its cache is redrawn in its own time
    for reader in readers:
        reader.context.close()
    return [median(own) for own in readers.values()]


def growth(browser, server):
    one, twenty = table_of(8, 20), table_of(8, 20, campaigns=20)
    times = _median_taps(browser, server, (one, 0), (twenty, 0), (one, LOG_LENGTH))
    result = "{:.0f} ms; with 20 campaigns {:.0f} ms; with a full log {:.0f} ms".format(*times)
    yield (
        "A fight's median tap, one campaign and no log",
        result,
        "+10%",
        max(times) <= times[0] * 1.1,
    )


def after_evenings(browser, server):
    gms = evenings.first_evening(), evenings.holding(evenings.after_evenings())
    for gm in gms:
        evenings.start_fight(gm, 20)
    stores = ((evenings.without_rolls(gm.stored), 0) for gm in gms)
    first, last = _median_taps(browser, server, *stores)
    measure = f"A fight's median tap after {evenings.EVENINGS} evenings, against the first"
    result = f"{last:.1f} ms against {first:.1f} ms: {last / first - 1:+.0%}"
    yield measure, result, "+10%", last <= first * 1.1


def _worker_bytes(browser, page):
    """Its JavaScript heap after a collection, plus Python's whole WebAssembly memory."""
    session = browser.new_browser_cdp_session()
    targets = session.send("Target.getTargets")["targetInfos"]
    worker = next(target for target in targets if target["url"].endswith("/worker.js"))
    attached = session.send("Target.attachToTarget", {"targetId": worker["targetId"]})
    replies = []
    session.on(
        "Target.receivedMessageFromTarget", lambda e: replies.append(json.loads(e["message"]))
    )

    def ask(method, **params):
        replies.clear()
        message = json.dumps({"id": 1, "method": method, "params": params})
        session.send("Target.sendMessageToTarget", {**attached, "message": message})
        while not any("id" in reply for reply in replies):
            page.wait_for_timeout(20)
        return next(reply for reply in replies if "id" in reply)["result"]

    wasm = ask("Runtime.evaluate", expression="wasmMemory.buffer.byteLength")
    ask("HeapProfiler.collectGarbage")
    return wasm["result"]["value"] + ask("Runtime.getHeapUsage")["usedSize"]


def memory(browser, server):
    reader = Reader(browser.new_context(viewport=PHONE, service_workers="block"), server)
    (worker,) = server.site.glob("assets/*/js/workers/worker.js")
    script = EXPOSE_MEMORY + worker.read_text("utf-8")
    reader.context.add_init_script(HOLD_WORKER)
    reader.context.route(
        "**/worker.js", lambda r: r.fulfill(body=script, content_type="text/javascript")
    )
    reader.open().page.wait_for_timeout(1000)  # until the page has no more to ask
    rolls = """async (count) => {
        for (let n = 0; n < count; n++) {
            const values = { formula: `${1 + (n % 9)}d${2 + (n % 19)}+${n} # roll ${n}` };
            const request = { language: "en", ask: "tool", tool: "ui.roll", action: "roll" };
            await askWorker(JSON.stringify({ ...request, values }));
        }
    }"""
    sizes = []
    for count in (100, 9_900):
        reader.page.evaluate(rolls, count)
        sizes.append(_worker_bytes(browser, reader.page) / 1e6)
    reader.context.close()
    growth = sizes[1] / sizes[0] - 1
    result = f"{sizes[0]:.1f} MB, then {sizes[1]:.1f} MB: {growth:+.1%}"
    yield "Worker memory after 100 and 10,000 different rolls", result, "10%", growth <= 0.1
