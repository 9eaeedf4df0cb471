"""An encounter's forecast, for those who are here tonight and as they stand now."""

from dataclasses import replace

from htpy import Node
from markupsafe import Markup

from rulebook.systems import roster
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.prepared import Encounter, free_names
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import forecast


def _sides(table: Table, encounter: Encounter) -> tuple[list[Fighter], list[Fighter]]:
    party: list[Fighter] = [*table.present]
    enemies: list[Fighter] = []
    for pack in encounter.packs:
        npc = roster.find(table.bestiary, pack.id)
        if pack.allied:  # the forecast lists these by name
            party += [replace(npc, name=name) for name in free_names(npc.name, pack.count, ())]
        else:
            enemies += [npc] * pack.count
    return party, enemies


def headline(call: Call[Table], encounter: Encounter) -> Markup:
    table = call.table
    sides = _sides(table, encounter)
    line = forecast.headline(call, *sides, house=table.house, ambush=encounter.ambush)
    return parts.rendered(line)


def draw(call: Call[Table], encounter: Encounter) -> Node:
    table = call.table
    sides = _sides(table, encounter)
    return forecast.draw(call, encounter.id, *sides, house=table.house, ambush=encounter.ambush)
