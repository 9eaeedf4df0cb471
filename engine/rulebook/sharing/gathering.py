"""What leaves this browser when the reader takes their own data along."""

from collections import defaultdict
from collections.abc import Container
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.envelope import VALUES, Envelope, Parcel, as_data
from rulebook.stored import log
from rulebook.stored.documents import Documents
from rulebook.stored.journal import pages
from rulebook.stored.journal.journal import Journal
from rulebook.stored.library import CAMPAIGNS, Library
from rulebook.stored.reading import read_json

_CHANGES_IN_A_LINK = 1_000


def without_log(library: Library) -> dict[str, Any]:
    """For a link, which has room only for each journal's latest changes."""
    journals = _journals(library).values()
    short = (j.without_oldest(max(0, len(j.replay.entries) - _CHANGES_IN_A_LINK)) for j in journals)
    return as_data(Envelope(tuple(map(Parcel, short))))


def backup(library: Library, only: str = "") -> dict[str, Any]:
    """An envelope's data: the campaign with this key, or else everything."""
    documents = library.documents
    folder = log.folder(only) if only else log.ROLLS
    documents.need(CAMPAIGNS, folder, VALUES)
    logs = _logs(documents, folder)
    journals = _journals(library, only, logs)
    data = as_data(Envelope(tuple(map(Parcel, journals.values()))))
    for key, campaign in zip(journals, data["campaigns"], strict=True):
        campaign["rolls"] = logs.get(key, [])
    if only:
        return data
    values = {name.removeprefix(VALUES): text for name, text in documents.folder(VALUES).items()}
    return {**data, "rolls": logs.get(log.LOOSE, []), "values": dict(sorted(values.items()))}


def _journals(
    library: Library, only: str = "", with_rolls: Container[str] = ()
) -> dict[str, Journal]:
    """Those that are worth sending, by key. Each game's open one comes first."""
    live = [(key, c) for key, c in library.readable() if not c.deleted]
    # A reader may have rolled without ever saving anything.
    unsaved = {library.open_key(game) for game in library.kinds} - set(library.all_keys())
    live += [(key, library.read(key)) for key in sorted(unsaved)]
    live.sort(key=lambda item: (item[1].game, item[0] != library.open_key(item[1].game)))
    keys = [
        key
        for key, campaign in live
        if only in ("", key) and (key in with_rolls or campaign.number or not campaign.is_blank)
    ]
    pages.need(library, keys)
    return {key: pages.read(library, key, "") for key in keys}


def _logs(documents: Documents, folder: str) -> dict[str, list[dict[str, Any]]]:
    """Each campaign's rolls, oldest first.

    They stay plain data. Loading one replays its dice, which is slow, and an import does it anyway.
    """
    logs = defaultdict(list)
    for name, text in documents.folder(folder).items():
        try:
            roll = read_json(text)
        except RulesError:
            continue
        if isinstance(roll, dict) and type(roll.get("time")) is type(roll.get("number")) is int:
            key = name.removeprefix(log.ROLLS).rsplit("/", 2)[0]
            logs[key].append({**roll, "came_with": "", "came_after": None})
    for rolls in logs.values():
        rolls.sort(key=lambda roll: (roll["time"], roll["number"]))
    return dict(logs)
