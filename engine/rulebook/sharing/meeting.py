"""What comes of two copies meeting, whether they are whole campaigns or one sheet."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rulebook.sharing import lines, twins
from rulebook.sharing.lines import Line
from rulebook.sharing.versions import Joining, Take, Version, both_texts
from rulebook.stored.campaign import State, Table
from rulebook.stored.journal.change import Change
from rulebook.stored.journal.commands import LeaveOut
from rulebook.stored.journal.journal import Journal


@dataclass(frozen=True)
class Choices:
    flipped: Collection[str] = ()  # the names of lines to leave out, or to count both sides of
    takes: Mapping[str, Take] = field(default_factory=dict)  # by the name of a version
    joining: Joining = both_texts


@dataclass(frozen=True)
class Meeting:
    after: Journal
    lines: Sequence[Line] = ()
    versions: Sequence[Version] = ()  # where nothing can be added up, and the reader picks
    staying: int = 0  # the reader's own changes that the other side had not seen
    settled: int = 0  # of this device's changes, those up to this number outlast an Undo
    suggested: State[Table] | None = None  # what the lines tell of, before any is left out


def concluded(
    here: Journal,
    met: Journal,
    mine: Sequence[Change],
    news: Sequence[Change],
    choices: Choices,
    *,
    refused: Sequence[Line] = (),
    finish: Callable[[Journal], Journal] = lambda journal: journal,
) -> Meeting:
    """`met` has both sides' changes. This pairs them, and does as the reader has chosen."""
    paired = met.with_own((mark, [mark.character]) for mark in twins.found(met, mine, news))
    undue = twins.both_left_out(met, mine, news)
    paired = paired.with_own(
        (LeaveOut(mark.author, mark.number, mark.number, moved.character), [moved.character])
        for mark, moved in undue
    )
    suggested = finish(paired)
    restored = [moved.change for mark, moved in undue if mark in mine]
    told = [*lines.of(here, suggested, mine, [*restored, *news]), *refused]
    marks = [mark for line in told if line.name in choices.flipped for mark in line.marks]
    after = finish(paired.with_own(marks)) if marks else suggested
    spared = {
        entry.change.key for entry in suggested.replay.entries if entry.spared or entry.refused
    }
    staying = sum(change.key not in spared and not lines.is_mark(change) for change in mine)
    return Meeting(after, told, (), staying if told else 0, paired.campaign.number, suggested.state)
