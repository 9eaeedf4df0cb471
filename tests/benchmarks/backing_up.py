"""Exporting full logs, and importing that file again."""

import json
import random
import time
from statistics import median

from rulebook.stored.log import LOG_LENGTH
from tests.support.reader import PHONE, Reader
from tests.support.sitting import Sitting

# An init script. The watchdog shows itself by replacing the worker.
TIME_WORKER = """window.workers = 0;
window.waits = [];
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        workers++;
        this.addEventListener("message", ({ data }) => {
            if (data.reply) waits.push(performance.now() - this.asked);
        });
    }
    postMessage(request) {
        this.asked = performance.now();
        super.postMessage(request);
    }
};"""
LONG_WAIT = 600_000


def _stored(campaigns):
    """Each has a full log, drawn from 300 different rolls."""
    sitting = Sitting("ddj.party").do("sample")
    for _ in range(campaigns - 1):
        sitting.open("table.campaigns").do("copy")
    roller = Sitting("ddj.check")
    for n in range(150):
        roller.open("ddj.check").do("roll", modifier=n % 7)
        roller.open("ui.roll").do("roll", formula=f"{1 + n % 4}d6+{n % 5} # Урон")
    chance, rolls = random.Random(1), roller.log
    return sitting.stored | {
        f"rolls/{key}/t{n}/0": json.dumps(
            {**chance.choice(rolls), "number": n + 1, "time": Sitting.START + n, "tap": f"t{n}"},
            ensure_ascii=False,
            separators=(",", ":"),
        )
        for key in sitting.library.all_keys()
        for n in range(LOG_LENGTH)
    }


def _at_backup(browser, server, stored):
    context = browser.new_context(viewport=PHONE, service_workers="block")
    context.add_init_script(TIME_WORKER)
    reader = Reader(context, server).open("credits/")
    context.set_default_timeout(LONG_WAIT)
    reader.put_documents(stored)
    reader.open("ddj/table/#campaigns").settle()
    return reader


def _timed(reader, work):
    """Seconds in all, and of the worker's longest silence."""
    reader.page.evaluate("waits.length = 0")
    start = time.perf_counter()
    work()
    return time.perf_counter() - start, reader.page.evaluate("Math.max(...waits)") / 1000


def _export(browser, server, logs, file):
    reader = _at_backup(browser, server, _stored(logs))

    def export():
        with reader.page.expect_download() as download:
            reader.page.locator("[data-export]").click()
        download.value.save_as(file)

    runs = []
    for _ in range(3):
        reader.page.wait_for_timeout(2000)  # a second tap that comes sooner is ignored
        runs.append(_timed(reader, export))
    whole, silent = map(median, zip(*runs, strict=True))
    restarts = reader.page.evaluate("workers") - 1
    reader.context.close()
    assert sum(len(c["rolls"]) for c in json.loads(file.read_bytes())["campaigns"]) == (
        logs * LOG_LENGTH
    )
    measure = f"Export of {logs * LOG_LENGTH:,} rolls, {file.stat().st_size / 2**20:.1f} MB"
    result = f"{silent:.2f} s in Pyodide, {whole:.2f} s from tap to file; {restarts} restarts"
    limit = min(logs, 6)
    return measure, result, f"{limit} s in Pyodide, no restart", silent < limit and not restarts


def _import(browser, server, logs, file):
    reader = _at_backup(browser, server, {})
    backup = reader.tool("table.backup")

    def preview():
        backup.locator("input[type=file]").set_input_files(file)
        backup.locator("[data-accept]").wait_for()

    def accept():
        backup.locator("[data-accept]").click()
        backup.get_by_text(reader.words("sending.done")).wait_for()

    (to_preview, _), (to_accept, _) = _timed(reader, preview), _timed(reader, accept)
    restarts = reader.page.evaluate("workers") - 1
    assert len(reader.stored_rolls()) == logs * LOG_LENGTH
    reader.context.close()
    result = f"{to_preview:.1f} s to the preview, {to_accept:.1f} s to accept; {restarts} restarts"
    return f"Import of those {logs * LOG_LENGTH:,} rolls", result, "no restart", not restarts


def full_logs(browser, server):
    file = server.site.parent / "backup.json"
    yield _export(browser, server, 1, file)
    yield _export(browser, server, 10, file)
    yield _import(browser, server, 10, file)
