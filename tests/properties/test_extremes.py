import json

from hypothesis import given
from hypothesis import strategies as st
from rulebook.stored.save import Save, Secret

from rulebook.stored import log
from rulebook.stored.codec import dump
from rulebook.stored.patch import difference, patched
from rulebook.stored.record import Figure, Record, Throw
from rulebook.systems.ddj import DamageKind
from rulebook.systems.ddj.character import Character, Fighter, Weapon
from rulebook.systems.ddj.fight import Fight, Place
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import LEVELS
from rulebook.systems.ddj.table import Table
from rulebook.systems.three_d6 import character as sheets
from rulebook.systems.three_d6 import clock
from rulebook.systems.three_d6.table import Table as ClockTable
from rulebook.view.running.tools import tools
from rulebook.view.table.backup import MAX_BYTES
from tests.support.sitting import Sitting
from tests.support.tour import tour

WIDEST = "\x01"  # six bytes in JSON


def test_the_tour_presses_every_kind_of_button_and_nothing_breaks():
    pressed = set()
    assert not [said for said in tour(pressed) if "{" in said and "curly" not in said]
    every = {(name, verb) for name, tool in tools().items() for verb in tool.actions}
    typed_not_pressed = {"edit", "weapon", "trait", "rename", "import", "replay", "sample"}
    assert {pair for pair in every - pressed if pair[1] not in typed_not_pressed} == set()


rows = st.lists(st.lists(st.integers(0, 2)).map(tuple)).map(lambda items: log.Log(1, tuple(items)))


@given(rows, rows)
def test_a_patch_leads_from_any_state_to_any_other(source, goal):
    assert patched(dump(source), dump(difference(source, goal))) == dump(goal)


def test_the_largest_export_imports():
    def ids(prefix, count):
        return [f"{prefix}{n:039}" for n in range(count)]

    name = WIDEST * 60
    weapons = tuple(Weapon(i, name, DamageKind.MELEE, "d6#" + WIDEST * 57) for i in ids("w", 20))
    picks = [Pick(lv.number, n, line[0].kind) for lv in LEVELS for n, line in enumerate(lv.lines)]
    ledger = Ledger(10**8, 20, tuple(picks))
    party = [
        Character(i, name, weapons=weapons, notes=WIDEST * 5000, ledger=ledger)
        for i in ids("c", 100)
    ]
    enemies = [Fighter(i, name, weapons=weapons) for i in ids("e", 300)]
    table = Table(tuple(party), tuple(enemies), Fight(tuple(Place(e.id) for e in enemies)))
    traits = [tuple(sheets.Trait(i, name) for i in ids(p, n)) for p, n in (("a", 12), ("s", 50))]
    timed = clock.Clock(
        extras=tuple(clock.Extra(i, name) for i in ids("x", 300)),
        long_actions=tuple(clock.LongAction(i, name, 1) for i in ids("l", 100)),
    )
    other = ClockTable(tuple(sheets.Character(i, name, *traits) for i in ids("c", 100)), timed)
    throw = Throw("1000d1000", (1000,) * 1000, WIDEST * 200)
    record = Record((throw,), label=WIDEST * 200, figures=(Figure("ui.against", 1),) * 4)
    secret = Secret("t", (record,) * 100)
    parts = {
        "ddj": Save(1, table, secret=secret),
        "3d6": Save(1, other, secret=secret),
        "log": log.Log(1, tuple(log.Entry(n + 1, n, f"t{n}", False, record) for n in range(1000))),
        "values": log.Values(
            1, tuple(log.Value(i + WIDEST * 460, WIDEST * 500) for i in ids("v", 1000))
        ),
    }
    stored = {key: json.dumps(dump(part)) for key, part in parts.items()}
    content = Sitting("table.backup", stored=stored).export().replace("\n", "\r\n").encode()
    assert len(content) < MAX_BYTES
    assert "200 characters added" in Sitting("table.backup").upload(content).result
