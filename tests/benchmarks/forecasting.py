"""The forecast against stepping the table, and how long a roll waits behind one."""

import json

from tests.support.building import in_pyodide

RACE = """
import json, random, time
sys.path.append("/home_")
from rulebook.systems import ddj
from tests.support.stepping import stepped

party, enemies = [ddj.Profile(14, 12, 2, 1, dice="d8")] * 4, [ddj.Profile(9, 11, 1)] * 6
chance = random.Random(1)

def each(fights, run):
    start = time.perf_counter()
    run(fights)
    return (time.perf_counter() - start) / fights * 1000

runs = [
    (
        each(10_000, lambda fights: ddj.forecast(party, enemies, fights=fights)),
        each(100, lambda fights: [stepped(party, enemies, chance) for _ in range(fights)]),
    )
    for _ in range(5)
]
print(json.dumps([sorted(times)[2] for times in zip(*runs)]))
"""


def forecast(browser, server):
    ours, table = json.loads(in_pyodide(server.site, RACE))
    result = f"{ours:.3f} ms a fight against {table:.1f} ms: {table / ours:.0f}×"
    measure = "10,000 fights of 4 against 6 in Pyodide, against stepping the table"
    yield measure, result, "150×", table / ours >= 150
