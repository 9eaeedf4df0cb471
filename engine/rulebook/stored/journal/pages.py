"""A journal's documents: one for each entry, by its place, and one for what is `Known`."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Campaign, State, Table
from rulebook.stored.codec import fingerprint, load, plain
from rulebook.stored.journal.change import Entry
from rulebook.stored.journal.journal import LENGTH, Journal, Known
from rulebook.stored.journal.replay import Replay
from rulebook.stored.library import JOURNALS, NOTES, Library
from rulebook.stored.reading import read_json, write_json

_SLACK = 100  # so that one tap in this many pays for dropping old entries


def folder(key: str) -> str:
    return f"{JOURNALS}{key}/"


def page(key: str, place: int | str) -> str:
    return f"{folder(key)}{place}"


@lru_cache(maxsize=2 * LENGTH)
def _entry(text: str) -> Entry:
    return load(Entry, read_json(text))


def entries(library: Library, key: str, places: Iterable[int]) -> tuple[Entry, ...]:
    names = [page(key, place) for place in places]
    library.documents.need(*names)
    try:
        return tuple([_entry(library.documents.get(name) or "") for name in names])
    except RulesError:
        raise DataError("undo_damaged") from None


def put_entries(library: Library, key: str, place: int, new: Iterable[Entry]) -> None:
    for offset, entry in enumerate(new):
        library.documents.put(page(key, place + offset), write_json(plain(entry)))


def put_known(library: Library, key: str, known: Known) -> None:
    library.documents.put(page(key, "known"), write_json(plain(known)))


def read_known(library: Library, key: str) -> Known | None:
    with suppress(RulesError):
        return load(Known, read_json(library.documents.get(page(key, "known")) or ""))
    return None


def need(library: Library, keys: Iterable[str]) -> None:
    """Asking for several journals at once spares the page a round for each."""
    library.documents.need(*(name for key in keys for name in (folder(key), NOTES + key)))


def read(library: Library, key: str, tap: str) -> Journal:
    need(library, [key])
    campaign, damage = library.opened(key)
    state, known = campaign.state(library.notes(key)), read_known(library, key)
    if damage or known is None or not campaign.author:
        return afresh(campaign, state, f"{key} {tap}")
    try:
        kept = entries(library, key, range(campaign.first, campaign.end))
    except RulesError:
        return Journal(campaign, Replay(state), known).forgetting()
    return Journal(campaign, Replay(state, kept, max(0, known.sealed - campaign.first)), known)


def afresh(campaign: Campaign[Table], state: State[Table], seed: str) -> Journal:
    """With no past. What is left of a damaged campaign must not pass for the whole of it.

    The author is new too, so that no number is ever given to two changes.
    """
    own_id = campaign.id or fingerprint(["campaign", seed]) + fingerprint([seed])
    born = replace(
        campaign, id=own_id, author=fingerprint(seed), number=0, first=campaign.end, step=None
    )
    # Every blank campaign is alike, so only its id can tell its origin from theirs.
    origin = replace(state, name=own_id) if campaign.is_blank else state
    return Journal(born, Replay(state), Known.from_nothing(origin))


def create(
    library: Library, key: str, campaign: Campaign[Table], state: State[Table], tap: str
) -> None:
    """Store a campaign that begins with this state."""
    journal = afresh(campaign.holding(state), state, f"{key} {tap}")
    put_known(library, key, journal.known)
    library.put_notes(key, state.notes)
    library.write(key, journal.campaign, tap)


def save(library: Library, key: str, before: Journal, after: Journal, tap: str) -> None:
    """Only the entries that differ are written."""
    after = after.without_oldest(max(0, len(after.replay.entries) - LENGTH))
    first, old = after.campaign.first, before.campaign
    was = dict(enumerate(before.replay.entries, start=old.first))
    now = dict(enumerate(after.replay.entries, start=first))
    for place in range(old.first, old.end):
        if place not in now:
            library.documents.put(page(key, place), None)
    for place, entry in now.items():
        if entry is not was.get(place):
            put_entries(library, key, place, [entry])
    put_known(library, key, replace(after.known, sealed=first + after.replay.sealed))
    if after.state.notes != before.state.notes:
        library.put_notes(key, after.state.notes)
    library.write(key, replace(after.campaign.holding(after.state), end=first + len(now)), tap)


def shortened(library: Library, key: str, campaign: Campaign[Table]) -> Campaign[Table]:
    """Drops the oldest entries of a long journal, reading no others."""
    if campaign.end - campaign.first < LENGTH + _SLACK:
        return campaign
    places = range(campaign.first, campaign.end - LENGTH)
    library.documents.need(page(key, "known"), *(page(key, place) for place in places))
    if known := read_known(library, key):
        journal = Journal(campaign, Replay(campaign.state()), known)
        try:
            oldest = replace(journal.replay, entries=entries(library, key, places))
            known = replace(journal, replay=oldest).without_oldest(len(places)).known
        except RulesError:
            known = journal.forgetting().known
        put_known(library, key, known)
    for place in places:
        library.documents.put(page(key, place), None)
    return replace(campaign, first=places.stop)
