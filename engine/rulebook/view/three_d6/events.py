"""What a line of the log says of a 3d6 roll."""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.stored.record import Record
from rulebook.view.events import last_word


def gist(records: Sequence[Record]) -> Record:
    """Two named sides are plainly an opposed roll, so the title gives its room to their traits."""
    record = last_word(records)
    named = [throw for throw in record.throws if throw.who]
    return replace(record, title="") if len(named) > 1 else record
