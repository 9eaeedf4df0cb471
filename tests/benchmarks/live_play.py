"""The live table, through three relays on loopback."""

import json
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from rulebook.sharing.live.seats import MOST_SEATS
from tests.support import relays as real
from tests.support.live_readers import go_live, seat
from tests.support.live_table import Group, Wire
from tests.support.reader import DESKTOP, PHONE, Reader

ADDRESSES = real.free_addresses()
EVENING_TAPS, EVENING_HOURS = 300, 4
# Sockets that are marked dead hear nothing more and never close, as on iOS.
MORTAL_SOCKETS = """window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            sockets.push(this);
            this.addEventListener("message", (e) => this.isDead && e.stopImmediatePropagation());
        }
    };"""
PAINTED_CHANGE = """(selector) => {
    const now = () => document.querySelector(selector).textContent;
    const before = now();
    window.changed = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
            if (now() === before) return;
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
}"""
TAP = (
    "(selector) => { const at = Date.now(); document.querySelector(selector).click(); return at; }"
)
PAUSE = 1_600  # ms between taps, which keeps a relay's allowance from running out


def _delay(actor, button, watcher, place, script=TAP, pause=PAUSE):
    watcher.page.evaluate(PAINTED_CHANGE, place)
    start = actor.page.evaluate(script, button)
    delay = watcher.page.evaluate("changed") - start
    actor.page.wait_for_timeout(pause)
    return delay


def _p95(delays):
    return quantiles(delays, n=20)[-1]


def _hp_key(count):
    return f"[value^='{'heal' if count % 2 else 'wound'}/'][data-amount='1']"


def between_screens(browser, server):
    def reader(viewport):
        context = browser.new_context(viewport=viewport, service_workers="block")
        context.add_init_script(MORTAL_SOCKETS)
        return Reader(context, server)

    def own_tap(player):
        return _delay(player, "[data-check=luck]", player, ".slot output", pause=PAUSE / 2)

    with TemporaryDirectory() as folder, real.running(ADDRESSES, Path(folder)):
        gm, player, alone = reader(DESKTOP), reader(PHONE), reader(PHONE)
        alone.open("ddj/sheet/").tap_on(alone.page.locator("[value=sample]"))
        seat(player, gm, go_live(gm), "Mira")
        # In turns, so that whatever else the machine does falls on both alike.
        turns = [(own_tap(alone), own_tap(player)) for _ in range(21)]
        before, after = map(median, zip(*turns, strict=True))
        alone.context.close()
        figure = f"{after:.0f} ms against {before:.0f} ms"
        yield "A roll on the sheet, live and not, median", figure, "+10%", after <= 1.1 * before

        up = [_delay(player, _hp_key(n), gm, "[data-character]") for n in range(20)]
        gm.tap_on(gm.page.locator("[value^='choose/'][aria-expanded=false]").first)
        down = [_delay(gm, _hp_key(n), player, "[data-hp]") for n in range(20)]
        for name, delays in (("player to GM", up), ("GM to player", down)):
            figure = f"{median(delays):.0f} ms, p95 {_p95(delays):.0f} ms"
            yield f"A wound, {name}", figure, "p95 250 ms", _p95(delays) < 250

        wakes = []
        for count in range(6):
            player.page.evaluate("sockets.forEach((socket) => (socket.isDead = true))")
            _delay(gm, _hp_key(count), gm, "[data-character]")
            wake = "() => { const at = Date.now(); dispatchEvent(new Event('online')); return at; }"
            wakes.append(_delay(player, "", player, "[data-hp]", wake))
        yield "A woken phone is current, worst of 6", f"{max(wakes)} ms", "1 s", max(wakes) < 1000


def _seated_group(relayed, seats):
    """They join over the tests' own wire, which has no rate to keep to."""
    wire = Wire()
    wire.attach = relayed.attach
    group = Group(wire=wire)
    while len(group.gm.table.characters) < seats:
        group.gm.on("party").press("sample")
    for _ in range(seats):
        group.admit(group.visitor().pick("live-claim/take"))
    for device in group.devices:
        device.wire = relayed
    _carry(group, 3)
    relayed.ask("frames")
    return group


def _carry(group, seconds):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for device in group.devices:
            came = device.wire.fetch(device, device.listen)
            if any(device.read.get(writer) != text for writer, text in came.items()):
                device.round()
        time.sleep(0.02)


def _tap_in_a_fight(group):
    """Whoever has the turn takes its next step, on their own device."""
    gm, fight = group.gm.do(), group.gm.table.fight
    player = next((d for d in group.devices[1:] if d.who == fight.current), None)
    steps = ("hit/", "damage/", "live-done") if player else ("attack/", "step/damage", "next")
    step = steps[1 if fight.damage_is_open else 2 if fight.strike else 0]
    device = (player or gm).do()
    if action := device.offered(step) or device.offered(steps[2]):
        device.do(action).round()


def _busiest_minute(frames):
    sent = defaultdict(list)
    for frame in frames:
        if frame["isSent"] and json.loads(frame["data"])[0] == "EVENT":
            sent[frame["device"], frame["relay"]].append(frame["time"])
    return max(sum(t <= u < t + 60_000 for u in times) for times in sent.values() for t in times)


def _most_bytes(frames, group):
    sizes = defaultdict(int)
    for frame in frames:
        sizes[frame["device"]] += len(frame["data"].encode())
    return max(sizes[device.key] for device in group.devices[1:])


def traffic(*_):
    with TemporaryDirectory() as folder, real.running(ADDRESSES, Path(folder)):
        relayed = real.RelayedWire(ADDRESSES)
        group = _seated_group(relayed, 6)
        _carry(group, 190)
        hourly = _most_bytes(relayed.ask("frames"), group) * 3600 / 190
        group.gm.on("encounter").press("party").press("enemies", count=4).press("start")
        group.gm.on_strip("live-rest").on("encounter").round()
        _carry(group, 2)
        relayed.ask("frames")
        for _ in range(36):
            _tap_in_a_fight(group)
            _carry(group, 2)
        a_tap = _most_bytes(relayed.ask("frames"), group) / 36
        evening = (EVENING_TAPS * a_tap + EVENING_HOURS * hourly) / 10**6
        figure = f"{evening:.1f} MB: {a_tap / 1000:.1f} KB a tap, {hourly / 1000:.0f} KB an hour"
        yield f"A phone's evening of {EVENING_TAPS} taps, 6 players", figure, "2 MB", evening < 2
        for _ in range(140):
            _tap_in_a_fight(group)
            _carry(group, 0.5)
        most = _busiest_minute(relayed.ask("frames"))
        yield (
            "Events from one device to one relay, two taps a second",
            f"{most} a minute",
            "60",
            most <= 60,
        )
        relayed.close()


def full_table(*_):
    with TemporaryDirectory() as folder, real.running(ADDRESSES, Path(folder)):
        relayed = real.RelayedWire(ADDRESSES)
        group = _seated_group(relayed, MOST_SEATS)
        _carry(group, 20)
        start = time.monotonic()
        group.gm.on("award").press("give", amount=5).round()
        engine = time.monotonic() - start
        while any(player.sheet(player.who).ledger.xp == 90 for player in group.devices[1:]):
            _carry(group, 0.05)
        figure = f"{time.monotonic() - start:.0f} s, of which the GM's engine {engine:.2f} s"
        yield f"XP reaches all of {MOST_SEATS} seats, in CPython", figure, "", None
        relayed.close()
