"""What any carrier of letters must do: the page's, through real relays, and a lossy fake."""

import json
import time
from collections import Counter

import pytest

from tests.support import relays as real
from tests.support.live_table import TABLE, LossyWire

KEY, OTHER_KEY = "11" * 32, "22" * 32


class End:
    def __init__(self, wire, gm=None, table_key=""):
        self.wire, self.key = wire, wire.attach(self)
        self.listen = {"gm": gm.key if gm else "", "table_key": table_key}

    def send(self, to, text):
        self.wire.send(self, to, text, self.listen["table_key"])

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
        gm.send(player.key, f"down {number}"), gm.send(TABLE, f"all {number}")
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
    events = [f for f in frames if f["isSent"] and json.loads(f["data"])[0] == "EVENT"]
    assert max(Counter((f["device"], f["relay"]) for f in events).values()) <= 60
    assert not any("MARKED" in frame["data"] for frame in frames)
