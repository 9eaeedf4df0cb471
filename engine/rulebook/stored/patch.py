"""The difference between two states, so that undo stores only what changed."""

import zlib
from base64 import b64decode, b64encode
from bisect import bisect_left
from dataclasses import is_dataclass
from typing import Any

from rulebook.errors import DataError
from rulebook.sequences import shared_length
from rulebook.stored.reading import read_json, write_json

Path = list[str | int]

_LONGEST_PLAIN = 200  # packing shorter edits saves nothing
_LONGEST_WHOLE = 5_000  # of a longer text, an edit holds only the stretch that differs


def difference(source: Any, goal: Any, path: Path | None = None) -> list[list[Any]]:
    """Edits that turn `source` into `goal`: [path, value] or [path, start, end, items].

    Both are records, or both plain data.
    """
    path = path or []
    if source is goal:
        return []
    if is_dataclass(source) and is_dataclass(goal):
        source, goal = vars(source), vars(goal)
    if isinstance(source, dict) and isinstance(goal, dict) and source.keys() == goal.keys():
        changed = (key for key, value in source.items() if value is not goal[key])
        return [e for key in changed for e in difference(source[key], goal[key], [*path, key])]
    if isinstance(source, str) and isinstance(goal, str) and len(goal) > _LONGEST_WHOLE:
        start = _shared_text(source, goal)
        tail = _shared_text(source[start:][::-1], goal[start:][::-1])
        edit = [path, start, len(source) - tail, goal[start : len(goal) - tail]]
        return [] if source == goal else [edit]
    if not (isinstance(source, tuple | list) and isinstance(goal, tuple | list)):
        return [] if source == goal else [[path, goal]]
    if len(source) == len(goal):
        pairs = enumerate(zip(source, goal, strict=True))
        return [e for i, (a, b) in pairs if a is not b for e in difference(a, b, [*path, i])]
    start = shared_length(source, goal)
    tail = shared_length(source[start:][::-1], goal[start:][::-1])
    return [[path, start, len(source) - tail, goal[start : len(goal) - tail]]]


def _shared_text(first: str, second: str) -> int:
    lengths = range(1, min(len(first), len(second)) + 1)
    return bisect_left(lengths, True, key=lambda length: first[:length] != second[:length])


def packed(edits: list[list[Any]]) -> object:
    """As they are stored: long edits are compressed."""
    text = write_json(edits)
    if len(text) <= _LONGEST_PLAIN:
        return read_json(text)
    return b64encode(zlib.compress(text.encode(errors="surrogatepass"))).decode()


def unpacked(edits: Any) -> Any:
    if not isinstance(edits, str):
        return edits
    try:
        return read_json(zlib.decompress(b64decode(edits)).decode(errors="surrogatepass"))
    except zlib.error:
        raise DataError("undo_damaged") from None


def patched(state: object, edits: Any) -> Any:
    """The edited state as data. It shares with `state` whatever no edit reaches."""
    root = _copy(state)
    try:
        for path, *edit in unpacked(edits):
            holder, is_text = root, isinstance(edit[-1], str)
            for step in path if len(edit) > 1 and not is_text else path[:-1]:
                holder[step] = _copy(holder[step])
                holder = holder[step]
            if len(edit) == 1:
                holder[path[-1]] = edit[0]
            elif is_text:
                start, end, stretch = edit
                holder[path[-1]] = holder[path[-1]][:start] + stretch + holder[path[-1]][end:]
            else:
                start, end, items = edit
                holder[start:end] = items
    except (LookupError, TypeError, ValueError):
        raise DataError("undo_damaged") from None
    return root


def _copy(holder: Any) -> Any:
    if isinstance(holder, tuple | list):
        return list(holder)
    return dict(vars(holder) if is_dataclass(holder) else holder)
