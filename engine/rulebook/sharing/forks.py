"""A browser that was copied, or restored from a backup, gives one number to two changes."""

from rulebook.stored.campaign import Table
from rulebook.stored.journal import pages
from rulebook.stored.journal.change import Change
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.reading import on_sheet
from rulebook.systems.policy import Move, policy_of


def parted(here: Journal, there: Journal, seed: str) -> Journal:
    """Such changes would pass for seen. With no past in common, the reader compares instead."""
    if not (_has_forgotten(here, there) or _clash(here, there)):
        return here
    fresh = pages.afresh(here.campaign, here.state, seed)
    return fresh.knowing(revision=here.known.revision)


def _has_forgotten(here: Journal, there: Journal) -> bool:
    """The other device knows of changes by this one that this one has not made."""
    author, made = here.campaign.author, here.campaign.number
    return any(n > made for source, n in there.seen.items() if source.partition(".")[0] == author)


def _clash(here: Journal, there: Journal) -> bool:
    kind, own = type(here.state.table), {change.label: change for change in here.replay.changes}
    twins = ((own[c.label], c) for c in there.replay.changes if c.label in own)
    return any(_differ(kind, *pair) for pair in twins)


def _differ(kind: type[Table], mine: Change, theirs: Change) -> bool:
    if mine.only and theirs.only and mine.only != theirs.only:
        return False  # two sides of one change, such as an award, may be all that is known of it
    if who := mine.only or theirs.only:
        return _outline(kind, mine, who) != _outline(kind, theirs, who)
    return (mine.command, mine.faces) != (theirs.command, theirs.faces)


def _outline(kind: type[Table], change: Change, who: str) -> list[tuple[type, Move | None]]:
    """Without its words, which a GM's link may have blanked."""
    return [(type(each), policy_of(kind).move(each)) for each in on_sheet(kind, change, who)]
