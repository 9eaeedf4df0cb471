"""Commands that edit a sheet: its name, attributes and skills."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.bounds import MODIFIER, NAME
from rulebook.dice import FaceSource
from rulebook.systems import roster
from rulebook.systems.three_d6.character import ATTRIBUTES, SKILLS, Character, Trait
from rulebook.systems.three_d6.table import Table


class TraitKind(StrEnum):
    ATTRIBUTES = "attributes"
    SKILLS = "skills"

    def of(self, character: Character) -> tuple[Trait, ...]:
        return character.skills if self is TraitKind.SKILLS else character.attributes

    def given(self, character: Character, traits: tuple[Trait, ...]) -> Character:
        if self is TraitKind.SKILLS:
            SKILLS.check(traits)
            return replace(character, skills=traits)
        ATTRIBUTES.check(traits)
        return replace(character, attributes=traits)


class Rename(NamedTuple):
    character: str
    name: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        NAME.check(self.name)
        return table.updated(replace(roster.find(table.characters, self.character), name=self.name))


class AddTrait(NamedTuple):
    character: str
    kind: TraitKind
    trait: Trait

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = roster.find(table.characters, self.character)
        return table.updated(self.kind.given(owner, (*self.kind.of(owner), self.trait)))


class EditTrait(NamedTuple):
    """What is left as None stays."""

    character: str
    kind: TraitKind
    trait: str
    name: str | None = None
    value: int | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = roster.find(table.characters, self.character)
        old = roster.find(self.kind.of(owner), self.trait)
        new = replace(
            old,
            name=old.name if self.name is None else self.name,
            value=old.value if self.value is None else self.value,
        )
        NAME.check(new.name)
        MODIFIER.check(new.value)
        return table.updated(self.kind.given(owner, roster.put(self.kind.of(owner), new)))


class RemoveTrait(NamedTuple):
    character: str
    kind: TraitKind
    trait: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = roster.find(table.characters, self.character)
        traits = roster.removed(self.kind.of(owner), self.trait)
        return table.updated(self.kind.given(owner, traits))
