"""When each piece of a campaign last changed, so that a merge can tell which side is newer.

A stamp's key is a part (`fight`), a record that came or went (`characters/ID`), or a path into a
record: `characters/ID/hp`, `characters/ID/gear/ID`, `characters/ID/gear/ID/name`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from itertools import count
from typing import Any, NamedTuple, TypeGuard

from rulebook.systems.roster import Named

Trail = tuple[str | Named, ...]  # fields' names, and the records that lie between them
Stamps = Mapping[str, int]
Parts = Mapping[str, Any]

LONG_AGO = 1
TIMES_KEPT = 200
_PROSE = ("notes", "story")  # fields that grow line by line


class Change(NamedTuple):
    """One value that two sides don't share. A record that a side lacks is None there."""

    trail: Trail
    first: object
    second: object

    @property
    def path(self) -> str:
        return "/".join(map(name_of, self.trail))


def name_of(step: str | Named) -> str:
    return step if isinstance(step, str) else step.id


def is_prose(key: str) -> bool:
    return key.rpartition("/")[2] in _PROSE and key.count("/") in (0, 2)


def rewritten_prose(before: Stamps, after: Stamps) -> list[str]:
    return [key for key, time in after.items() if time != before.get(key) and is_prose(key)]


def time_of(stamps: Stamps, key: str) -> int:
    """What never changed is as old as what holds it."""
    while key and not stamps.get(key):
        key = key.rpartition("/")[0]
    return stamps.get(key, 0)


def within(stamps: Stamps, key: str) -> dict[str, int]:
    """The stamps of this key and of all that it holds."""
    folder = f"{key}/"
    return {key: time_of(stamps, key)} | {k: t for k, t in stamps.items() if k.startswith(folder)}


def overwritten(stamps: Stamps, fresh: Stamps) -> dict[str, int]:
    folders = tuple(f"{key}/" for key in fresh)
    return {key: time for key, time in stamps.items() if not key.startswith(folders)} | dict(fresh)


def renewed(
    stamps: Stamps, before: Parts, after: Parts, now: int, undone: Iterable[int] = ()
) -> Stamps:
    """Each is later than the one it replaces, even if that came from a clock that runs fast."""
    used = {*stamps.values(), *undone}  # a time names its change, so no two share one

    @cache
    def following(time: int) -> int:
        return next(later for later in count(max(now, time + 1)) if later not in used)

    found = list(stamped_changes(before, after))
    fresh = {change.path: following(time_of(stamps, change.path)) for change in found}
    return overwritten(stamps, fresh) | _carried(stamps, found)


def moves(found: Iterable[Change]) -> Iterator[tuple[Change, Change]]:
    """Where an item left one of its owner's lists and came to another, as gear does to attacks."""
    items = [change for change in found if not isinstance(change.trail[-1], str)]

    def identity(change: Change) -> tuple[str, ...]:
        return tuple(step.id for step in change.trail if not isinstance(step, str))

    left = {identity(change): change for change in items if change.second is None}
    for came in items:
        if came.first is None and identity(came) in left:
            yield left[identity(came)], came


def _carried(stamps: Stamps, found: Iterable[Change]) -> dict[str, int]:
    """A move does not make an item's texts any newer."""
    return {
        f"{came.path}/{name}": time_of(stamps, f"{old.path}/{name}") or LONG_AGO
        for old, came in moves(found)
        for name, text in vars(came.second).items()
        if name != "id" and type(text) is str and text == getattr(old.first, name, None)
    }


def replaced(before: Stamps, after: Stamps) -> dict[str, int]:
    """The stamps that have changed, as they were before: 0 where there was none.

    An award to a party changes many alike, so `@TIME` stands for all others that are now TIME.
    """
    changed = {key: before.get(key, 0) for key, _ in before.items() ^ after.items()}
    newest = max((after.get(key, 0) for key in changed), default=0)
    alike = Counter(time for key, time in changed.items() if after.get(key) == newest)
    if not alike or newest in before.values():
        return dict(sorted(changed.items()))
    usual = max(alike, key=lambda time: (alike[time], time))
    others = [(k, time) for k, time in changed.items() if (time, after.get(k)) != (usual, newest)]
    return {f"@{newest}": usual, **dict(sorted(others))}


def restored(stamps: Stamps, earlier: Stamps, now: int) -> dict[str, int]:
    """After an undo things are as old as they were, but what it took away must not come back."""
    usual = {key: earlier[f"@{time}"] for key, time in stamps.items() if f"@{time}" in earlier}
    earlier = usual | {key: time for key, time in earlier.items() if not key.startswith("@")}
    instead_of_none = {0: LONG_AGO, 1: now}  # for a part; for a record
    known = {key: time or instead_of_none.get(key.count("/"), 0) for key, time in earlier.items()}
    return {key: time for key, time in {**stamps, **known}.items() if time}


def discounting(stamps: Stamps, undone: Iterable[int]) -> Stamps:
    """A change that was undone, on whichever device, is older than anything else."""
    times = set(undone)
    return {key: -1 if time in times else time for key, time in stamps.items()}


def latest(*times: int) -> tuple[int, ...]:
    return tuple(sorted(set(times) - {0})[-TIMES_KEPT:])


def differing_fields(first: object, second: object) -> list[str]:
    other = vars(second)
    return [name for name, v in vars(first).items() if v is not other[name] and v != other[name]]


def are_records(value: object) -> TypeGuard[tuple[Named, ...]]:
    return isinstance(value, tuple) and all(hasattr(item, "id") for item in value)


def changes(first: object, second: object, trail: Trail = ()) -> Iterator[Change]:
    """Between two values that differ. The order of records is no change."""
    if is_dataclass(first) and type(first) is type(second):
        for name in differing_fields(first, second):
            yield from changes(getattr(first, name), getattr(second, name), (*trail, name))
    elif are_records(first) and are_records(second):
        ones, others = ({record.id: record for record in side} for side in (first, second))
        for key, record in (ones | others).items():
            if ones.get(key) is not others.get(key):
                yield from changes(ones.get(key), others.get(key), (*trail, record))
    else:
        yield Change(trail, first, second)


def stamped_changes(before: Parts, after: Parts) -> Iterator[Change]:
    """A list of records is stamped piece by piece, and any other part as a whole."""
    for name, part in after.items():
        if part is before[name]:
            continue
        if isinstance(part, tuple):
            yield from changes(before[name], part, (name,))
        elif part != before[name]:
            yield Change((name,), before[name], part)
