"""A play screen in a restarted browser: from its first paint to its last state, and to a roll."""

from statistics import median
from tempfile import TemporaryDirectory

from tests.support.reader import LAUNCH, Reader

RUNS = 7
PHONE = {"width": 390, "height": 844}
SCREENS = {
    "DDJ sheet": ("ddj/sheet/", "[data-hp]", "[data-check=dexterity]"),
    "DDJ fight": ("ddj/table/#fight", "[data-combatant]", None),
}
WATCH = """window.reopened = (shown, button) => new Promise((resolve) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const appears = (selector) => new Promise((done) => {
        const look = () => document.querySelector(selector) && done(observer.disconnect());
        const observer = new MutationObserver(look);
        observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
    const scripts = customElements.whenDefined("rule-tool").then(() => performance.now());
    appears(`rule-tool:not([data-stale]) ${shown}`).then(painted).then(async () => {
        const onScreen = performance.now();
        if (button) {
            const card = appears("article output .card");
            document.querySelector(button).click();
            await card.then(painted);
        }
        const { engine } = document.documentElement.dataset;
        resolve([onScreen, performance.now(), engine, await scripts]);
    });
});"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def _launch(browser, folder):
    return browser.browser_type.launch_persistent_context(folder, viewport=PHONE, **LAUNCH)


def _reopen(browser, folder, url, shown, button):
    context = _launch(browser, folder)
    context.add_init_script(f"{WATCH} window.measured = reopened({shown!r}, {button or ''!r});")
    page = context.pages[0]
    page.wait_for_timeout(1000)  # the browser itself is still starting
    page.goto(url, wait_until="commit")
    on_screen, rolled, engine, scripts = page.evaluate("measured")
    assert engine == "loading", f"{url} waited for Python: {engine} after {rolled:.0f} ms"
    first_paint = page.wait_for_function(FIRST_PAINT).json_value()
    page.locator("[data-engine=ready]").wait_for()
    context.close()
    return first_paint, on_screen, max(on_screen, scripts), rolled


def reopened(browser, server):
    with TemporaryDirectory() as folder:
        reader = Reader(_launch(browser, folder), server, "ru").open("ddj/table/#party")
        reader.tap(reader.tool("ddj.party"), "table.load_sample")
        reader.show_pane("prepare")
        reader.tap_on(reader.page.locator("[value^=begin]").first)
        reader.wait_until_offline_ready()
        reader.follow("ddj/sheet/")
        reader.wait_until_drawn_ahead()
        reader.context.close()
        for name, (path, shown, button) in SCREENS.items():
            url = reader.address(path)
            runs = [_reopen(browser, folder, url, shown, button) for _ in range(RUNS)]
            moments = ["on screen", "taking taps", "showing a roll tapped at once"]
            for index, moment in enumerate(moments if button else moments[:1], start=1):
                paint, time = (median(run[column] for run in runs) for column in (0, index))
                ratio = median(run[index] / run[0] for run in runs)
                result = f"{time:.0f} ms against {paint:.0f} ms: {ratio:.2f}"
                yield f"Reopened {name} {moment}, against first paint", result, "1.5", ratio <= 1.5
