"""Commands that edit a sheet: its numbers, notes and weapons."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from rulebook.bounds import MODIFIER, NOTES, Range
from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.ddj.attack import ARMOUR, WEAPON_DICE, DamageKind
from rulebook.systems.ddj.character import HP, RECEPTIVITY, SLOTS, WEAPONS, Weapon
from rulebook.systems.ddj.entries import ABOUT
from rulebook.systems.ddj.table import Table
from rulebook.systems.prose import Edit


class Score(StrEnum):
    """A number on a sheet."""

    HP = "hp"
    MAX_HP = "max_hp"
    ARMOUR = "armour"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    INTELLIGENCE = "intelligence"
    CHARISMA = "charisma"
    LUCK = "luck"
    INVENTORY_SLOTS = "inventory_slots"
    WEAPON_SLOTS = "weapon_slots"
    MAGIC_RECEPTIVITY = "magic_receptivity"

    @property
    def allowed(self) -> Range:
        return _NOT_MODIFIERS.get(self, MODIFIER)


_NOT_MODIFIERS = {
    Score.HP: HP,
    Score.MAX_HP: HP,
    Score.ARMOUR: ARMOUR,
    Score.INVENTORY_SLOTS: SLOTS,
    Score.WEAPON_SLOTS: SLOTS,
    Score.MAGIC_RECEPTIVITY: RECEPTIVITY,
}


class Rename(NamedTuple):
    fighter: str
    name: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        fighter = table.fighter(self.fighter)
        return table.updated(replace(fighter, name=tracking.renamed(fighter.name, self.name)))


class SetScore(NamedTuple):
    fighter: str
    score: Score
    value: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        self.score.allowed.check(self.value)
        having = [fighter for fighter in table.fighters if hasattr(fighter, self.score)]
        fighter = roster.find(having, self.fighter)
        if self.score is Score.MAX_HP:
            return table.updated(fighter.with_max_hp(self.value))
        change: dict[str, Any] = {self.score.value: self.value}
        return table.updated(replace(fighter, **change))


class CorrectHp(NamedTuple):
    """HP was typed over. Unlike healing, that may take it above the maximum."""

    fighter: str
    by: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        fighter = table.fighter(self.fighter)
        HP.check(hp := max(0, fighter.hp + self.by))
        return table.updated(replace(fighter, hp=hp))


class WriteNotes(NamedTuple):
    character: str
    edit: Edit

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        return table.updated(replace(character, notes=self.edit.made_to(character.notes, NOTES)))


class WriteStory(NamedTuple):
    character: str
    edit: Edit

    def applied(self, table: Table, _: FaceSource) -> Table:
        character = table.character(self.character)
        return table.updated(replace(character, story=self.edit.made_to(character.story, NOTES)))


class AddWeapon(NamedTuple):
    """A first weapon is in hand; later ones start put away."""

    fighter: str
    id: str
    name: str
    kind: DamageKind
    dice: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        tracking.require_name(self.name)
        owner = table.fighter(self.fighter)
        weapon = Weapon(self.id, self.name, self.kind, self.dice, in_hand=not owner.weapons)
        return table.updated(replace(owner, weapons=roster.added(owner.weapons, [weapon], WEAPONS)))


class EditWeapon(NamedTuple):
    """What is left as None stays."""

    fighter: str
    weapon: str
    name: str | None = None
    kind: DamageKind | None = None
    dice: str | None = None
    in_hand: bool | None = None
    about: Edit | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        WEAPON_DICE.check(self.dice or "")
        owner = table.fighter(self.fighter)
        old = roster.find(owner.weapons, self.weapon)
        new = replace(
            old,
            name=tracking.renamed(old.name, self.name),
            kind=self.kind or old.kind,
            dice=old.dice if self.dice is None else self.dice,
            in_hand=old.in_hand if self.in_hand is None else self.in_hand,
            about=self.about.made_to(old.about, ABOUT) if self.about else old.about,
        )
        return table.updated(replace(owner, weapons=roster.put(owner.weapons, new)))


class RemoveWeapon(NamedTuple):
    fighter: str
    weapon: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.fighter(self.fighter)
        return table.updated(replace(owner, weapons=roster.removed(owner.weapons, self.weapon)))
