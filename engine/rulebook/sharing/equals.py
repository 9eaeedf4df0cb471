"""Two GMs who loaded one sample, or pasted one text, have equal records under other ids."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rulebook.sharing.envelope import Parcel
from rulebook.stored.campaign import State, Table
from rulebook.stored.codec import load_field, plain
from rulebook.stored.journal.replay import Replay
from rulebook.stored.reading import write_json


def _with_ids(data: Any, new: Callable[[str], str | None]) -> Any:
    if isinstance(data, dict):
        return {n: new(item) if n == "id" else _with_ids(item, new) for n, item in data.items()}
    return [_with_ids(item, new) for item in data] if isinstance(data, list) else data


def _content(record: object, ids: Mapping[str, str]) -> str:
    """Of the ids in it, only those that name another record count."""
    return write_json(_with_ids(plain(record) | {"id": ""}, ids.get))


def recognised(here: State[Table], parcel: Parcel) -> Parcel:
    """A record that is here already takes the id that it has here, so it isn't added again.

    A table lists what is named, such as enemies, before what names it, such as encounters.
    """
    there = parcel.journal.state
    lists = {name: part for name, part in there.parts.items() if isinstance(part, tuple)}
    own = {record.id: record.id for name in lists for record in here.parts[name]}
    ids = {record.id: record.id for part in lists.values() for record in part}
    for name, theirs in lists.items():
        unsent = {_content(r, own): r.id for r in here.parts[name] if r.id not in ids}
        for record in (each for each in theirs if each.id not in own):
            ids[record.id] = unsent.pop(_content(record, ids), record.id)
    renamed = {
        name: load_field(type(there.table), name, _with_ids(plain(part), lambda i: ids.get(i, i)))
        for name, part in lists.items()
    }
    return replace(parcel, journal=replace(parcel.journal, replay=Replay(there.having(renamed))))
