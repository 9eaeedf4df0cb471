"""What an incoming campaign would change in one that is here, and which side to suggest."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple
from zlib import crc32

from rulebook.stored.campaign import NOTES, Campaign, Named, Table
from rulebook.stored.reading import write_json
from rulebook.stored.sending.envelope import Parcel
from rulebook.stored.stamps import LONG_AGO, Change, changes, discounting, moves, time_of, within


class Take(StrEnum):
    THEIRS = "theirs"
    NEWER = "newer"  # of each field
    MINE = "mine"
    BOTH = "both"


class Difference(NamedTuple):
    key: str  # of its stamp
    trail: tuple[Any, ...]  # the way to it from its record, as in a `Change`
    mine: object
    theirs: object
    my_time: int
    their_time: int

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
            if not differences:
                continue
            newer = {Take.THEIRS if each.theirs_is_newer else Take.MINE for each in differences}
            suggested = newer.pop() if len(newer) == 1 else Take.NEWER
            options = tuple(take for take in Take if take is suggested or take is not Take.NEWER)
            yield Item(part, record, differences, options, suggested)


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
    return Difference(key, change.trail, change.first, change.second, my_time, their_time)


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
    difference = Difference(name, (), mine, incoming.parts[name], my_time, their_time)
    options, suggested = [Take.THEIRS, Take.MINE], Take.THEIRS if wanted else Take.MINE
    if name == "notes" and (both := joined(here.notes, incoming.notes)):
        fits = len(both) <= NOTES.limit
        options += [Take.BOTH] * fits
        one_grew_from_the_other = my_time in incoming.notes_were or their_time in here.notes_were
        if related and min(my_time, their_time) > 0 and not one_grew_from_the_other:
            suggested = Take.BOTH if fits else Take.MINE
    return Item(name, None, (difference,), tuple(options), suggested)


def joined(mine: str, theirs: str) -> str:
    """My text, and then their other lines. Empty if one of the two has all the lines already."""
    own, other = mine.splitlines(), theirs.splitlines()
    known = set(own)
    news = [line for line in other if line not in known]
    return "\n".join([*own, *news]) if news and known - set(other) else ""
