"""Users' names in one line of plain text, which may be stored or go inside another string."""

from collections.abc import Iterable

from rulebook.bounds import NAME
from rulebook.strings import isolated

_MARK = "\N{LEFT-TO-RIGHT MARK}"


def in_line(name: str) -> str:
    """Keeps a right-to-left name in its place. Unlike an isolate, a mark survives `isolated`."""
    return name if isolated(name) == name else f"{_MARK}{name}{_MARK}"


def aimed(actor: str, target: str) -> str:
    return f"{in_line(actor)} → {in_line(target)}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(in_line, names))


def in_brief(names: Iterable[str]) -> str:
    """Listed, and cut off where they would no longer fit a step's title."""
    line = listed(names)
    return line if len(line) <= 2 * NAME.limit else f"{line[: 2 * NAME.limit]}…"
