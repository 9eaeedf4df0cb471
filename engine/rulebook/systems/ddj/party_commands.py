"""Commands for who is in the party."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.fight_commands import Leave
from rulebook.systems.ddj.prepared import Tonight
from rulebook.systems.ddj.table import Table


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
        if self.character in table.fight.ids:
            table = table.apply(Leave(self.character))
        return replace(table, characters=party)


class MarkPresent(NamedTuple):
    """It decides who joins the next fight: one under way goes on as it is."""

    character: str
    present: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        marked = roster.find(table.characters, self.character).id
        away = {*table.tonight.away} - {marked} if self.present else {*table.tonight.away, marked}
        tonight = Tonight(tuple([c.id for c in table.characters if c.id in away]))
        return replace(table, tonight=tonight)
