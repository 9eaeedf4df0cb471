"""Two copies of a whole campaign meet: one is the base, and the other's changes go on top."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from rulebook.errors import RulesError
from rulebook.sharing import versions
from rulebook.sharing.envelope import Parcel
from rulebook.sharing.meeting import Choices, Meeting, concluded
from rulebook.stored.codec import fingerprint
from rulebook.stored.journal import marks
from rulebook.stored.journal.change import Change, Entry, covers, for_sheet, highest
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.replay import Replay


def met(here: Journal, parcel: Parcel, choices: Choices) -> Meeting:
    there, own, theirs = parcel.journal, here.seen, parcel.journal.seen
    news = [change for change in there.replay.changes if not change.is_in(own)]
    mine = [change for change in here.replay.changes if not change.is_in(theirs)]
    if not has_news(here, there) and has_news(there, here):
        return Meeting(here)

    def weight(side: Journal, unseen: Sequence[Change]) -> tuple[object, ...]:
        return len(unseen), [change.key for change in unseen], fingerprint(side.state)

    may_add, may_rebase = covers(own, there.known.dropped), covers(theirs, here.known.dropped)
    both = _knowing_both(here, there)
    ways: list[Callable[[], Journal]] = []
    if may_add:
        ways.append(lambda: both.following([*here.replay.changes, *news]))
    if may_rebase:
        ways.append(lambda: _rebased(both, there, mine, by_changes=may_add))
    # Both devices must come to the same base, whichever of them works it out.
    if parcel.is_damaged or weight(there, news) > weight(here, mine):
        ways.reverse()
    tried = []
    for way in ways:
        with suppress(RulesError):  # an entry here is damaged
            tried.append(way())
            if _is_exact(tried[-1]):
                return concluded(here, tried[-1], mine, news, choices)
    if tried:
        return concluded(here, tried[0], mine, news, choices)
    return compared(here, parcel, choices)


def _knowing_both(here: Journal, there: Journal) -> Journal:
    party = [*here.state.table.characters, *there.state.table.characters]
    campaign = here.campaign.with_players(there.campaign.players, party)
    return replace(here, campaign=campaign).knowing(
        seen=highest(here.known.seen, there.seen),
        revision=max(here.known.revision, there.known.revision),
    )


def _is_exact(journal: Journal) -> bool:
    """Not if a change was withdrawn that this device can no longer take back."""
    return journal.replay.can_follow(journal.replay.changes, journal.seen)


def _rebased(here: Journal, there: Journal, mine: Sequence[Change], *, by_changes: bool) -> Journal:
    """Their state is reached by their changes where it can be, so that those can be undone."""
    listed = [c for c in there.replay.changes if not c.is_in(here.known.dropped)]
    keys = {change.key for change in listed}
    older = [c for c in here.replay.changes if c.is_in(there.known.dropped) and c.key not in keys]
    base, replay = [*older, *listed], None
    if by_changes and here.replay.can_follow(base, there.seen):
        replay = here.replay.following(base, there.seen)
    if replay is None or replay.state != there.state:
        replay, theirs = _sealed(there), there.known
        here = here.knowing(dropped=theirs.dropped, dropped_for_sheets=theirs.dropped_for_sheets)
    return replace(here, replay=replay).following([*replay.changes, *mine])


def _sealed(there: Journal) -> Replay:
    changes = there.replay.changes
    spared = marks.verdicts(changes, there.seen).spared
    entries = tuple(
        Entry(change, spared=each) for change, each in zip(changes, spared, strict=True)
    )
    return Replay(there.state, entries, len(entries))


def adopted(here: Journal, there: Journal) -> Meeting:
    """A blank campaign becomes a copy of theirs."""
    known = replace(there.known, seen=there.seen)
    number = here.campaign.number
    return Meeting(replace(here, replay=_sealed(there), known=known), settled=number)


def has_news(here: Journal, there: Journal) -> bool:
    return not covers(here.seen, there.seen)


def compared(
    here: Journal, parcel: Parcel, choices: Choices, *, related: bool = True, wanted: bool = False
) -> Meeting:
    """With no journal in common nothing is mixed. Once the reader has picked, they have one."""
    there = parcel.journal
    is_newer = wanted or (related and there.campaign.changed >= here.campaign.changed)
    is_newer = is_newer and not parcel.is_damaged  # what it lacks must not be taken from here
    takes, joining = choices.takes, choices.joining
    found = list(
        versions.between(here.state, there.state, takes, theirs_first=is_newer, joining=joining)
    )
    after = here.doing(versions.commands(here.state, found))
    if related:
        party = [each.id for each in after.state.table.characters]
        sheets = (for_sheet(there.seen_of(who), who) for who in party)
        after = _knowing_both(after, there).knowing(
            dropped=highest(here.known.dropped, there.seen),
            dropped_for_sheets=highest(here.known.dropped_for_sheets, *sheets),
        )
    return Meeting(after, versions=found, settled=here.campaign.number)
