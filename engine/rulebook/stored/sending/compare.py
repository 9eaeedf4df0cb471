"""What an incoming campaign would change in one that is here, and which side to suggest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple
from zlib import crc32

from rulebook import bounds
from rulebook.stored.campaign import NOTES, Campaign, Table
from rulebook.stored.reading import write_json
from rulebook.stored.sending import prose
from rulebook.stored.sending.envelope import Parcel
from rulebook.stored.stamps import (
    LONG_AGO,
    Change,
    Trail,
    changes,
    discounting,
    is_prose,
    moves,
    time_of,
    within,
)
from rulebook.systems.roster import Named


class Take(StrEnum):
    THEIRS = "theirs"
    NEWER = "newer"  # of each field; notes that both sides wrote are joined
    MINE = "mine"
    BOTH = "both"


class Difference(NamedTuple):
    key: str  # of its stamp
    trail: Trail  # the way to it from its record
    mine: object
    theirs: object
    my_time: int
    their_time: int
    joined: str = ""  # the lines of both, where that is a choice

    @property
    def theirs_is_newer(self) -> bool:
        """Equal times with unequal values mean that the file was edited by hand."""
        return self.their_time >= self.my_time


class Item(NamedTuple):
    """A record, or a whole part such as the fight, that is new or differs."""

    part: str
    record: Named | None
    differences: tuple[Difference, ...]  # none for a record that is not here
    options: tuple[Take, ...]
    suggested: Take
    removed_here: int = 0  # when
    removed_there: int = 0  # when; `record` is then the one here

    @property
    def key(self) -> str:
        return f"{self.part}/{self.record.id}" if self.record else self.part


def copy_id(record: Named) -> str:
    """Keeping both always gives the same sheet the same id, so it is never added twice."""
    return f"{record.id[:30]}{crc32(write_json(record).encode(errors='replace')):08x}"


def are_related(here: Campaign[Table], incoming: Campaign[Table]) -> bool:
    """Whether they are one campaign on two devices. Those with no name have only their records."""
    if (here.id and incoming.id) or here.is_copy or incoming.is_copy:
        return here.id == incoming.id
    return any("/" in key and key in here.stamps for key in incoming.stamps)


def compare(here: Campaign[Table], parcel: Parcel, *, related: bool) -> Iterator[Item]:
    blank, undone = here.blank_parts, (*here.taken_back, *parcel.campaign.taken_back)
    here, incoming = (
        replace(side, stamps=discounting(side.stamps, undone)) for side in (here, parcel.campaign)
    )
    parcel = parcel._replace(campaign=incoming)
    for name, theirs in parcel.campaign.parts.items():
        if isinstance(theirs, tuple):
            yield from _records(name, here, incoming)
            yield from _removed_there(name, here, incoming)
        elif theirs != here.parts[name] and (
            theirs != blank[name] or name in parcel.campaign.stamps
        ):
            yield _part(name, here, parcel, blank[name], related=related)


def _records(part: str, here: Campaign[Table], incoming: Campaign[Table]) -> Iterator[Item]:
    mine: dict[str, Named] = {record.id: record for record in here.parts[part]}
    for record in incoming.parts[part]:
        key = f"{part}/{record.id}"
        if record.id not in mine:
            removed = here.stamps.get(key, 0)
            changed = max(within(incoming.stamps, key).values())
            # With nobody left here, the file is surely a backup that is being restored.
            is_stale = removed > max(changed, 0) and bool(mine)
            suggested = Take.MINE if is_stale else Take.THEIRS
            yield Item(part, record, (), (Take.THEIRS, Take.MINE), suggested, max(removed, 0))
        elif record != mine[record.id] and copy_id(record) not in mine:
            found = [c for c in changes(mine[record.id], record) if not _is_gap(key, c, incoming)]
            moved = {change.path for pair in moves(found) for change in pair}
            differences = tuple(
                _timed(key, each, here, incoming, has_moved=each.path in moved) for each in found
            )
            if differences:
                suggested = _suggested(differences)
                options = tuple(t for t in Take if t is suggested or t is not Take.NEWER)
                yield Item(part, record, differences, options, suggested)


def _suggested(differences: Sequence[Difference]) -> Take:
    if longest := max(len(each.joined) for each in differences):
        return Take.NEWER if longest <= bounds.NOTES.limit else Take.MINE
    newer = {Take.THEIRS if each.theirs_is_newer else Take.MINE for each in differences}
    return newer.pop() if len(newer) == 1 else Take.NEWER


def _removed_there(part: str, here: Campaign[Table], incoming: Campaign[Table]) -> Iterator[Item]:
    """Only the reader may remove a whole sheet, so keeping it is what is suggested."""
    theirs = {record.id for record in incoming.parts[part]}
    for record in here.parts[part]:
        key = f"{part}/{record.id}"
        removed = 0 if record.id in theirs else incoming.stamps.get(key, 0)
        if removed > max(here.stamps.get(key, 0), 0):
            yield Item(part, record, (), (Take.MINE, Take.THEIRS), Take.MINE, 0, removed)


def _is_gap(record_key: str, change: Change, incoming: Campaign[Table]) -> bool:
    """Whether their side lacks it only because it was damaged: see `salvage`."""
    key = f"{record_key}/{change.path}"
    stamp = incoming.stamps.get(key) or incoming.stamps.get(key.rpartition("/")[0])
    return change.second is None and not isinstance(change.trail[-1], str) and stamp == LONG_AGO


def _timed(
    record_key: str,
    change: Change,
    here: Campaign[Table],
    incoming: Campaign[Table],
    *,
    has_moved: bool,
) -> Difference:
    """A removal loses to a later edit, unless the thing only moved, as gear does to the attacks."""
    key = f"{record_key}/{change.path}"
    my_time, their_time = (
        time_of(side.stamps, key) if has_moved else max(within(side.stamps, key).values())
        for side in (here, incoming)
    )
    is_apart = is_prose(key) and prose.were_written_apart(key, here, incoming)
    joined = prose.joined(str(change.first), str(change.second)) if is_apart else ""
    return Difference(key, change.trail, change.first, change.second, my_time, their_time, joined)


def _part(
    name: str, here: Campaign[Table], parcel: Parcel, blank: object, *, related: bool
) -> Item:
    mine, incoming = here.parts[name], parcel.campaign
    my_time, their_time = here.stamps.get(name, 0), incoming.stamps.get(name, 0)
    is_newer = their_time > my_time
    if mine == blank:
        wanted = is_newer or not my_time  # an older file doesn't revive what was ended here
    elif name == "secret" and here.secret:
        wanted = is_newer and any(entry.tap == here.secret.tap for entry in parcel.rolls)
    else:
        wanted = is_newer and related
    joined = prose.joined(here.notes, incoming.notes) if name == "notes" else ""
    difference = Difference(name, (), mine, incoming.parts[name], my_time, their_time, joined)
    options, suggested = [Take.THEIRS, Take.MINE], Take.THEIRS if wanted else Take.MINE
    if joined not in ("", here.notes, incoming.notes) and len(joined) <= NOTES.limit:
        options.append(Take.BOTH)
    if joined and related and prose.were_written_apart(name, here, incoming):
        losing_nothing = Take.THEIRS if joined == incoming.notes else Take.MINE
        suggested = Take.BOTH if Take.BOTH in options else losing_nothing
    return Item(name, None, (difference,), tuple(options), suggested)
