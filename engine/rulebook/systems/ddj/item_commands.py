"""Commands for what an item or ability does, how much of it is left, and handing it over."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.bounds import MODIFIER
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import HANDED, USES, Does, Entry, Handed, Kind
from rulebook.systems.ddj.entry_commands import AddEntry
from rulebook.systems.ddj.table import Table


class CountEntry(NamedTuple):
    """More or fewer of an item, or of an ability's uses. It stops at 0."""

    character: str
    entry: str
    by: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        old = roster.find(owner.entries, self.entry)
        return table.updated(owner.with_changed(old.counted(self.by)))


class UseEntry(NamedTuple):
    """Spend one. What its roll heals or harms is a command of its own, which a GM may note too."""

    character: str
    entry: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        old = roster.find(table.character(self.character).entries, self.entry)
        require(old.runs_out)
        if not old.left:
            raise RulesError("none_left", name=old.name)
        return CountEntry(*self, -1).applied(table, source)


class SetUses(NamedTuple):
    character: str
    entry: str
    uses: int | None  # None for no limit

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        old = roster.find(owner.entries, self.entry)
        if self.uses is not None:
            USES.check(self.uses)
        new = replace(old, uses=self.uses, used=min(old.used, self.uses or 0))
        return table.updated(owner.with_changed(new))


class SetBehaviour(NamedTuple):
    """What the GM says that it does. What is left as None stays."""

    character: str
    entry: str
    does: Does | None = None
    single_use: bool | None = None
    refills: bool | None = None
    check: str | None = None
    bonus: int | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        MODIFIER.check(self.bonus or 0)
        owner = table.character(self.character)
        _character, _entry, *named = self._asdict().items()
        said = {name: value for name, value in named if value is not None}
        new = replace(roster.find(owner.entries, self.entry), **said)
        return table.updated(owner.with_changed(new))


class RefillUses(NamedTuple):
    """Those that the GM has marked as coming back with a rest."""

    characters: tuple[str, ...]

    def applied(self, table: Table, _: FaceSource) -> Table:
        for who in self.characters:
            owner = table.character(who)
            abilities = tuple([replace(e, used=0) if e.refills else e for e in owner.abilities])
            table = table.updated(replace(owner, abilities=abilities))
        return table


def receiving(owner: Character, item: Entry) -> AddEntry | CountEntry:
    """More of what a hero already has goes onto the same line, unless each has uses of its own."""
    for own in owner.entries_of(Kind.ITEM):
        if item.uses is None and replace(own, id=item.id, quantity=item.quantity) == item:
            return CountEntry(owner.id, own.id, item.quantity)
    return AddEntry(owner.id, item)


class HandOver(NamedTuple):
    """A player can change only their own sheet, so it waits there until it is delivered."""

    character: str
    entry: str
    id: str
    to: str  # a name, as the player knows it
    quantity: int = 1

    def applied(self, table: Table, _: FaceSource) -> Table:
        tracking.require_name(self.to)
        owner = table.character(self.character)
        old = roster.find(owner.gear, self.entry)
        require(self.quantity > 0 and not owner.is_suspended(old))
        if old.quantity < self.quantity:
            raise RulesError("none_left", name=old.name)
        item = replace(old, id=self.id, quantity=self.quantity, worn=False, from_level=0, reward="")
        rest = replace(old, quantity=old.quantity - self.quantity)
        owner = owner.with_changed(rest) if rest.quantity else owner.without(old.id)
        handed = roster.added(owner.handed, [Handed(self.id, self.to, item)], HANDED)
        return table.updated(replace(owner, handed=handed))


class MarkDelivered(NamedTuple):
    """The giver's half of a delivery."""

    character: str
    handed: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        owner = table.character(self.character)
        return table.updated(replace(owner, handed=roster.removed(owner.handed, self.handed)))


class TakeBack(NamedTuple):
    character: str
    handed: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        owner = table.character(self.character)
        item = roster.find(owner.handed, self.handed).item
        return receiving(owner, item).applied(MarkDelivered(*self).applied(table, source), source)
