"""Take in what earlier editions stored. Their documents are never changed, so an old tab goes on.

`upgraded/NAME` is the text that was last taken in. What an old tab writes after that is put under
`offered/`, for the reader to take in as they would a file.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.sharing.envelope import VALUES, Kinds, Parcel, from_data
from rulebook.sharing.rolls import new_rolls
from rulebook.stored import log, steps
from rulebook.stored.campaign import Step
from rulebook.stored.codec import load
from rulebook.stored.documents import Documents
from rulebook.stored.journal import pages
from rulebook.stored.library import (
    CAMPAIGNS,
    DAMAGED,
    FIRST,
    OFFERED,
    TAKEN,
    VERSION_2,
    Library,
    game_of,
    pointer,
)
from rulebook.stored.migrations import v1, v2
from rulebook.stored.reading import read_versioned, write_json

VERSION_1 = "v1/"
_LOG = "log"


def upgrade(documents: Documents, kinds: Kinds, tap: str) -> None:
    documents.need(VERSION_1, VERSION_2, TAKEN, CAMPAIGNS, pointer(""))
    library = Library(documents, kinds)
    for name, text in documents.folder(VERSION_2).items():
        key = name.removeprefix(VERSION_2)
        if game_of(key) in kinds and text != documents.get(TAKEN + name):
            _take_in(library, key, text, tap)
        documents.put(TAKEN + name, text)
    texts = {name: documents.get(VERSION_1 + name) for name in v1.DOCUMENTS}
    if news := [name for name, text in texts.items() if text != documents.get(TAKEN + name)]:
        _from_version_1(library, news, tap)
    for name in news:
        documents.put(TAKEN + name, texts[name])


def _take_in(library: Library, key: str, text: str, tap: str) -> None:
    """`text` is a campaign in format 2."""
    documents = library.documents
    if documents.get(CAMPAIGNS + key) is not None:
        with suppress(RulesError):
            text = write_json({**read_versioned(text), "id": library.read(key).id})
        documents.put(OFFERED + key, text)
        return
    try:
        history = v2.steps(read_versioned(text))
        envelope = from_data(read_versioned(text), library.kinds)
        (parcel,) = envelope.parcels
    except (RulesError, ValueError):
        documents.put(CAMPAIGNS + key, text)  # every tool then says why it can't be read
        return
    if envelope.damage:
        documents.put(f"{DAMAGED}{key}/{tap}", text)
    _store(library, key, parcel, [] if envelope.damage else history, tap)


def _store(library: Library, key: str, parcel: Parcel, history: list[Any], tap: str) -> None:
    pages.create(library, key, parcel.campaign, parcel.journal.state, tap)
    campaign = library.read(key)
    for old in history:
        try:
            step = load(
                Step, {n: old[n] for n in ("what", "subject", "tap", "also_in") if n in old}
            )
        except RulesError:
            campaign = replace(campaign, step=None)  # no earlier step can be reached
            continue
        before = steps.Before(edits=old.get("edits", ()), deleted=campaign.deleted)
        campaign = steps.pushed(library, key, campaign, step, before)
    library.write(key, campaign, tap)


def _from_version_1(library: Library, news: list[str], tap: str) -> None:
    documents = library.documents
    documents.need(log.ROLLS, VALUES, log.LAST_NUMBER)
    readable, earlier = _readable(library, VERSION_1), _readable(library, TAKEN)
    damaged = {name for name in news if not _is_whole(library, name, readable)}
    data, before = v1.envelope({"version": 1, **readable}), v1.envelope({"version": 1, **earlier})
    for key, text in data["values"].items():
        if isinstance(text, str) and before["values"].get(key) != text:
            documents.put(VALUES + key, text)
    bad_rolls = _add_rolls(library, log.LOOSE, data["rolls"], before["rolls"])
    known = {campaign["game"]: campaign for campaign in before["campaigns"]}
    for campaign in data["campaigns"]:
        key, was = f"{campaign['game']}/{FIRST}", known.get(campaign["game"], {})
        bad_rolls += _add_rolls(library, key, campaign.pop("rolls"), was.get("rolls", []))
        if any(campaign[part] != was.get(part) for part in ("table", "secret")):
            # Only its last roll dates it. It is later than any export, or text taken in before.
            later = max(campaign["stamps"].values(), default=0) + (2 if was else 1)
            _take_in(library, key, write_json({**campaign, "times": [later]}), tap)
    for name in sorted(damaged | {_LOG} if bad_rolls else damaged):
        if (text := documents.get(VERSION_1 + name)) is not None:
            documents.put(f"{DAMAGED}{VERSION_1}{name}", text)


def _readable(library: Library, folder: str) -> dict[str, Any]:
    """Version 1's documents, by name, without those that can't be migrated at all."""
    found = {}
    for name in v1.DOCUMENTS:
        with suppress(RulesError):
            data = read_versioned(library.documents.get(folder + name) or "")
            if data["version"] == 1:
                v1.envelope({"version": 1, name: data})
                found[name] = data
    return found


def _is_whole(library: Library, name: str, readable: dict[str, Any]) -> bool:
    """Rolls are slow to load, so they are checked only as they are added."""
    if name == _LOG or name not in readable:
        return name in readable
    try:
        return not from_data({"version": 1, name: deepcopy(readable[name])}, library.kinds).damage
    except RulesError:
        return False


def _add_rolls(library: Library, key: str, rolls: list[Any], earlier: list[Any]) -> int:
    """Gives how many are damaged. Those taken in before stay out, even of a cleared log."""
    known = set(map(repr, earlier))
    unknown = [roll for roll in rolls if repr(roll) not in known]
    loaded = from_data({"version": 3, "rolls": unknown}, library.kinds)
    log.add(library.documents, key, new_rolls(library.documents, key, loaded.rolls).fitting)
    return len(loaded.damage)
