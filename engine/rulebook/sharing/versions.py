"""Two copies with no journal in common: the reader picks one version of each thing that differs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import count
from typing import Any, NamedTuple

from rulebook.bounds import NAME
from rulebook.stored.campaign import NOTES, State, Table
from rulebook.stored.codec import fingerprint, plain
from rulebook.stored.journal.commands import PutPart, PutRecord, WriteCampaignNotes
from rulebook.systems import prose
from rulebook.systems.roster import Named

Joining = Callable[[str, str], str]  # makes one text of the reader's and the one that came


class Take(StrEnum):
    THEIRS = "theirs"
    MINE = "mine"
    BOTH = "both"


def name_of(part: str, record: str) -> str:
    """Under it the reader's choice is kept."""
    return f"take-{part}-{record}"


class Version(NamedTuple):
    """A record, or a whole part such as the fight, that is new or differs."""

    part: str
    record: str  # its id; empty for a whole part
    mine: Any  # None for a record that is not here
    theirs: Any
    options: tuple[Take, ...]
    take: Take
    both: str = ""  # of two texts, what keeping both gives

    @property
    def name(self) -> str:
        return name_of(self.part, self.record)


def both_texts(mine: str, theirs: str) -> str:
    """Another adventure stays whole: its plain headings need their empty lines."""
    own, lines = set(mine.split("\n")), list(filter(None, theirs.split("\n")))
    is_another = "\n\n" in theirs and 2 * sum(line in own for line in lines) < len(lines)
    if is_another and lines[0] not in own:
        return f"{mine}\n\n{theirs}"
    return prose.joined(mine, theirs)


def between(
    here: State[Table],
    there: State[Table],
    takes: Mapping[str, Take],
    *,
    theirs_first: bool,
    joining: Joining = both_texts,
) -> Iterator[Version]:
    """What only this side has simply stays."""
    blank, first = State(type(here.table)()).parts, Take.THEIRS if theirs_first else Take.MINE
    for name, theirs in there.parts.items():
        mine = here.parts[name]
        if isinstance(theirs, tuple):
            found = _records(name, mine, theirs, first)
        elif theirs in (mine, blank[name]):
            found = []
        else:
            found = _part(name, mine, theirs, first, joining)
        for version in found:
            chosen = takes.get(version.name)
            yield version._replace(take=chosen) if chosen in version.options and chosen else version


def _records(
    part: str, mine: Sequence[Named], theirs: Sequence[Named], first: Take
) -> Iterable[Version]:
    own = {record.id: record for record in mine}
    for record in theirs:
        if record.id not in own:
            yield Version(part, record.id, None, record, (Take.THEIRS, Take.MINE), Take.THEIRS)
        elif record != own[record.id] and _copy_id(record) not in own:
            yield Version(part, record.id, own[record.id], record, tuple(Take), first)


def _part(name: str, mine: Any, theirs: Any, first: Take, joining: Joining) -> Iterable[Version]:
    options = (Take.THEIRS, Take.MINE)
    if name in ("name", "notes") and not mine:
        return [Version(name, "", mine, theirs, options, Take.THEIRS)]
    if name == "notes" and len(joined := joining(mine, theirs)) <= NOTES.limit:
        return [Version(name, "", mine, theirs, tuple(Take), Take.BOTH, joined)] * (joined != mine)
    stays = name in ("name", "notes") or (name == "secret" and mine)
    return [Version(name, "", mine, theirs, options, Take.MINE if stays else first)]


def _copy_id(record: Named) -> str:
    """Keeping both always gives the same sheet the same id, so it is never added twice."""
    return record.id[:30] + fingerprint(record)


def _copy(record: Named, others: Sequence[Named]) -> Named:
    taken = {other.name for other in others}
    numbered = (f"{record.name[: NAME.limit - 6]} ({number})" for number in count(2))
    name = next(n for n in numbered if n not in taken) if record.name in taken else record.name
    return replace(record, id=_copy_id(record), name=name)


def commands(
    here: State[Table], found: Iterable[Version]
) -> Iterator[PutPart | PutRecord | WriteCampaignNotes]:
    """Records come first, since a fight or an encounter names them."""
    for part, record, mine, theirs, _, take, both in sorted(
        found, key=lambda each: not each.record
    ):
        if take is Take.MINE:
            continue
        if record:
            taken = theirs if take is Take.THEIRS else _copy(theirs, here.parts[part])
            yield PutRecord(part, plain(taken))
        elif part == "notes":
            text = theirs if take is Take.THEIRS else both
            yield WriteCampaignNotes(prose.Edit.between(mine, text))
        else:
            yield PutPart(part, plain(theirs))
