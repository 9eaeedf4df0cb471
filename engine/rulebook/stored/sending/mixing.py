"""One record made from two versions of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.stored.stamps import Change, moves
from rulebook.systems import roster

Trail = tuple[Any, ...]


def mixed(mine: Any, theirs: Any, trails: Sequence[Trail]) -> Any:
    """Mine, but for what lies at the end of each trail."""
    if () in trails:
        return theirs
    branches: dict[str, list[Trail]] = {}
    for step, *rest in trails:
        branches.setdefault(step if isinstance(step, str) else step.id, []).append(tuple(rest))
    is_list = isinstance(mine, tuple)
    own, other = ({r.id: r for r in side} if is_list else vars(side) for side in (mine, theirs))
    new = {name: mixed(own.get(name), other.get(name), rest) for name, rest in branches.items()}
    if is_list:
        return tuple(record for record in (own | new).values() if record is not None)
    try:
        return replace(mine, **new)
    except RulesError:  # such as one side's kind of attack with the other's dice
        return theirs


def with_words_carried(
    record: Any, taken: Iterable[Change], is_newer: Callable[[str, str], bool]
) -> Any:
    """What they moved to another list keeps what was written about it here since.

    `is_newer` compares the stamp of one of my paths into the record with one of theirs.
    """
    for old, came in moves(taken):
        field, item = came.trail
        words = {
            name: text
            for name, text in vars(old.first).items()
            if type(text) is type(getattr(item, name, None)) is str
            and is_newer(f"{old.path}/{name}", f"{came.path}/{name}")
        }
        items = roster.put(getattr(record, field), replace(item, **words))
        record = replace(record, **{field: items})
    return record
