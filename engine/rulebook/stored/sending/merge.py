"""Carry out a plan, as one step that one Undo takes back."""

from dataclasses import replace

from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.documents import Documents
from rulebook.stored.library import Library
from rulebook.stored.sending.combining import combined
from rulebook.stored.sending.envelope import VALUES
from rulebook.stored.sending.plan import Arrival, Plan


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
        after = combined(arrivals[key], step.time) if key in arrivals else here
        if key in arrivals and not (arrivals[key].key or after.name):
            is_played = arrivals[key].plays
            after = replace(after, name=after.table.characters[0].name if is_played else name)
        library.write(key, here.changed(after, step, always=True), step.tap)
    for key, arrival in arrivals.items():
        log.add(documents, key, arrival.rolls.fitting, step.tap)
        _settle_secret(documents, key, arrival, library.read(key))
        if arrival.here.deleted:
            library.return_to(key)
        elif arrival.piece:
            library.switch_to(key)
    log.add(documents, log.LOOSE, plan.rolls.fitting, step.tap)
    for document, text in made.items():
        documents.put(document, text)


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
