"""The difference between two states, so that undo stores only what changed."""

from dataclasses import is_dataclass
from typing import Any

from rulebook.errors import RulesError

Path = list[str | int]


def difference(source: Any, goal: Any, path: Path | None = None) -> list[list[Any]]:
    """Edits that turn `source` into `goal`: [path, value] or [path, start, end, items]."""
    path = path or []
    if source is goal:
        return []
    if is_dataclass(source) and is_dataclass(goal):
        fields = vars(source).items()
        return [e for k, v in fields for e in difference(v, getattr(goal, k), [*path, k])]
    if not (isinstance(source, tuple) and isinstance(goal, tuple)):
        return [] if source == goal else [[path, goal]]
    if len(source) == len(goal):
        pairs = enumerate(zip(source, goal, strict=True))
        return [edit for i, (a, b) in pairs for edit in difference(a, b, [*path, i])]
    start = _shared_length(source, goal)
    tail = _shared_length(source[start:][::-1], goal[start:][::-1])
    return [[path, start, len(source) - tail, goal[start : len(goal) - tail]]]


def _shared_length(first: tuple[Any, ...], second: tuple[Any, ...]) -> int:
    unequal = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unequal, min(len(first), len(second)))


def patched(data: Any, edits: Any) -> Any:
    """Apply the edits to a state's JSON data, in place."""
    try:
        for path, *edit in edits:
            holder = data
            for step in path[:-1]:
                holder = holder[step]
            if len(edit) == 1:
                holder[path[-1]] = edit[0]
            else:
                start, end, items = edit
                holder[path[-1]][start:end] = items
    except (LookupError, TypeError, ValueError):
        raise RulesError("undo_damaged") from None
    return data
