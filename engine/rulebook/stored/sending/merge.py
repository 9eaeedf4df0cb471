"""Carry out a plan, as one step that one Undo takes back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from rulebook.bounds import NAME
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Named, Reconciles, Step, Table
from rulebook.stored.documents import Documents
from rulebook.stored.library import Library
from rulebook.stored.log import Entry
from rulebook.stored.reading import write_json
from rulebook.stored.sending.compare import Difference, Item, Take, copy_id, joined
from rulebook.stored.sending.envelope import VALUES
from rulebook.stored.sending.mixing import mixed, with_words_carried
from rulebook.stored.sending.plan import Arrival, Plan
from rulebook.stored.stamps import Change, latest, overwritten, renewed, time_of, within
from rulebook.systems import roster


def merge(library: Library, plan: Plan, step: Step, on_screen: str = "", name: str = "") -> None:
    """The campaign `on_screen` gets the step in any case. `name` is for a new one that has none."""
    documents = library.documents
    arrivals = {
        arrival.key or library.new_key(arrival.here.game, f"{step.tap}{arrival.number}"): arrival
        for arrival in plan.arrivals
        if arrival.changes_something
    }
    keys = [key for key in dict.fromkeys((*arrivals, on_screen)) if key]
    made = {VALUES + key: text for key, text in plan.values.items()}
    step = replace(step, also_in=(*keys, log.LOOSE), made=tuple(made))
    for key in keys:
        here = library.read(key)
        after = merged(arrivals[key], step.time) if key in arrivals else here
        if key in arrivals and not (arrivals[key].key or after.name):
            is_played = arrivals[key].plays
            after = replace(after, name=after.table.characters[0].name if is_played else name)
        library.write(key, here.changed(after, step, always=True), step.tap)
    for key, arrival in arrivals.items():
        add_rolls(documents, key, arrival.rolls.fitting, step.tap)
        _settle_secret(documents, key, arrival, library.read(key))
        if arrival.here.deleted or arrival.piece:
            library.switch_to(key)
    add_rolls(documents, log.LOOSE, plan.rolls.fitting, step.tap)
    for document, text in made.items():
        documents.put(document, text)


def merged(arrival: Arrival, now: int) -> Campaign[Table]:
    here, incoming = arrival.here, arrival.parcel.campaign
    parts, stamps = here.parts, dict(here.stamps)
    for item, take in arrival.items:
        if take is Take.MINE:
            continue
        if item.removed_there and item.record:
            parts[item.part] = roster.without(parts[item.part], item.record.id)
            stamps = overwritten(stamps, {item.key: item.removed_there})
            continue
        if take is Take.BOTH and item.part == "notes":
            parts["notes"] = joined(here.notes, incoming.notes)
            stamps["notes"] = max(
                now, *(side.stamps.get("notes", 0) + 1 for side in (here, incoming))
            )
            continue
        taken = _taken(item, take)
        if take is Take.BOTH and item.record:
            copy = _copy(item.record, parts[item.part])
            parts[item.part] += (copy,)
            stamps[f"{item.part}/{copy.id}"] = now
            continue
        parts[item.part] = _with(parts[item.part], item, taken)
        if not item.differences:
            stamps = overwritten(stamps, _theirs(incoming, item.key))
        for each in taken:
            # Picking the older side is a decision made now, and the other device must see that.
            decided = {each.key: max(now, each.my_time + 1)}
            fresh = _theirs(incoming, each.key) if each.theirs_is_newer else decided
            stamps = overwritten(stamps, fresh)
    after = here.with_parts(_put_right(arrival, parts))
    stamps = dict(renewed(stamps, here.with_parts(parts).parts, after.parts, now))
    after = replace(after, stamps=stamps, deleted=False)
    after = replace(after, taken_back=latest(*here.taken_back, *incoming.taken_back))
    if after.notes != here.notes:
        were = (*here.notes_were, *incoming.notes_were, incoming.stamps.get("notes", 0))
        after = replace(after, notes_were=latest(*were))
    if arrival.joins:
        return replace(after, id=incoming.id, joined=True)
    if arrival.piece:
        return replace(after, chosen=incoming.table.characters[0].id) if arrival.plays else after
    is_chosen = any(character.id == here.chosen for character in after.table.characters)
    return replace(
        after,
        id=here.id or (incoming.id if after.name or not incoming.name else ""),
        chosen=here.chosen if is_chosen or here.table.characters else incoming.chosen,
        joined=here.joined if here.id else incoming.joined,
        is_copy=here.is_copy or (incoming.is_copy and here.is_blank and not here.id),
    )


def _taken(item: Item, take: Take) -> list[Difference]:
    return [each for each in item.differences if take is Take.THEIRS or each.theirs_is_newer]


def _theirs(incoming: Campaign[Table], key: str) -> dict[str, int]:
    return {each: time or 1 for each, time in within(incoming.stamps, key).items()}


def _with(part: Any, item: Item, taken: Sequence[Difference]) -> object:
    if item.record is None:
        return taken[0].theirs
    if not item.differences:
        return (*part, item.record)
    mine = roster.find(part, item.record.id)
    return roster.put(part, mixed(mine, item.record, [each.trail for each in taken]))


def _put_right(arrival: Arrival, parts: dict[str, Any]) -> dict[str, Any]:
    """What neither side says by itself, but follows from the two together."""
    here, incoming = arrival.here, arrival.parcel.campaign

    def is_newer(key: str, mine: str, theirs: str) -> bool:
        return time_of(here.stamps, f"{key}/{mine}") > time_of(incoming.stamps, f"{key}/{theirs}")

    parts = dict(parts)
    for item, take in arrival.items:
        if item.record and item.differences and take in (Take.THEIRS, Take.NEWER):
            record = roster.find(parts[item.part], item.record.id)
            taken = (Change(each.trail, each.mine, each.theirs) for each in _taken(item, take))
            record = with_words_carried(record, taken, partial(is_newer, item.key))
            parts[item.part] = roster.put(parts[item.part], record)
    table = here.with_parts(parts).table
    if isinstance(table, Reconciles):
        parts |= vars(table.reconciled(here.table, incoming.table))
    return parts


def _copy(record: Any, others: Sequence[Named]) -> Named:
    taken = {other.name for other in others}
    names = (f"{record.name[: NAME.limit - 6]} ({number})" for number in count(2))
    name = (
        next(name for name in names if name not in taken) if record.name in taken else record.name
    )
    copy: Named = replace(record, id=copy_id(record), name=name)
    return copy


def add_rolls(documents: Documents, key: str, rolls: Sequence[Entry], came_with: str) -> None:
    if not rolls:
        return
    places: Counter[str] = Counter()
    for entry in rolls:
        name = f"{log.folder(key, entry.tap)}{places[entry.tap]}"
        places[entry.tap] += 1
        documents.put(name, write_json(replace(entry, came_with=came_with)))
    highest = min(max(entry.number for entry in rolls), 10**9)  # leaves room to count on
    documents.put(log.LAST_NUMBER, str(max(highest, int(documents.get(log.LAST_NUMBER) or 0))))


def _settle_secret(
    documents: Documents, key: str, arrival: Arrival, after: Campaign[Table]
) -> None:
    """A check that was waiting here may have been revealed there."""
    secret = arrival.here.secret
    if secret is None or secret == after.secret:
        return
    theirs = [entry.record for entry in arrival.parcel.rolls if entry.tap == secret.tap]
    log.amend(
        documents,
        key,
        secret.tap,
        lambda entry, place: (
            replace(entry, record=theirs[place]) if -place <= len(theirs) else entry
        ),
    )
