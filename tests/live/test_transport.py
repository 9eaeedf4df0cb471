"""What any carrier of letters must do: the page's, through real relays, and a lossy fake."""

import json
import time
from collections import Counter

import pytest

from tests.support import relays as real
from tests.support.live_table import TABLE, LossyWire

KEY, OTHER_KEY = "11" * 32, "22" * 32
LETTER = 31_720


class End:
    def __init__(self, wire, gm=None, table_key=""):
        self.wire, self.key = wire, wire.attach(self)
        self.listen = {"gm": gm.key if gm else "", "table_key": table_key}

    def send(self, to, text):
        self.send_all({to: text})

    def send_all(self, letters):
        self.wire.send(self, letters, self.listen["table_key"])

    @property
    def came(self):
        return self.wire.fetch(self, self.listen)


def eventually(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def relays(tmp_path):
    with real.running(real.free_addresses(), tmp_path) as running:
        yield running


@pytest.fixture
def relayed(relays):
    wire = real.RelayedWire([relay.address for relay in relays])
    yield wire
    wire.close()


@pytest.fixture(params=["relayed", "lossy"])
def wire(request):
    return LossyWire(1) if request.param == "lossy" else request.getfixturevalue("relayed")


def test_the_latest_letter_arrives_for_its_reader_alone_even_after_a_sleep(wire):
    gm = End(wire, table_key=KEY)
    player, stranger = End(wire, gm), End(wire, gm, OTHER_KEY)
    for number in range(8):
        player.send(gm.key, f"up {number}")
    eventually(lambda: gm.came.get(player.key) == "up 7")

    wire.asleep.add(player)
    assert player.came == {}
    for number in range(8):
        gm.send_all({player.key: f"down {number}", TABLE: f"all {number}"})
    gm.send(stranger.key, "own")
    eventually(lambda: stranger.came.get(gm.key) == "own")
    wire.asleep.clear()
    eventually(lambda: player.came.get(gm.key) == "down 7")
    assert TABLE not in player.came
    player.listen["table_key"] = KEY
    eventually(lambda: player.came.get(TABLE) == "all 7")
    assert set(stranger.came.values()) <= {"own"}


def test_one_working_relay_is_enough_and_the_others_are_named(relayed, relays):
    gm = End(relayed, table_key=KEY)
    player = End(relayed, gm)
    assert player.came == gm.came == {}
    eventually(lambda: relayed.ask("states", gm.key) == ["open"] * 3)
    relays[0].kill(), relays[1].freeze()
    gm.send(player.key, "still here")
    eventually(lambda: player.came == {gm.key: "still here"})
    eventually(lambda: relayed.ask("states", gm.key) == ["unreachable", "stalled", "open"])

    # A relay that comes back is given what it has missed.
    relays[2].kill(), relays[0].start().wait()
    relayed.ask("sleep", player.key)
    eventually(lambda: player.came == {gm.key: "still here"})


def test_a_relay_stays_open_after_a_letter_is_read_back_from_it(relayed):
    gm = End(relayed, table_key=KEY)
    for text in ("one", "two"):
        gm.send(TABLE, text)
        eventually(lambda: relayed.ask("isDelivered", gm.key))
    listens = [f for f in relayed.ask("frames") if f["data"].startswith('["REQ","listen"')]
    assert (len(listens), relayed.ask("states", gm.key)) == (3, ["open"] * 3)


def test_a_burst_is_coalesced_and_a_relay_reads_none_of_it(relayed):
    gm = End(relayed, table_key=KEY)
    player = End(relayed, gm, KEY)
    assert player.came == gm.came == {}
    eventually(lambda: relayed.ask("states", gm.key) == ["open"] * 3)
    for number in range(200):
        gm.send(TABLE, f"MARKED {number}")
    eventually(lambda: player.came.get(TABLE) == "MARKED 199")
    frames = relayed.ask("frames")
    events = [f for f in frames if f["isSent"] and f["data"].startswith('["EVENT"')]
    assert max(Counter((f["device"], f["relay"]) for f in events).values()) <= 60
    assert not any("MARKED" in frame["data"] for frame in frames)


def seated(wire, count):
    gm = End(wire, table_key=KEY)
    players = [End(wire, gm, KEY) for _ in range(count)]
    for each in (gm, *players):
        assert each.came == {}
        eventually(lambda each=each: wire.ask("states", each.key) == ["open"] * 3)
    return gm, players


def letters_sent(wire, device):
    """The events, once each, since the frames were last looked at."""
    sent = (json.loads(f["data"]) for f in wire.ask("frames") if f["device"] == device.key)
    events = {each[1]["id"]: each[1] for each in sent if each[0] == "EVENT" and len(each) == 2}
    return [event for event in events.values() if event["kind"] == LETTER]


def test_a_tap_that_touches_six_players_is_one_event_and_a_sleeper_finds_its_part(relayed):
    gm, (sleeper, *awake) = seated(relayed, 6)
    relayed.ask("sleep", sleeper.key)
    gm.send_all({TABLE: "all", **{each.key: f"XP {each.key}" for each in (sleeper, *awake)}})
    for each in awake:
        eventually(lambda each=each: each.came == {TABLE: "all", gm.key: f"XP {each.key}"})
    assert len(letters_sent(relayed, gm)) == 1

    # Those who have their parts are not sent them again. The sleeper's gets an event of its own.
    later = []
    eventually(lambda: later.extend(letters_sent(relayed, gm)) or later)
    gm.send(TABLE, "next")
    eventually(lambda: awake[0].came[TABLE] == "next")
    later += letters_sent(relayed, gm)
    assert [(e["tags"][0][1], " " in e["content"]) for e in later] == [
        (sleeper.key, False),
        (TABLE, False),
    ]
    relayed.ask("sleep", gm.key)
    eventually(lambda: sleeper.came == {TABLE: "next", gm.key: f"XP {sleeper.key}"})


def test_a_part_outlasts_later_taps_and_a_long_one_goes_by_itself(relayed):
    gm, (short, long) = seated(relayed, 2)
    relayed.ask("sleep", short.key)
    gm.send_all({short.key: "wound", long.key: "x" * 40_000, TABLE: "y" * 1_000})
    gm.send(TABLE, "next")
    eventually(lambda: long.came == {TABLE: "next", gm.key: "x" * 40_000})
    relayed.ask("sleep", gm.key)
    eventually(lambda: short.came == {TABLE: "next", gm.key: "wound"})


def test_a_phone_rests_one_relay_until_the_others_fail(relayed, relays):
    gm, (player,) = seated(relayed, 1)
    resting = []

    def rests():
        """Each letter is a new chance: one whose copy comes late lets no relay rest."""
        gm.send(TABLE, f"at {time.monotonic()}")
        time.sleep(1.2)
        closes = (f for f in relayed.ask("frames") if f["data"] == '["CLOSE","table"]')
        resting.extend(frame["relay"].rstrip("/") for frame in closes)
        return resting

    eventually(rests)
    for relay in relays:
        if relay.address != resting[0]:
            relay.freeze()
    gm.send(TABLE, "two")
    eventually(lambda: player.came.get(TABLE) == "two")
