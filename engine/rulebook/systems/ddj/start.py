"""What a new character starts with. The GM decides it, so the defaults are only samples."""

from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.bounds import Range
from rulebook.systems.ddj.attack import Armour
from rulebook.systems.ddj.character import HP, SLOTS, Character

POINTS = Range(0, 999)


@dataclass(frozen=True)
class Start:
    points: Annotated[int, POINTS] = 6
    hp: Annotated[int, HP] = 14
    armour: Armour = 11
    inventory_slots: Annotated[int, SLOTS] = 5
    weapon_slots: Annotated[int, SLOTS] = 2

    def character(self, character_id: str, name: str) -> Character:
        return Character(
            character_id,
            name,
            self.hp,
            self.hp,
            self.armour,
            inventory_slots=self.inventory_slots,
            weapon_slots=self.weapon_slots,
        )

    def instead_of(self, old: "Start", character: Character) -> Character:
        """One who is still being made follows the new numbers, but for any set for them alone."""
        if not character.making:
            return character
        before, after = (vars(start.character(character.id, "")) for start in (old, self))
        own = vars(character)
        return replace(
            character, **{n: new for n, new in after.items() if own[n] == before[n] != new}
        )

    def points_left(self, character: Character) -> int:
        """Of those that a new character spreads; below 0 if they spread too many."""
        return self.points - character.points_spread


SAMPLE_START = Start()
