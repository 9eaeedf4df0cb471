"""Commands for making a character, and for the numbers that new characters start with."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import STEPS, Character
from rulebook.systems.ddj.entries import Kind
from rulebook.systems.ddj.table import Table


def _tidied(character: Character) -> Character:
    """Without the entries that were added and left empty."""
    for entry in character.entries:
        if entry.is_blank and not entry.from_level and not entry.formula:
            character = character.without(entry.id)
    return character


class StartingNumber(StrEnum):
    POINTS = "points"
    HP = "hp"
    ARMOUR = "armour"
    INVENTORY_SLOTS = "inventory_slots"
    WEAPON_SLOTS = "weapon_slots"


class SetStart(NamedTuple):
    number: StartingNumber
    value: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        start = replace(table.start, **{self.number.value: self.value})
        characters = tuple(start.instead_of(table.start, c) for c in table.characters)
        return replace(table, start=start, characters=characters)


class GoToStep(NamedTuple):
    character: str
    step: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        require(character.making)
        if not 1 <= self.step <= STEPS:
            raise RulesError("unknown_choice")
        return table.updated(replace(_tidied(character), making=self.step))


class FinishMaking(NamedTuple):
    """Points not yet spread wait in the pool."""

    character: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        require(character.making)
        left = max(0, table.start.points_left(character))
        return table.updated(replace(_tidied(character), making=0, points_left_over=left))


class Approve(NamedTuple):
    """The GM has set the numbers. Blanks still wait, and so do weapons that have no dice."""

    character: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        before = table.character(self.character)
        if before.making:
            table = FinishMaking(self.character).applied(table, source)
        character = table.character(self.character)
        for entry in character.awaiting_gm:
            if entry.kind is not Kind.WEAPON and not entry.is_blank:
                character = character.with_changed(replace(entry, awaits_gm=False))
        require(character != before)
        return table.updated(character)
