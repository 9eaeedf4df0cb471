"""A 3d6 table: the party and the clock."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import Clock, Extra


@dataclass(frozen=True)
class Table:
    characters: Annotated[tuple[Character, ...], roster.CHARACTERS] = ()
    clock: Clock = Clock()

    def __post_init__(self) -> None:
        roster.require_distinct(self.actors)
        roster.require_known(self.clock.acted, self.actors)

    @property
    def actors(self) -> tuple[Character | Extra, ...]:
        return (*self.characters, *self.clock.extras)

    def updated(self, character: Character) -> "Table":
        return replace(self, characters=roster.put(self.characters, character))

    def without_character(self, actor_id: str) -> "Table":
        clock = replace(
            self.clock,
            acted=tuple(other for other in self.clock.acted if other != actor_id),
            extras=roster.without(self.clock.extras, actor_id),
        )
        return Table(roster.without(self.characters, actor_id), clock)

    @property
    def is_in_play(self) -> bool:
        return self.clock != Clock()

    def with_play_of(self, other: "Table", new_ids: Mapping[str, str]) -> "Table":
        """Take over another table's clock; its characters go by `new_ids` here."""
        acted = tuple(new_ids.get(actor_id, actor_id) for actor_id in other.clock.acted)
        return Table(self.characters, replace(other.clock, acted=acted))
