"""A 3d6 table: the party and the clock. The `*_commands` modules change it."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from rulebook.systems import roster
from rulebook.systems.commands import TakesCommands
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Clock, Extra


@dataclass(frozen=True)
class Table(TakesCommands):
    characters: Annotated[tuple[Character, ...], roster.CHARACTERS] = ()
    clock: Clock = Clock()

    def __post_init__(self) -> None:
        roster.require_distinct(self.actors)

    def mended(self) -> Self:
        """Without references to anyone who isn't there."""
        known = {actor.id for actor in self.actors}
        acted = tuple([actor_id for actor_id in self.clock.acted if actor_id in known])
        if acted == self.clock.acted:
            return self
        return self.with_clock(replace(self.clock, acted=acted))

    def with_clock(self, clock: Clock) -> Self:
        return replace(self, clock=clock)

    def sheet(self, character_id: str) -> Character:
        """The sheet commands reach whoever this and `updated` do."""
        return roster.find(self.characters, character_id)

    def updated(self, character: Character) -> Self:
        return replace(self, characters=roster.put(self.characters, character))

    @property
    def actors(self) -> tuple[Character | Extra, ...]:
        return (*self.characters, *self.clock.extras)
