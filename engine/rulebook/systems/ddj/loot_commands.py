"""Commands that bring things to the party's sheets: loot, coins, and what a player handed over.

Each is the GM's. An `on_sheets` says what it does in commands that a player's link can carry.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.commands import Command, require
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.item_commands import MarkDelivered, receiving
from rulebook.systems.ddj.prepared import GIVEN, Given
from rulebook.systems.ddj.table import Table
from rulebook.systems.tracking import Counter
from rulebook.systems.tracking_commands import AddCounter, Count


def _after(table: Table, commands: Iterable[Command[Table]]) -> Table:
    for command in commands:
        table = table.apply(command)
    return table


def _with_line(table: Table, line: Given) -> Table:
    given = (*roster.without(table.given, line.id), line)
    return replace(table, given=given[-GIVEN.limit :])


def _taken(table: Table, before: Given, more: int) -> Table:
    """Whoever gives says how much was gone, so a second tap or device can't give the same again."""
    if table.given_of(before.id) != before.count:
        raise RulesError("given_already")
    require(more > 0)
    rolled = table.rolled_for(before.id)
    return _with_line(table, replace(before, count=before.count + more, rolled=rolled))


class NoteRolledLoot(NamedTuple):
    loot: str
    amount: int
    source: str = ""

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(not table.rolled_for(self.loot))
        line = roster.get(table.given, self.loot) or Given(self.loot, 0, self.source)
        return _with_line(table, replace(line, rolled=self.amount))


class GiveLoot(NamedTuple):
    loot: str  # names one line of one list
    gone: int  # of that line, so far
    hero: str
    item: Entry
    source: str = ""  # the list

    def on_sheets(self, table: Table) -> Iterator[Command[Table]]:
        yield receiving(table.character(self.hero), self.item)

    def applied(self, table: Table, _: FaceSource) -> Table:
        table = _taken(
            table, Given(self.loot, self.gone, self.source, self.item.name), self.item.quantity
        )
        return _after(table, self.on_sheets(table))


class SplitCoins(NamedTuple):
    loot: str
    gone: int
    each: int
    purses: Mapping[str, str]  # a counter's id, by hero
    name: str  # of the counter, for a hero who has yet to get it
    source: str = ""

    def on_sheets(self, table: Table) -> Iterator[Command[Table]]:
        for hero, purse in self.purses.items():
            if all(counter.id != purse for counter in table.character(hero).counters):
                yield AddCounter(hero, Counter(purse, self.name))
            yield Count(hero, purse, self.each)

    def applied(self, table: Table, _: FaceSource) -> Table:
        before = Given(self.loot, self.gone, self.source, self.name)
        table = _taken(table, before, self.each * len(self.purses))
        return _after(table, self.on_sheets(table))


class Deliver(NamedTuple):
    giver: str
    handed: str
    hero: str

    def on_sheets(self, table: Table) -> Iterator[Command[Table]]:
        item = roster.find(table.character(self.giver).handed, self.handed).item
        yield MarkDelivered(self.giver, self.handed)
        yield receiving(table.character(self.hero), item)

    def applied(self, table: Table, _: FaceSource) -> Table:
        return _after(table, self.on_sheets(table))
