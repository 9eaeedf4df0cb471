"""Commands for a character's abilities, skills and gear."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.bounds import NAME
from rulebook.dice import FaceSource
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import WEAPONS, Weapon
from rulebook.systems.ddj.entries import ABOUT, FORMULA, RATING, Entry, Kind
from rulebook.systems.ddj.sheet_commands import EditWeapon
from rulebook.systems.ddj.table import Table
from rulebook.systems.prose import Edit


class AddEntry(NamedTuple):
    """The first armour is worn."""

    character: str
    entry: Entry

    def applied(self, table: Table, _: FaceSource) -> Table:
        NAME.check(self.entry.name)
        ABOUT.check(self.entry.about)
        owner = table.character(self.character)
        worn = self.entry.kind is Kind.ARMOUR and not owner.entries_of(Kind.ARMOUR)
        return table.updated(owner.with_new(replace(self.entry, worn=worn)))


class DescribeEntry(NamedTuple):
    """The player's part. What is left as None stays."""

    character: str
    entry: str
    name: str | None = None
    about: Edit | None = None

    def applied(self, table: Table, source: FaceSource) -> Table:
        owner = table.character(self.character)
        # On another device the GM may have made it an attack meanwhile.
        if any(weapon.id == self.entry for weapon in owner.weapons):
            edit = EditWeapon(self.character, self.entry, name=self.name, about=self.about)
            return edit.applied(table, source)
        old = roster.find(owner.entries, self.entry)
        name = tracking.renamed(old.name, self.name)
        about = self.about.made_to(old.about, ABOUT) if self.about else old.about
        return table.updated(owner.with_changed(replace(old, name=name, about=about)))


class SetFormula(NamedTuple):
    character: str
    entry: str
    formula: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        FORMULA.check(self.formula)
        owner = table.character(self.character)
        old = roster.find(owner.entries, self.entry)
        return table.updated(owner.with_changed(replace(old, formula=self.formula.strip())))


class SetRating(NamedTuple):
    character: str
    entry: str
    rating: int | None

    def applied(self, table: Table, _: FaceSource) -> Table:
        RATING.check(self.rating or 0)
        owner = table.character(self.character)
        old = roster.find(owner.entries, self.entry)
        new = replace(old, rating=self.rating)
        owner = owner.with_changed(new)
        return table.updated(owner.wearing(new.id) if new.worn else owner)


class MakeAttack(NamedTuple):
    """A described weapon becomes an attack, with its formula as the dice."""

    character: str
    entry: str
    kind: DamageKind

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        old = roster.find(owner.entries_of(Kind.WEAPON), self.entry)
        hands_are_free = all(w.kind is DamageKind.MAGIC for w in owner.weapons if w.in_hand)
        weapon = Weapon(
            old.id,
            old.name,
            self.kind,
            old.formula,
            in_hand=hands_are_free or self.kind is DamageKind.MAGIC,
            about=old.about,
            from_level=old.from_level,
        )
        weapons = roster.added(owner.weapons, [weapon], WEAPONS)
        return table.updated(replace(owner.without(old.id), weapons=weapons))


class RaiseSkill(NamedTuple):
    character: str
    entry: str  # the skill level that a level gave
    skill: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        level = roster.find(owner.entries_of(Kind.SKILL_LEVEL), self.entry)
        skill = roster.find(owner.entries_of(Kind.SKILL), self.skill)
        require(level in owner.blanks)
        return table.updated(owner.with_changed(replace(level, raises=skill.id)))


class RemoveEntry(NamedTuple):
    character: str
    entry: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.updated(table.character(self.character).without(self.entry))


class Ready(NamedTuple):
    """Draw a weapon or put on armour. In a fight, that costs the turn."""

    character: str
    gear: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        is_weapon = owner.weapon(self.gear) is not None
        return table.updated(owner.holding(self.gear) if is_weapon else owner.wearing(self.gear))
