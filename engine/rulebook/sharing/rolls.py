"""The rolls in a file that a log here does not have yet."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.stored import log
from rulebook.stored.documents import Documents


class NewRolls(NamedTuple):
    fitting: list[log.Entry]
    left_out: int = 0  # older than all that a full log has
    pushed_out: int = 0  # the oldest, which go once the page trims the log


def new_rolls(documents: Documents, key: str, rolls: Sequence[log.Entry]) -> NewRolls:
    """A full log takes only those later than its oldest."""
    if rolls:
        documents.expect(log.LAST_NUMBER)
    names = documents.folder(log.folder(key)) if key and rolls else {}
    taps = {name.split("/")[-2] for name in names}
    unknown = sorted((e for e in rolls if e.tap not in taps), key=lambda e: (e.time, e.number))
    excess = len(names) + len(unknown) - log.LOG_LENGTH
    if excess <= 0 or not unknown:
        return NewRolls(unknown)
    oldest = log.earliest(names.values())
    older = sum(oldest is not None and entry.time <= oldest for entry in unknown)
    left_out = min(excess, max(older, len(unknown) - log.LOG_LENGTH))
    return NewRolls(unknown[left_out:], left_out, excess - left_out)
