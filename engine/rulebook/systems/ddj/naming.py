"""Namesakes are numbered as the players meet them, so that no gap tells of a hidden one."""

from dataclasses import replace

from rulebook.systems.ddj.fight import Fight, Sight
from rulebook.systems.ddj.prepared import free_names
from rulebook.systems.ddj.table import Table


def _unnumbered(name: str) -> str:
    kind, _, number = name.rpartition(" ")
    return kind if kind and number.isdecimal() else name


def numbered_as_met(table: Table, fight: Fight) -> Table:
    """The table with this fight, in which whoever has just come into sight may be renamed."""
    appearing = fight.met - table.fight.met
    unmet = {place.id for place in fight.order if place.sight is Sight.UNMET}
    names = {fighter.id: fighter.name for fighter in (*table.characters, *fight.npcs)}
    kinds = {npc.id: _unnumbered(npc.name) for npc in fight.npcs}
    for kind in dict.fromkeys(kinds[who] for who in kinds if who in unmet):
        shown = [who for who in kinds if kinds[who] == kind and who in appearing]
        known = {name for who, name in names.items() if who not in unmet and who not in shown}
        given = free_names(kind, len(shown), known)
        displaced = [who for who in kinds if who in unmet and names[who] in given]
        names.update(zip(shown, given, strict=True))
        spare = free_names(kind, len(displaced), set(names.values()))
        names.update(zip(displaced, spare, strict=True))
    npcs = [n if n.name == names[n.id] else replace(n, name=names[n.id]) for n in fight.npcs]
    return table.with_fight(replace(fight, npcs=tuple(npcs)))
