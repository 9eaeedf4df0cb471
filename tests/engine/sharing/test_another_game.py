"""A game with a table and commands is shared with no code of its own."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebook.dice import ScriptedFaces
from rulebook.sharing import accepting, envelope, gathering
from rulebook.sharing.carriers import file
from rulebook.sharing.plan import make_plan
from rulebook.stored.campaign import Step
from rulebook.stored.documents import Documents
from rulebook.stored.journal import door
from rulebook.stored.library import Library
from rulebook.stored.undoing import IMPORTED
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name

KEY = "duo/first"


@dataclass(frozen=True)
class Hero:
    id: Id
    name: Name
    luck: int = 0


@dataclass(frozen=True)
class Table:
    characters: tuple[Hero, ...] = ()

    def mended(self):
        return self


class AddHero(NamedTuple):
    hero: Hero

    def applied(self, table, _):
        return Table((*table.characters, self.hero))


class RollForLuck(NamedTuple):
    character: str

    def applied(self, table, source):
        hero = roster.find(table.characters, self.character)
        return Table(roster.put(table.characters, replace(hero, luck=hero.luck + source(6))))


def do(library, tap, command, *faces):
    door.do(library, KEY, command, ScriptedFaces(faces), Step("", "", tap), 1, on_own_sheet=False)


def send(source, target, tap):
    sent = envelope.from_data(file.read(file.write(gathering.backup(source))), target.kinds)
    accepting.accept(target, make_plan(target, sent, {}, tap), Step(IMPORTED, "", tap), 1, KEY)


def test_what_two_devices_did_adds_up():
    phone, laptop = (Library(Documents(), {"duo": Table}) for _ in range(2))
    do(phone, "a", AddHero(Hero("ann", "Ann")))
    send(phone, laptop, "b")
    do(phone, "c", RollForLuck("ann"), 2)
    do(laptop, "d", RollForLuck("ann"), 5)
    send(phone, laptop, "e")
    send(laptop, phone, "f")
    assert phone.read(KEY).table == laptop.read(KEY).table == Table((Hero("ann", "Ann", 7),))
