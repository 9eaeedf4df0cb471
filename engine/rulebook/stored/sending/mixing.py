"""One record made from two versions of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass, replace
from typing import TypeVar, cast

from rulebook.errors import RulesError
from rulebook.stored.stamps import Change, Trail, moves, name_of
from rulebook.systems import roster
from rulebook.systems.roster import Named

V = TypeVar("V")


def mixed(mine: V, theirs: V, trails: Sequence[Trail]) -> V:
    """Mine, but for what lies at the end of each trail."""
    if () in trails:
        return theirs
    branches: dict[str, list[Trail]] = {}
    for step, *rest in trails:
        branches.setdefault(name_of(step), []).append(tuple(rest))
    own, other = _contents(mine), _contents(theirs)
    new = {name: mixed(own.get(name), other.get(name), rest) for name, rest in branches.items()}
    if not is_dataclass(mine) or isinstance(mine, type):
        return cast("V", tuple(record for record in (own | new).values() if record is not None))
    try:
        return replace(mine, **new)
    except RulesError:  # such as one side's kind of attack with the other's dice
        return theirs


def _contents(holder: object) -> dict[str, object]:
    """A list's records by id, or a record's fields by name."""
    return {record.id: record for record in holder} if isinstance(holder, tuple) else vars(holder)


def with_words_carried(
    record: Named, taken: Iterable[Change], is_newer: Callable[[str, str], bool]
) -> Named:
    """What they moved to another list keeps what was written about it here since.

    `is_newer` compares the stamp of one of my paths into the record with one of theirs.
    """
    for old, came in moves(taken):
        field, item = cast("tuple[str, Named]", came.trail)
        words = {
            name: text
            for name, text in vars(old.first).items()
            if type(text) is type(getattr(item, name, None)) is str
            and is_newer(f"{old.path}/{name}", f"{came.path}/{name}")
        }
        items = roster.put(getattr(record, field), replace(item, **words))
        record = replace(record, **{field: items})
    return record
