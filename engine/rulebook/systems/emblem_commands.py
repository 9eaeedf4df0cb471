"""Commands for a character's face, in any game whose sheets have an emblem and a colour."""

from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.dice import FaceSource
from rulebook.systems.roster import Id


class PickEmblem(NamedTuple):
    character: str
    emblem: Id

    def applied(self, table: Any, _: FaceSource) -> Any:
        return table.updated(replace(table.sheet(self.character), emblem=self.emblem))


class PickColour(NamedTuple):
    character: str
    colour: Id

    def applied(self, table: Any, _: FaceSource) -> Any:
        return table.updated(replace(table.sheet(self.character), colour=self.colour))
