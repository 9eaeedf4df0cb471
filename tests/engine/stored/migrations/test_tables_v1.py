"""The games' tables as format 1 stored them."""

import json
from copy import deepcopy

import pytest

from rulebook.dice import ScriptedFaces
from rulebook.stored.codec import dump, load
from rulebook.stored.migrations.tables_v1 import ddj_table, three_d6_table
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn_commands import TakeStep
from rulebook.systems.three_d6.table import Table as ClockTable
from tests.support.released import FIXTURES, holds

HOUSE = {"ties_hit": True, "cap_improvised": False}


def stored(game):
    return json.loads((FIXTURES / f"v1/{game}.json").read_bytes())["table"]


def test_a_fight_in_mid_attack_goes_on():
    old = stored("ddj")
    table = load(Table, ddj_table(old, HOUSE))
    assert old == stored("ddj")
    assert table.mended() is table
    assert holds(dump([table.characters, table.fight.npcs]), [old["characters"], old["enemies"]])
    assert [place.side for place in table.fight.order] == ["enemy"] * 3 + ["party"] * 4
    assert (table.house.ties_hit, table.weapon.id, table.exchange.hit_face) == (True, "own", 18)
    assert table.apply(TakeStep(Step.DAMAGE), ScriptedFaces([6])).characters[1].hp == 14


def test_the_clock_is_kept():
    assert holds(dump(load(ClockTable, three_d6_table(stored("3d6")))), stored("3d6"))


def paths(data, path=()):
    if isinstance(data, dict | list):
        for step in data if isinstance(data, dict) else range(len(data)):
            yield (*path, step)
            yield from paths(data[step], (*path, step))


@pytest.mark.parametrize("junk", ["junk", ["junk"], {"junk": 1}])
def test_anything_malformed_passes_through(junk):
    whole = stored("ddj")
    for *way, last in paths(whole):
        broken = place = deepcopy(whole)
        for step in way:
            place = place[step]
        place[last] = junk
        assert "junk" in json.dumps(ddj_table(broken, HOUSE))
        del place[last]
        assert ddj_table(broken, HOUSE)["house"] == HOUSE
