"""Commands for who is in the party."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.table import Table


class AddCharacters(NamedTuple):
    characters: tuple[Character, ...]

    def applied(self, table: Table, _: FaceSource) -> Table:
        for character in self.characters:
            tracking.require_name(character.name)
        party = roster.added(table.characters, self.characters, roster.CHARACTERS)
        return replace(table, characters=party)


class RemoveCharacter(NamedTuple):
    character: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        party = roster.removed(table.characters, self.character)
        return replace(table, characters=party).mended()
