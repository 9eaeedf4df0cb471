"""The forecast against stepping the table, and how long a roll waits behind one."""

import json
from dataclasses import replace
from statistics import quantiles

from rulebook.systems.ddj import Profile
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.prepared import Encounter, Npc, Pack
from rulebook.systems.ddj.table import Table
from tests.support.building import in_pyodide
from tests.support.reader import PHONE, Reader
from tests.support.sitting import Sitting
from tests.support.stepping import fighters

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
# From asking for a roll until its turn comes, again and again while the forecast lasts.
WAITS = """async () => {
    const post = Worker.prototype.postMessage;
    let sent;
    Worker.prototype.postMessage = function (request) {
        if (request.includes('"ask":"roll"')) sent(performance.now());
        post.call(this, request);
    };
    const waits = [];
    while (document.querySelector("[data-continues]") && waits.length < 150) {
        const asked = performance.now() + 40 + Math.random() * 60;
        await new Promise((resolve) => setTimeout(resolve, asked - performance.now()));
        const turn = new Promise((resolve) => (sent = resolve));
        document.querySelector("#dice [data-roll=d20]").click();
        waits.push((await turn) - asked);
    }
    return waits;
}"""
SETUPS = {
    "4 against 6": (4, 6, Profile(14, 12, 2, 1, dice="d8")),
    "80 against 200": (80, 200, Profile(14, 12, 2, 1, dice="d8")),
    "4 against 6 with 500d20kh250": (4, 6, Profile(9_999, 12, dice="500d20kh250")),
}


def _stored(heroes, enemies, profile):
    (npc,) = fighters(Npc, "Wolf", [profile])
    table = Table(
        tuple(fighters(Character, "Hero", [profile] * heroes)),
        bestiary=(npc,),
        encounters=(Encounter("den", "Den", (Pack(npc.id, npc.name, enemies),)),),
    )
    sitting = Sitting("ddj.party").do("sample")
    library = sitting.library
    library.write(library.open_key("ddj"), replace(sitting.campaign(), table=table), "tap")
    return {**sitting.stored, **library.documents.written}


def _waits(browser, server):
    for name, setup in SETUPS.items():
        context = browser.new_context(viewport=PHONE, service_workers="block")
        reader = Reader(context, server).open("ddj/table/#prepare")
        reader.put_documents(_stored(*setup))
        reader.reload()
        reader.tap_on(reader.page.locator("[value='show/den']"))
        reader.tap_on(reader.page.locator("[name=forecast_crowd]"))
        reader.page.locator(".forecast progress").last.wait_for()
        waits = reader.page.evaluate(WAITS)
        reader.context.close()
        usual = quantiles(waits, n=20, method="inclusive")[-1]
        result = f"worst {max(waits):.0f} ms of {len(waits)} rolls, p95 {usual:.0f} ms"
        yield f"A roll's wait behind a forecast, {name}", result, "50 ms", max(waits) <= 50


def forecast(browser, server):
    yield from _waits(browser, server)
    ours, table = json.loads(in_pyodide(server.site, RACE))
    result = f"{ours:.3f} ms a fight against {table:.1f} ms: {table / ours:.0f}×"
    measure = "10,000 fights of 4 against 6 in Pyodide, against stepping the table"
    yield measure, result, "150×", table / ours >= 150
