"""Taking in another device's changes, and drawing links, in Pyodide under Node."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import evenings
from tests.support.building import in_pyodide

CHANGES = 500
OWN_CHANGES = 20  # that the receiver has made meanwhile
RUNS = 3
MEASURE = """
import json
sys.path.append("/home_")
from tests.benchmarks.exchanging_steps import measured
print(json.dumps(measured(json.load(open("/cases/cases.json")))))
"""


def cases():
    year = evenings.after_evenings()
    phone = evenings.holding(year)
    party = [each.id for each in phone.table.characters]
    laptop, player = phone.copy(), phone.player(party[0])
    evenings.play(phone, party, OWN_CHANGES)
    return {
        "gm": evenings.without_rolls(phone.stored),
        "who": party[0],
        "laptop's file": evenings.play(laptop, party, CHANGES).export(),
        "player's file": evenings.play(player, party[:1], CHANGES).export(),
    }


def exchanges(_, server):
    with TemporaryDirectory() as folder:
        Path(folder, "cases.json").write_text(json.dumps(cases()))
        runs = [json.loads(in_pyodide(server.site, MEASURE, cases=folder)) for _ in range(RUNS)]
    times = {name: median(run[name] for run in runs) for name in runs[0]}
    for sender, whom in (("player", "a player"), ("laptop", "the GM's other device")):
        preview, accept = times[f"preview {sender}"], times[f"accept {sender}"]
        measure = f"Taking in {CHANGES} changes from {whom}, full journal, in Pyodide"
        result = f"{preview:.2f} s to the preview, {accept:.2f} s to accept"
        yield measure, result, "1 s each", max(preview, accept) < 1
    for name in ("character", "campaign"):
        yield f"Drawing a {name}'s link, full journal, in Pyodide", f"{times[name]:.2f} s", "", None
