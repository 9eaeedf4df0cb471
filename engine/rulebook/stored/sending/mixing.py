"""One record made from two versions of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.stored.sending.compare import Difference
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
    record: Any, taken: Sequence[Difference], is_newer: Callable[[str, str], bool]
) -> Any:
    """What they moved to another list, as gear becomes an attack, keeps what was written here.

    `is_newer` compares the stamp of one of my keys with that of one of theirs.
    """
    items = [each for each in taken if len(each.trail) == 2 and not isinstance(each.trail[1], str)]
    left = {each.trail[1].id: each for each in items if each.theirs is None}
    for came in (each for each in items if each.mine is None and each.trail[1].id in left):
        field, item = came.trail
        old = left[item.id]
        words = {
            name: text
            for name, text in vars(old.mine).items()
            if type(text) is type(getattr(item, name, None)) is str
            and (
                text.startswith(getattr(item, name))
                or is_newer(f"{old.key}/{name}", f"{came.key}/{name}")
            )
        }
        record = replace(
            record, **{field: roster.put(getattr(record, field), replace(item, **words))}
        )
    return record
