"""`make bench`: every speed target beside its baseline. Name parts to run only those."""

import os
import platform
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks import (
    adventuring,
    backing_up,
    counting,
    exchanging,
    forecasting,
    live_play,
    reopening,
    starting,
    tapping,
)
from tests.support.building import build
from tests.support.reader import LAUNCH
from tests.support.server import Server

PARTS = {
    "odds": counting.against_icepool,
    "limits": counting.refusals,
    "cached": starting.cached,
    "first": starting.first_visit,
    "reopened": reopening.reopened,
    "inline": starting.inline_roll,
    "scene": starting.scene_roll,
    "bytes": starting.sizes,
    "tools": tapping.every_tool,
    "table": tapping.full_table,
    "forecast": forecasting.forecast,
    "adventure": adventuring.long_adventure,
    "backup": backing_up.full_logs,
    "growth": tapping.growth,
    "evenings": tapping.after_evenings,
    "exchange": exchanging.exchanges,
    "live": live_play.between_screens,
    "traffic": live_play.traffic,
    "seats": live_play.full_table,
    "memory": tapping.memory,
}

names, failed = sys.argv[1:] or list(PARTS), []
if set(names) - PARTS.keys():
    sys.exit(f"The parts are: {' '.join(PARTS)}")

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    server = Server()
    server.site = build(Path(folder, "site"), server.url, RELAYS=" ".join(live_play.ADDRESSES))
    starting.add_stock_page(server.site)
    browser = playwright.chromium.launch(**LAUNCH)
    print(
        f"Chromium {browser.version}, CPython {platform.python_version()}, {os.cpu_count()} cores\n"
    )
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    for name in names:
        server.reset()
        server.max_age = 600  # as on GitHub Pages
        try:
            for measure, result, target, met in PARTS[name](browser, server):
                verdict = {True: "met", False: "**missed**", None: ""}[met]
                print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
        except Exception:  # a broken part must not cost the others their figures
            traceback.print_exc()
            failed.append(name)
        for context in browser.contexts:
            context.close()
sys.exit(f"These parts failed: {' '.join(failed)}" if failed else 0)
