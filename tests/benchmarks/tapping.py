"""From a tap to the painted result, with the engine warm."""

import json
from statistics import quantiles

from tests.support.building import HOME
from tests.support.reader import PHONE, Reader
from tests.support.sitting import Sitting

TAPS = 60
# Each step is a list of selectors, of which the first that is there gets the tap.
MEASURE = """async ([name, steps, count]) => {
    const tool = document.querySelector(name);
    const times = [];
    for (let n = 0; n < count; n++) {
        const button = steps[n % steps.length].map((s) => tool.querySelector(s)).find(Boolean);
        button.scrollIntoView({ block: "center" });
        await new Promise((resolve) => setTimeout(resolve, 150));
        const start = performance.now();
        button.click();
        await new Promise((resolve) => {
            const busy = () => document.querySelector("[aria-busy], [data-stale]");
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
TABLE = {
    "ddj.encounter": [["[value='step/dodge']", ".steps .primary"]] * 7 + [["[value=undo]"]],
    "ddj.party": [[".rolls button"], [".people [aria-pressed=false]"]],
    "ddj.group": [["[value=reveal]", "[value=hidden]"]],
    "ddj.award": [["[value=give]"], ["[value=take]"]],
}
CLOCK = {
    "3d6.party": [[".rolls button"]],
    "3d6.group": [["[value=reveal]", "[value=hidden]"]],
    "3d6.clock": [[".tick"], ["[value='advance/phase']"]],
}


def p95(reader, name, steps, count=TAPS):
    times = reader.page.evaluate(MEASURE, [f"article [data-name='{name}']", steps, count])
    return quantiles(times, n=20, method="inclusive")[-1]


def reader_with(browser, server, path, stored):
    entries = json.loads((HOME / "tests/fixtures/v1/log.json").read_bytes())["rolls"]
    rolls = [{**entries[n % len(entries)], "number": n + 1} for n in range(1000)]
    reader = Reader(browser.new_context(viewport=PHONE), server, "ru").open(path)
    reader.wait_until_offline_ready()
    for name, text in {**stored, "log": json.dumps({"version": 1, "rolls": rolls})}.items():
        reader.store(name, text)
    reader.reload()
    reader.log.nth(999).wait_for(state="attached")
    return reader


def row(measure, times, limit=50):
    listed = ", ".join(f"{name} {time:.0f}" for name, time in times.items())
    worst = max(times.values())
    return (
        measure,
        f"worst {worst:.0f} ms ({listed})",
        limit and f"{limit} ms",
        limit and worst < limit,
    )


def every_tool(browser, server):
    reader = reader_with(browser, server, "tools/", {})
    times = {name: p95(reader, name, steps) for name, steps in TOOLS.items()}
    reader.context.close()
    yield row("Warm tap, p95, full log", times)


def table_of(characters, enemies):
    sitting = Sitting("ddj.party", "ru")
    for _ in range(characters // 4):
        sitting.do("sample")
    sitting.open("ddj.encounter").do("party").do("enemies", count=enemies).do("start")
    for _ in range(50):
        sitting.do("next")
    sitting.open("3d6.party")
    for _ in range(characters // 2):
        sitting.do("sample")
    return sitting.open("3d6.clock").do("combat").stored


def full_table(browser, server):
    for characters, enemies, count, limit in ((8, 20, TAPS, 50), (80, 200, 20, None)):
        reader = reader_with(browser, server, "ddj/table/", table_of(characters, enemies))
        times = {name: p95(reader, name, steps, count) for name, steps in TABLE.items()}
        reader.follow("3d6/table/")
        reader.settle()
        times |= {name: p95(reader, name, steps, count) for name, steps in CLOCK.items()}
        reader.context.close()
        measure, result, target, met = row(
            f"Table tap, p95: {characters} characters, {enemies} enemies, full log", times, limit
        )
        yield measure, result, target or "none", met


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
    script = EXPOSE_MEMORY + (HOME / "docs/assets/js/workers/worker.js").read_text("utf-8")
    reader.context.route(
        "**/worker.js", lambda r: r.fulfill(body=script, content_type="text/javascript")
    )
    reader.open()
    rolls = """async (count) => {
        const engine = await import(document.querySelector("link[href$='/queue.js']").href);
        for (let n = 0; n < count; n++) {
            const values = { formula: `${1 + (n % 9)}d${2 + (n % 19)}+${n} # roll ${n}` };
            const request = () => ({ ask: "tool", tool: "ui.roll", action: "roll", values });
            await new Promise((answer) => engine.askLater({ request, answer }));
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
