"""Commands for the GM's own characters, who stay out of the party."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.table import NPCS, Table


class AddNpc(NamedTuple):
    npc: Character

    def applied(self, table: Table, _: FaceSource) -> Table:
        tracking.require_name(self.npc.name)
        return replace(table, npcs=roster.added(table.npcs, [self.npc], NPCS))


class RemoveNpc(NamedTuple):
    npc: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return replace(table, npcs=roster.removed(table.npcs, self.npc)).mended()


class PutOnClock(NamedTuple):
    """An NPC takes part, and is counted down, only while on the clock."""

    npc: str
    on: bool = True

    def applied(self, table: Table, _: FaceSource) -> Table:
        npc_id = roster.find(table.npcs, self.npc).id
        others = tuple([other for other in table.clock.present if other != npc_id])
        present = (*others, npc_id) if self.on else others
        return table.with_clock(replace(table.clock, present=present)).mended()
