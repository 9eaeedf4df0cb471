"""When each piece of a campaign last changed, so that a merge can tell which side is newer.

A stamp's key is a part (`fight`), a record that came or went (`characters/ID`), or a record's
field (`characters/ID/hp`).
"""

from collections.abc import Iterator, Mapping
from typing import Any

Stamps = Mapping[str, int]
Parts = Mapping[str, Any]


def time_of(stamps: Stamps, key: str) -> int:
    """A field that never changed is as old as its record."""
    return stamps.get(key) or stamps.get(key.rpartition("/")[0], 0)


def renewed(stamps: Stamps, before: Parts, after: Parts, now: int) -> Stamps:
    # Later than the stamp that it replaces, even if that came from a clock that runs fast.
    fresh = {key: max(now, time_of(stamps, key) + 1) for key in _changes(before, after)}
    kept = {key: time for key, time in stamps.items() if key.rpartition("/")[0] not in fresh}
    return kept | fresh


def differing_fields(first: object, second: object) -> list[str]:
    other = vars(second)
    return [name for name, v in vars(first).items() if v is not other[name] and v != other[name]]


def _changes(before: Parts, after: Parts) -> Iterator[str]:
    for name, part in after.items():
        if part is before[name]:
            continue
        if isinstance(part, tuple):
            old, new = ({record.id: record for record in side} for side in (before[name], part))
            yield from (f"{name}/{record_id}" for record_id in sorted(old.keys() ^ new.keys()))
            for record_id, record in new.items():
                if old.get(record_id, record) is not record:
                    changed = differing_fields(record, old[record_id])
                    yield from (f"{name}/{record_id}/{field}" for field in changed)
        elif part != before[name]:
            yield name
