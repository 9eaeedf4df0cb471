"""Which rolls make one line of the log.

A roll is drawn alone, often before it is made, so it can't see its neighbours. It names the keys
that it leaves for a later roll, and those that it answers to. Two rolls in a row that meet on a
key are one event. All of it follows from the records, so old rolls are grouped like new ones.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulebook.stored.record import Record

NOT_COUNTED = "live.not_counted"  # the verdict of a roll that came too late, or was refused


class Links(NamedTuple):
    leaves: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()


def last_word(records: Sequence[Record]) -> Record:
    """What a line says of an event's rolls, oldest first, unless their game knows better."""
    last = records[-1]
    return replace(last, figures=()) if last.throws else last
