"""A change to a text of many lines, in a form that also fits a text rewritten since."""

from collections import Counter
from dataclasses import dataclass
from zlib import crc32

from rulebook.bounds import AtMost
from rulebook.sequences import shared_length


def _mark(line: str) -> int:
    return crc32(f"{line}\n".encode(errors="replace"))  # so that an empty line is not 0


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


@dataclass(frozen=True)
class Edit:
    """Lines are known by their checksums, so an edit is short and holds nothing deleted."""

    after: int  # the checksum of the line before it, or 0 at the top
    at: int
    removed: tuple[int, ...]
    added: tuple[str, ...]

    @classmethod
    def between(cls, old: str, new: str) -> "Edit":
        was, now = _lines(old), _lines(new)
        start = shared_length(was, now)
        tail = shared_length(was[start:][::-1], now[start:][::-1])
        removed = tuple(map(_mark, was[start : len(was) - tail]))
        after = _mark(was[start - 1]) if start else 0
        return cls(after, start, removed, tuple(now[start : len(now) - tail]))

    def made_to(self, text: str, limit: AtMost) -> str:
        """Whatever another device has written stays."""
        lines = _lines(text)
        marks, size = list(map(_mark, lines)), len(self.removed)
        follows = (index + 1 for index, mark in enumerate(marks) if mark == self.after)
        at = min(follows, key=lambda index: abs(index - self.at), default=min(self.at, len(lines)))
        fits = tuple(marks[at : at + size]) == self.removed
        after = (
            [*lines[:at], *self.added, *lines[at + size :]]
            if fits
            else self._line_by_line(lines, at)
        )
        limit.check(written := "\n".join(after))
        return written

    def _line_by_line(self, lines: list[str], at: int) -> list[str]:
        """An edit spans the lines between its first and last changes: those are no change."""
        unwanted, new = Counter(self.removed), []
        for line in self.added:
            if unwanted[_mark(line)]:
                unwanted[_mark(line)] -= 1
            else:
                new.append(line)
        before, after = lines[:at], lines[at:]
        for side in (after, before):
            for line in side[:]:
                if unwanted[_mark(line)]:
                    unwanted[_mark(line)] -= 1
                    side.remove(line)
        return [*before, *new, *after]


def joined(mine: str, theirs: str) -> str:
    """For two texts with no shared past: mine, and then the lines that only theirs has."""
    own = _lines(mine)
    known = set(own)
    if theirs.startswith("#") and _lines(theirs)[0] not in known:  # another adventure stays whole
        return f"{mine}\n\n{theirs}"
    return "\n".join([*own, *(line for line in _lines(theirs) if line not in known)])
