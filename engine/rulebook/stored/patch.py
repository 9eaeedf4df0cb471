"""The difference between two pieces of JSON data, so that undo stores only what changed."""

from typing import Any

from rulebook.errors import RulesError

Path = list[str | int]


def difference(source: Any, goal: Any, path: Path | None = None) -> list[list[Any]]:
    """Edits that turn `source` into `goal`: [path, value] or [path, start, end, items]."""
    path = path or []
    if source == goal:
        return []
    if isinstance(source, dict) and isinstance(goal, dict):
        return [edit for key in goal for edit in difference(source[key], goal[key], [*path, key])]
    if not (isinstance(source, list) and isinstance(goal, list)):
        return [[path, goal]]
    if len(source) == len(goal):
        pairs = enumerate(zip(source, goal, strict=True))
        return [edit for i, (a, b) in pairs for edit in difference(a, b, [*path, i])]
    start = _shared_length(source, goal)
    tail = _shared_length(source[start:][::-1], goal[start:][::-1])
    return [[path, start, len(source) - tail, goal[start : len(goal) - tail]]]


def _shared_length(first: list[Any], second: list[Any]) -> int:
    unequal = (i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unequal, min(len(first), len(second)))


def patched(data: Any, edits: Any) -> Any:
    """Apply the edits to `data`, in place."""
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
