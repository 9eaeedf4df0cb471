"""The end of a journal, standing in for the whole, so that an exchange reads few documents.

It is the same as a journal whose older entries were dropped. Where that will not do, the caller
reads the whole.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

from rulebook.errors import RulesError
from rulebook.stored.codec import fingerprint
from rulebook.stored.journal import pages
from rulebook.stored.journal.change import Number, highest
from rulebook.stored.journal.journal import Journal, Known
from rulebook.stored.journal.replay import Replay
from rulebook.stored.library import NOTES, Library

_KEPT = 16  # entries; it grows to twice that


@dataclass(frozen=True, kw_only=True)
class Window:
    place: Number = 0  # of its first entry
    anchor: str = ""  # a fingerprint of the one before, which an import may have rewritten
    before: Known = Known()  # what is known of the entries before it


def read(library: Library, key: str, tap: str, window: Window) -> Journal:
    campaign, damage = library.opened(key)
    if not damage and campaign.first < window.place <= campaign.end:
        places = range(window.place - 1, campaign.end)
        names = (pages.page(key, place) for place in ("known", *places))
        library.documents.need(NOTES + key, *names)
        with suppress(RulesError):
            (anchor, *entries), known = (
                pages.entries(library, key, places),
                pages.read_known(library, key),
            )
            if known and fingerprint(anchor) == window.anchor:
                state, sealed = campaign.state(library.notes(key)), known.sealed - window.place
                replay = Replay(state, tuple(entries), max(0, sealed))
                short = replace(campaign, first=window.place)
                return Journal(short, replay, _with_floors(known, window.before))
    return pages.read(library, key, tap)


def _with_floors(known: Known, before: Known) -> Known:
    return replace(
        known,
        seen=highest(known.seen, before.seen),
        dropped=highest(known.dropped, before.dropped),
        dropped_for_sheets=highest(known.dropped_for_sheets, before.dropped_for_sheets),
    )


def is_whole(library: Library, key: str, journal: Journal) -> bool:
    return journal.campaign.first <= library.read(key).first


def save(library: Library, key: str, before: Journal, after: Journal, tap: str) -> None:
    first, known = library.read(key).first, pages.read_known(library, key)
    is_short = not is_whole(library, key, before)
    pages.save(library, key, before, after, tap)
    if is_short and known:
        whole = {name: getattr(known, name) for name in ("dropped", "dropped_for_sheets", "sealed")}
        pages.put_known(library, key, replace(after.known, **whole))
        campaign = replace(library.read(key), first=first)
        library.write(key, pages.shortened(library, key, campaign), tap)


def moved_on(window: Window, journal: Journal) -> Window:
    entries = journal.replay.entries
    count = len(entries) - _KEPT
    if count < _KEPT:
        return window
    known = journal.without_oldest(count).known
    before = _with_floors(Known(), known)
    place, anchor = journal.campaign.first + count, fingerprint(entries[count - 1])
    return Window(place=place, anchor=anchor, before=before)
