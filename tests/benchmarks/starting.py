"""The wait for Python, against stock Pyodide loading the same engine from source."""

from statistics import median
from tempfile import TemporaryDirectory

from hooks.runtime import engine_source
from tests.support.reader import LAUNCH, PHONE
from tests.support.server import CDN_PATH

PAGE = "ru/ddj/combat/"
SCENES = ("3d6/", "ddj/", "ru/3d6/", "ru/ddj/")
LATENCY = 0.04
MOMENTS = {
    "once the page has loaded": "document.readyState === 'complete'",
    "at the very first paint": "performance.getEntriesByName('first-contentful-paint').length",
}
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
TAP = """async ([button, answer]) => {
    const start = performance.now();
    const shown = new Promise((resolve) => new MutationObserver(() => {
        if (document.querySelector(answer)) resolve();
    }).observe(document, { subtree: true, childList: true }));
    document.querySelector(button).click();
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


def early_roll(browser, server, name, paths, selectors):
    server.bits_per_second, server.latency = 1.4e6, LATENCY
    for moment, condition in MOMENTS.items():
        times = []
        for path in paths:
            page = new_page(browser)
            page.goto(server.url + path, wait_until="commit")
            page.wait_for_function(condition)
            elapsed, state = page.evaluate(TAP, selectors)
            assert state == "loading"
            times.append(elapsed)
            page.context.close()
        result = f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
        yield f"First visit, 1.4 Mbit/s: {name} {moment}", result, "100 ms", max(times) < 100


def inline_roll(browser, server):
    selectors = ["article [data-roll]", "#toast .stamp"]
    return early_roll(browser, server, "inline roll", [PAGE] * 5, selectors)


def scene_roll(browser, server):
    selectors = ["article button[value=roll]", "article [data-outcome] .stamp"]
    return early_roll(browser, server, "a scene's first roll and story", SCENES * 2, selectors)


def bytes_sent(browser, server, path):
    """The page's own, in KB, and the runtime's, in MB."""
    server.requests.clear()
    page = new_page(browser)
    time_to_ready(page, server.url + path)
    page.context.close()
    runtime = sum(size for name, size in server.requests if "/runtime/" in name)
    return (sum(size for _, size in server.requests) - runtime) / 1e3, runtime / 1e6


def sizes(browser, server):
    server.faults["sw.js"] = "refuse"
    own, runtime = bytes_sent(browser, server, PAGE)
    yield "Gzipped: a Russian rules page before the runtime", f"{own:.0f} KB", "200 KB", own <= 200
    scenes = {path: bytes_sent(browser, server, path)[0] for path in SCENES}
    result = ", ".join(f"{path} {size:.0f} KB" for path, size in scenes.items())
    yield "Gzipped: a first scene before the runtime", result, "200 KB", max(scenes.values()) <= 200
    server.requests.clear()
    page = new_page(browser)
    time_to_ready(page, server.url + "stock/")
    page.context.close()
    stock = sum(size for path, size in server.requests if CDN_PATH in path) / 1e6
    result = f"{runtime:.2f} MB (stock runtime alone: {stock:.2f} MB)"
    yield "Gzipped: runtime and engine", result, "5.6 MB", runtime <= 5.6
