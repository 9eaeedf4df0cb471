"""The half of `exchanging` that runs inside Pyodide."""

import time
from contextlib import contextmanager

from rulebook.api import handle
from tests.benchmarks.evenings import holding
from tests.support import sitting


@contextmanager
def _timing(times, name):
    """The engine's own time, over all the rounds in which it asks for documents."""

    def timed(*request):
        start = time.perf_counter()
        reply = handle(*request)
        times[name] = times.get(name, 0) + time.perf_counter() - start
        return reply

    sitting.handle = timed
    yield
    sitting.handle = handle


def measured(cases):
    times = {}
    for sender in ("laptop", "player"):
        gm = holding(cases["gm"]).open("table.backup")
        with _timing(times, f"preview {sender}"):
            gm.look_at(cases[f"{sender}'s file"])
        with _timing(times, f"accept {sender}"):
            gm.press(gm.offered("accept"))
        assert gm.campaign().import_step == gm.campaign().step.count
    gm = holding(cases["gm"])
    with _timing(times, "character"):
        assert gm.link_to(cases["who"])
    gm.open("table.backup")
    with _timing(times, "campaign"):
        assert gm.press("link").link
    return times
