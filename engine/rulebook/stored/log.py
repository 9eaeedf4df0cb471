"""The roll log: a document for each roll, under `rolls/CAMPAIGN/TAP/`. The page adds to it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated

from rulebook.bounds import Range
from rulebook.errors import RulesError
from rulebook.stored.campaign import Time
from rulebook.stored.codec import load
from rulebook.stored.documents import Documents
from rulebook.stored.reading import read_json, write_json
from rulebook.stored.record import Record
from rulebook.systems.roster import Id

LOG_LENGTH = 5_000  # for each campaign
ROLLS = "rolls/"
LOOSE = "loose"  # in place of a campaign's key, for rolls made on a page of no game
SHOWN = "shown/"  # then a campaign's key: its latest rolls, cut down to what players may see
LAST_NUMBER = "last-roll"
_TIME = re.compile(r'"time": ?(\d{1,15})')


@dataclass(frozen=True)
class Entry:
    number: Annotated[int, Range(1, 10**12)]
    time: Time
    tap: Id  # shared by the rolls of one tap
    undone: bool
    record: Record
    _: KW_ONLY
    came_with: Id = ""  # the tap that imported it
    came_after: Annotated[int, Range(0, 10**12)] | None = None  # this browser's last number then


def folder(key: str, tap: str = "") -> str:
    return f"{ROLLS}{key}/{tap and tap + '/'}"


def read_entry(text: str) -> Entry | None:
    try:
        return load(Entry, read_json(text))
    except RulesError:
        return None


def entries(documents: Documents, prefix: str) -> dict[str, Entry]:
    """The readable rolls of a folder by their documents' names, oldest first."""
    read = ((name, read_entry(text)) for name, text in documents.folder(prefix).items())
    found = [(name, entry) for name, entry in read if entry]
    return dict(sorted(found, key=lambda item: (item[1].time, item[1].number)))


def earliest(texts: Iterable[str]) -> int | None:
    """The time of the oldest of these rolls, without the cost of loading a full log."""
    return min((int(found[1]) for found in map(_TIME.search, texts) if found), default=None)


def last_number(documents: Documents) -> int:
    return int(documents.get(LAST_NUMBER) or 0)


def add(documents: Documents, key: str, rolls: Sequence[Entry], came_with: str = "") -> None:
    if not rolls:
        return
    places: Counter[str] = Counter()
    came_after = last_number(documents) if came_with else None
    for entry in rolls:
        name = f"{folder(key, entry.tap)}{places[entry.tap]}"
        places[entry.tap] += 1
        documents.put(name, write_json(replace(entry, came_with=came_with, came_after=came_after)))
    highest = min(max(entry.number for entry in rolls), 10**9)  # leaves room to count on
    documents.put(LAST_NUMBER, str(max(highest, last_number(documents))))


def amend(documents: Documents, key: str, tap: str, change: Callable[[Entry, int], Entry]) -> None:
    """Rewrite one tap's rolls. `change` also gets each one's place from the end: -1, -2…"""
    rolls = entries(documents, folder(key, tap))
    for place, (name, entry) in enumerate(rolls.items(), start=-len(rolls)):
        documents.put(name, write_json(change(entry, place)))
