"""Commands that edit a sheet: its name, notes, attributes, skills, effects and counters."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.bounds import MODIFIER, NOTES
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.prose import Edit
from rulebook.systems.three_d6.character import (
    ATTRIBUTES,
    SKILLS,
    Character,
    Trait,
    named,
    plain,
)
from rulebook.systems.three_d6.table import Table
from rulebook.systems.tracking import Beat, Effect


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
        kept = {"", *(attribute.id for attribute in traits)}
        skills = tuple(s if s.usual in kept else replace(s, usual="") for s in character.skills)
        return replace(character, attributes=traits, skills=skills)


def _checked(owner: Character, kind: TraitKind, new: Trait, old: Trait | None = None) -> Trait:
    """Only what changes is checked, so an older sheet with two spellings can still be edited."""
    if old is None or old.name != new.name:
        tracking.require_name(new.name)
    MODIFIER.check(new.value)
    is_renamed = old is None or plain(old.name) != plain(new.name)
    if is_renamed and (twin := named(kind.of(owner), new.name)):
        raise RulesError("trait_exists", name=twin.name)
    if new.usual and (old is None or old.usual != new.usual):
        roster.find(owner.attributes, new.usual)
    return new


class Rename(NamedTuple):
    character: str
    name: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        sheet = table.sheet(self.character)
        return table.updated(replace(sheet, name=tracking.renamed(sheet.name, self.name)))


class WriteNotes(NamedTuple):
    character: str
    edit: Edit

    def applied(self, table: Table, _: FaceSource) -> Table:
        sheet = table.sheet(self.character)
        return table.updated(replace(sheet, notes=self.edit.made_to(sheet.notes, NOTES)))


class AddTrait(NamedTuple):
    character: str
    kind: TraitKind
    trait: Trait

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        traits = (*self.kind.of(owner), _checked(owner, self.kind, self.trait))
        return table.updated(self.kind.given(owner, traits))


class EditTrait(NamedTuple):
    """What is left as None stays."""

    character: str
    kind: TraitKind
    trait: str
    name: str | None = None
    value: int | None = None
    usual: str | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        old = roster.find(self.kind.of(owner), self.trait)
        new = replace(
            old,
            name=old.name if self.name is None else self.name,
            value=old.value if self.value is None else self.value,
            usual=old.usual if self.usual is None else self.usual,
        )
        traits = roster.put(self.kind.of(owner), _checked(owner, self.kind, new, old))
        return table.updated(self.kind.given(owner, traits))


class RemoveTrait(NamedTuple):
    character: str
    kind: TraitKind
    trait: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        traits = roster.removed(self.kind.of(owner), self.trait)
        return table.updated(self.kind.given(owner, traits))


class AddEffect(NamedTuple):
    """A countdown loses one at each `beat`, which the clock then suggests for the next effect."""

    character: str
    effect: Effect
    beat: Beat = Beat.HAND

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        effect = self.effect
        if effect.countdown:
            effect = replace(effect, beat=None if self.beat is Beat.HAND else self.beat)
            table = table.with_clock(replace(table.clock, beat=self.beat))
        effects = tracking.with_effect(owner.effects, effect)
        return table.updated(replace(owner, effects=effects))


class CountDown(NamedTuple):
    character: str
    effect: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        effects = tracking.one_counted_down(owner.effects, self.effect)
        return table.updated(replace(owner, effects=effects))


class DropEffect(NamedTuple):
    character: str
    effect: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.sheet(self.character)
        return table.updated(replace(owner, effects=roster.removed(owner.effects, self.effect)))
