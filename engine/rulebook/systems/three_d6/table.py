"""A 3d6 table: the party, the GM's NPCs and the clock. The `*_commands` modules change it."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Self

from rulebook.bounds import AtMost
from rulebook.systems import roster
from rulebook.systems.commands import TakesCommands
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Clock, Extra

NPCS = AtMost(200, "items")


@dataclass(frozen=True)
class Table(TakesCommands):
    characters: Annotated[tuple[Character, ...], roster.CHARACTERS] = ()
    clock: Clock = Clock()
    _: KW_ONLY
    npcs: Annotated[tuple[Character, ...], NPCS] = ()

    def __post_init__(self) -> None:
        roster.require_distinct((*self.sheets, *self.clock.extras))

    def mended(self) -> Self:
        """Without references to anyone who isn't there."""
        known = {actor.id for actor in self.actors}
        acted = tuple([actor_id for actor_id in self.clock.acted if actor_id in known])
        present = tuple([npc_id for npc_id in self.clock.present if npc_id in known])
        if (acted, present) == (self.clock.acted, self.clock.present):
            return self
        return self.with_clock(replace(self.clock, acted=acted, present=present))

    def with_clock(self, clock: Clock) -> Self:
        return replace(self, clock=clock)

    def sheet(self, character_id: str) -> Character:
        """The sheet commands reach whoever this and `updated` do."""
        return roster.find(self.sheets, character_id)

    def updated(self, character: Character) -> Self:
        return replace(
            self,
            characters=roster.put(self.characters, character),
            npcs=roster.put(self.npcs, character),
        )

    @property
    def sheets(self) -> tuple[Character, ...]:
        return (*self.characters, *self.npcs)

    @property
    def sheets_on_clock(self) -> tuple[Character, ...]:
        present = set(self.clock.present)
        return (*self.characters, *[npc for npc in self.npcs if npc.id in present])

    @property
    def actors(self) -> tuple[Character | Extra, ...]:
        return (*self.sheets_on_clock, *self.clock.extras)
