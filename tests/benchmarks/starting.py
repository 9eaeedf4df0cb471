"""The wait for Python, against stock Pyodide loading the same engine from source."""

from statistics import median
from tempfile import TemporaryDirectory

from hooks.runtime import engine_source
from tests.support.reader import LAUNCH, PHONE
from tests.support.server import CDN_PATH

PAGE = "ru/ddj/combat/"
LATENCY = 0.04
STOCK_PAGE = """<script>
new Worker("worker.js", { type: "module" }).onmessage = () => {
  document.documentElement.dataset.engine = "ready";
};
</script>"""
STOCK_WORKER = f"""import {{ loadPyodide }} from "{CDN_PATH}pyodide.mjs";
const engine = fetch("engine.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.FS.writeFile("/engine.zip", new Uint8Array(await engine));
python.pyimport("sys").path.insert(0, "/engine.zip");
python.pyimport("rulebook.view.running.tools").tools();
postMessage(String(python.pyimport("rulebook.api")));
"""
# The Long Tasks API misses most of a stall, so a heartbeat runs from the worker's start.
WATCH = """
window.ready = new Promise((resolve) => {
  let stall = 0;
  let started = 0;
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      let last = (started = performance.now());
      setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
      }, 4);
    }
  };
  new MutationObserver(() => {
    const now = performance.now();
    if (document.documentElement.dataset.engine === "ready") resolve([now, stall, now - started]);
  }).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
});
"""
TAP = """async () => {
    const start = performance.now();
    const shown = new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector("#toast .stamp") !== before) resolve();
    }).observe(document, { subtree: true, childList: true }));
    const before = document.querySelector("#toast .stamp");
    document.querySelector("article [data-roll]").click();
    await shown;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [performance.now() - start, document.documentElement.dataset.engine];
}"""


def add_stock_page(site):
    (site / "stock").mkdir()
    (site / "stock/index.html").write_text(STOCK_PAGE)
    (site / "stock/worker.js").write_text(STOCK_WORKER)
    (site / "stock/engine.zip").write_bytes(engine_source())


def new_page(browser):
    """The CDN's name does not resolve, so everything comes over the one throttled link."""
    context = browser.new_context(viewport=PHONE)
    context.add_init_script(WATCH)
    return context.new_page()


def time_to_ready(page, url):
    page.goto("about:blank")
    page.wait_for_timeout(500)  # the last page's worker is still being torn down
    page.goto(url, wait_until="commit")
    measured = page.evaluate("ready")
    page.wait_for_timeout(2500)  # a reader stays, and only then is the compiled wasm kept
    return measured


def on_disk_page(browser, folder):
    context = browser.browser_type.launch_persistent_context(folder, viewport=PHONE, **LAUNCH)
    context.add_init_script(WATCH)
    return context.new_page()


def against_stock(measure, runs, reading, target):
    ours, stock = (median(run[side][reading] for run in runs) for side in (0, 1))
    result = f"{ours:.0f} ms against {stock:.0f} ms: {ours / stock:.2f}"
    return measure, result, f"{target} of stock", ours / stock <= target


def cached(browser, server):
    # A real profile: a private one's HTTP cache is too small for the stock wasm file.
    with TemporaryDirectory() as folder:
        page = on_disk_page(browser, folder)
        time_to_ready(page, server.url + "stock/")
        time_to_ready(page, server.url + PAGE)
        page.locator(".offline-ready").wait_for()
        server.requests.clear()
        runs = [
            [time_to_ready(page, server.url + path) for path in (PAGE, "stock/")] for _ in range(7)
        ]
        assert not server.asked_for("wasm")
        page.context.close()
    yield against_stock("Engine ready, files cached, from the worker's start", runs, 2, 0.33)
    yield against_stock("The same from navigation: our whole page, stock's blank one", runs, 0, 0.4)
    stall = max(run[0][1] for run in runs)
    yield "Longest main-thread stall, cached starts", f"{stall:.0f} ms", "50 ms", stall < 50


def first_visit(browser, server):
    def visit(path):
        page = new_page(browser)
        measured = time_to_ready(page, server.url + path)
        page.context.close()
        return measured

    visit(PAGE), visit("stock/")  # lets the server compress everything beforehand
    server.bits_per_second, server.latency = 8e6, LATENCY
    runs = [[visit(path) for path in (PAGE, "stock/")] for _ in range(3)]
    yield against_stock("First visit, 8 Mbit/s: every tool ready, from navigation", runs, 0, 0.8)
    stall = max(run[0][1] for run in runs)
    yield "Longest main-thread stall, first visits", f"{stall:.0f} ms", "50 ms", stall < 50


def inline_roll(browser, server):
    server.bits_per_second, server.latency = 1.4e6, LATENCY
    moments = {
        "once the page has loaded": "document.readyState === 'complete'",
        "at the very first paint": "performance.getEntriesByName('first-contentful-paint').length",
    }
    for moment, condition in moments.items():
        times = []
        for _ in range(5):
            page = new_page(browser)
            page.goto(server.url + PAGE, wait_until="commit")
            page.wait_for_function(condition)
            elapsed, state = page.evaluate(TAP)
            assert state == "loading"
            times.append(elapsed)
            page.context.close()
        result = f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
        yield f"First visit, 1.4 Mbit/s: inline roll {moment}", result, "100 ms", max(times) < 100


def sizes(browser, server):
    page = new_page(browser)
    server.faults["sw.js"] = "refuse"
    time_to_ready(page, server.url + PAGE)
    page.context.close()
    runtime = sum(size for path, size in server.requests if "/runtime/" in path) / 1e6
    rest = sum(size for path, size in server.requests if "/runtime/" not in path) / 1e3
    yield (
        "Gzipped: a Russian rules page before the runtime",
        f"{rest:.0f} KB",
        "200 KB",
        rest <= 200,
    )
    server.requests.clear()
    page = new_page(browser)
    time_to_ready(page, server.url + "stock/")
    page.context.close()
    stock = sum(size for path, size in server.requests if CDN_PATH in path) / 1e6
    result = f"{runtime:.2f} MB (stock runtime alone: {stock:.2f} MB)"
    yield "Gzipped: runtime and engine", result, "5.6 MB", runtime <= 5.6
