"""Take in what version 1 stored, and whatever a tab that still runs it stores later.

Its documents, `v1/NAME`, are never changed. `upgraded/NAME` is the text that was last taken in.
"""

from collections.abc import Mapping
from dataclasses import replace

from rulebook.errors import RulesError
from rulebook.stored import log, stamps
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.documents import Documents
from rulebook.stored.history import IMPORTED
from rulebook.stored.library import CAMPAIGNS, DAMAGED, FIRST, Library
from rulebook.stored.migrations.v1 import DOCUMENTS
from rulebook.stored.reading import read_versioned
from rulebook.stored.sending import merge, plan
from rulebook.stored.sending.compare import Take
from rulebook.stored.sending.envelope import VALUES, Envelope, Parcel, from_data

OLD, TAKEN = "v1/", "upgraded/"
Kinds = Mapping[str, type[Table]]


def upgrade(documents: Documents, kinds: Kinds, tap: str, now: int) -> None:
    documents.need(OLD, TAKEN, CAMPAIGNS, log.ROLLS, VALUES, log.LAST_NUMBER)
    library = Library(documents, kinds)
    before, _ = _read(documents, TAKEN, kinds)
    current, damaged = _read(documents, OLD, kinds)
    for name in DOCUMENTS:
        text = documents.get(OLD + name)
        if name in damaged and text != documents.get(TAKEN + name):
            documents.put(f"{DAMAGED}{OLD}{name}", text)
        documents.put(TAKEN + name, text)
    seen = {entry.tap for entry in before.rolls}
    loose = [entry for entry in current.rolls if entry.tap not in seen]
    merge.add_rolls(documents, log.LOOSE, plan.new_rolls(documents, log.LOOSE, loose).fitting, "")
    for key, text in current.values.items():
        if before.values.get(key) != text:
            documents.put(VALUES + key, text)
    earlier = {parcel.campaign.game: parcel for parcel in before.parcels}
    for parcel in current.parcels:
        game = parcel.campaign.game
        base = earlier.get(game) or Parcel(library.blank(game))
        key = f"{game}/{FIRST}"
        if documents.get(CAMPAIGNS + key) is None:
            library.write(key, _as_first_found(parcel.campaign), tap)
            merge.add_rolls(
                documents, key, plan.new_rolls(documents, key, parcel.rolls).fitting, ""
            )
            continue
        try:
            _catch_up(library, key, base, parcel, Step(IMPORTED, "", tap, now))
        except RulesError:  # past a limit, or what is here can't be read
            documents.put(f"{DAMAGED}{OLD}{game}", documents.get(OLD + game))


def _read(documents: Documents, folder: str, kinds: Kinds) -> tuple[Envelope, set[str]]:
    """All that can be read, and the names of the documents of which that is not all."""
    file: dict[str, object] = {"version": 1}
    damaged = set()
    for name in DOCUMENTS:
        if (text := documents.get(folder + name)) is None:
            continue
        try:
            data = read_versioned(text)
            if data["version"] != 1 or from_data({"version": 1, name: data}, kinds).damage:
                damaged.add(name)
            if data["version"] == 1:
                file[name] = data
        except RulesError:
            damaged.add(name)
    return from_data(file, kinds), damaged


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
        merge.add_rolls(library.documents, key, arrival.rolls.fitting, "")
        return
    items = [
        (item, Take.NEWER if item.record and item.differences else Take.THEIRS)
        for item, _ in arrival.items
        if any(f"{changed}/".startswith(f"{item.key}/") for changed in news)
    ]
    arrival = arrival._replace(items=items, route=plan.Route.MERGE)
    merge.merge(library, plan.Plan([arrival], plan.NewRolls([]), {}), step)
