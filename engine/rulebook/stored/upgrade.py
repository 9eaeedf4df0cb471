"""Take in what version 1 stored, and whatever a tab that still runs it stores later.

Its documents, `v1/NAME`, are never changed. `upgraded/NAME` is the text that was last taken in.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rulebook.errors import RulesError
from rulebook.stored import log, stamps
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.documents import Documents
from rulebook.stored.history import IMPORTED
from rulebook.stored.library import CAMPAIGNS, DAMAGED, FIRST, Library, pointer
from rulebook.stored.migrations.v1 import DOCUMENTS, Data
from rulebook.stored.reading import read_versioned
from rulebook.stored.sending import merge, plan
from rulebook.stored.sending.compare import Take
from rulebook.stored.sending.envelope import VALUES, Envelope, Parcel, from_data

OLD, TAKEN = "v1/", "upgraded/"
Kinds = Mapping[str, type[Table]]


def upgrade(documents: Documents, kinds: Kinds, tap: str, now: int) -> None:
    documents.need(OLD, TAKEN, CAMPAIGNS, log.ROLLS, VALUES, log.LAST_NUMBER, pointer(""))
    library = Library(documents, kinds)
    (taken, _), (old, damaged) = _parsed(documents, TAKEN), _parsed(documents, OLD)
    _drop_shared_rolls(taken, old)
    before, _ = _loaded(taken, kinds)
    current, partly_read = _loaded(old, kinds)
    damaged |= partly_read
    for name in DOCUMENTS:
        text = documents.get(OLD + name)
        if name in damaged and text != documents.get(TAKEN + name):
            documents.put(f"{DAMAGED}{OLD}{name}", text)
        documents.put(TAKEN + name, text)
    seen = {entry.tap for entry in before.rolls}
    loose = [entry for entry in current.rolls if entry.tap not in seen]
    log.add(documents, log.LOOSE, plan.new_rolls(documents, log.LOOSE, loose).fitting)
    for key, text in current.values.items():
        if before.values.get(key) != text:
            documents.put(VALUES + key, text)
    earlier = {parcel.campaign.game: parcel for parcel in before.parcels}
    for parcel in current.parcels:
        game = parcel.campaign.game
        base = earlier.get(game) or Parcel(library.blank(game))
        key = f"{game}/{FIRST}"
        is_news = game not in earlier or base.campaign.parts != parcel.campaign.parts
        if documents.get(CAMPAIGNS + key) is None and is_news:
            library.write(key, _as_first_found(parcel.campaign), tap)
            log.add(documents, key, plan.new_rolls(documents, key, parcel.rolls).fitting)
            continue
        try:
            _catch_up(library, key, base, parcel, Step(IMPORTED, "", tap, now))
        except RulesError:  # past a limit, or what is here can't be read
            documents.put(f"{DAMAGED}{OLD}{game}", documents.get(OLD + game))


def _parsed(documents: Documents, folder: str) -> tuple[Data, set[str]]:
    """The documents by name, and the names of those that are not version 1's JSON."""
    found, damaged = {}, set()
    for name in DOCUMENTS:
        if (text := documents.get(folder + name)) is None:
            continue
        with suppress(RulesError):
            if (data := read_versioned(text))["version"] == 1:
                found[name] = data
        if name not in found:
            damaged.add(name)
    return found, damaged


def _drop_shared_rolls(*sides: Data) -> None:
    """Loading a roll is slow, and these are no news. The last stays, as it dates the tables."""
    logs = [side.get("log", {}).get("rolls") for side in sides]
    if all(isinstance(rolls, list) for rolls in logs):
        shared = set.intersection(*(set(map(repr, rolls[:-1])) for rolls in logs))
        for rolls in logs:
            rolls[:] = [roll for roll in rolls if repr(roll) not in shared]


def _loaded(found: Data, kinds: Kinds) -> tuple[Envelope, set[str]]:
    """All that can be read, and the names of the documents of which that is not all."""
    with suppress(RulesError):
        if not (whole := from_data({"version": 1, **found}, kinds)).damage:
            return whole, set()
    readable, damaged = {}, set()
    for name, data in found.items():
        try:
            if from_data({"version": 1, name: data}, kinds).damage:
                damaged.add(name)
            readable[name] = data
        except RulesError:
            damaged.add(name)
    return from_data({"version": 1, **readable}, kinds), damaged


def _as_first_found(campaign: Campaign[Table]) -> Campaign[Table]:
    """Newer than any file that was exported from it, even where it is empty: a fight has ended."""
    time = max(campaign.stamps.values(), default=1) + 1
    parts = (name for name, part in campaign.parts.items() if not isinstance(part, tuple | str))
    return replace(campaign, stamps=dict.fromkeys((*campaign.stamps, *parts), time))


def _catch_up(library: Library, key: str, base: Parcel, parcel: Parcel, step: Step) -> None:
    """Only what the old tab changed is news; the rest of its table may be stale."""
    news = stamps.renewed({}, base.campaign.parts, parcel.campaign.parts, step.time)
    known = set(base.rolls)
    rolls = tuple(entry for entry in parcel.rolls if entry not in known)
    arrival = plan.arrival(library, Parcel(replace(parcel.campaign, stamps=news), rolls), key, {})
    if not news:
        log.add(library.documents, key, arrival.rolls.fitting)
        return
    items = [
        (item, Take.NEWER if item.record and item.differences else Take.THEIRS)
        for item, _ in arrival.items
        if any(f"{changed}/".startswith(f"{item.key}/") for changed in news)
        and not item.removed_there
        and (item.record or not _would_drop(item.part, arrival.here, base, parcel))
    ]
    arrival = arrival._replace(items=items, route=plan.Route.MERGE)
    merge.merge(library, plan.Plan([arrival], plan.NewRolls([]), {}), step)


def _would_drop(part: str, here: Campaign[Table], base: Parcel, parcel: Parcel) -> bool:
    """A fight ended in the old tab is not the one that went on here; nor is its secret this one."""
    mine, blank = here.parts[part], here.blank_parts[part]
    is_own = mine not in (base.campaign.parts[part], blank)
    return is_own and (part == "secret" or parcel.campaign.parts[part] == blank)
