"""Carry out a plan, as one step that one Undo takes back."""

from collections.abc import Mapping
from dataclasses import replace

from rulebook.sharing.envelope import VALUES
from rulebook.sharing.plan import Arrival, Plan
from rulebook.stored import log, steps
from rulebook.stored.campaign import Step
from rulebook.stored.journal import door, pages
from rulebook.stored.library import CAMPAIGNS, DAMAGED, Library
from rulebook.stored.steps import Before


def accept(library: Library, plan: Plan, step: Step, now: int, on_screen: str) -> None:
    """The campaign `on_screen` gets the step in any case, so that its Undo reaches the others."""
    documents = library.documents
    for each in plan.arrivals:
        if each.is_wanted and not each.changes_something and documents.get(CAMPAIGNS + each.key):
            pages.save(library, each.key, each.here, each.meeting.after, step.tap)
    if not plan.changes_something:
        return
    arrivals = {
        each.key or f"{each.here.campaign.game}/{step.tap}{each.number}": each
        for each in plan.arrivals
        if each.changes_something
    }
    keys = tuple(dict.fromkeys((*arrivals, on_screen)))
    pages.need(library, keys)
    step = replace(step, also_in=(*keys, log.LOOSE))
    values = {VALUES + name: text for name, text in plan.values.items()}
    for key in keys:
        _take(library, key, arrivals.get(key), step, now, values if key == on_screen else {})
    for key, arrival in arrivals.items():
        log.add(documents, key, arrival.rolls.fitting, step.tap)
        _settle_secret(library, key, arrival)
        if arrival.here.campaign.deleted:
            library.return_to(key)
        elif arrival.piece:
            library.switch_to(key)
    log.add(documents, log.LOOSE, plan.rolls.fitting, step.tap)


def _take(
    library: Library,
    key: str,
    arrival: Arrival | None,
    step: Step,
    now: int,
    values: Mapping[str, str],
) -> None:
    documents = library.documents
    with documents.noting_changes() as replaced:
        for name, text in values.items():
            documents.put(name, text)
        if arrival is None:
            library.write(key, door.begun(library, key, step.tap), step.tap)
        else:
            after = arrival.meeting.after
            is_copy = arrival.here.campaign.is_blank and not arrival.piece
            changed = after.campaign.changed if is_copy else now
            campaign = replace(after.campaign, deleted=False, changed=changed)
            pages.save(library, key, arrival.here, replace(after, campaign=campaign), step.tap)
    own = {name: text for name, text in replaced.items() if not name.startswith((DAMAGED, "open/"))}
    campaign = steps.pushed(library, key, library.read(key), step, Before(documents=own))
    top = campaign.step or step
    if arrival:
        top = replace(top, first=max(arrival.meeting.settled, arrival.here.campaign.number) + 1)
    library.write(key, replace(campaign, step=top, import_step=top.count), step.tap)


def _settle_secret(library: Library, key: str, arrival: Arrival) -> None:
    """A check that was waiting here may have been revealed there."""
    secret = arrival.here.state.secret
    if secret is None or secret == arrival.meeting.after.state.secret:
        return
    theirs = [entry.record for entry in arrival.parcel.rolls if entry.tap == secret.tap]
    log.amend(
        library.documents,
        key,
        secret.tap,
        lambda entry, place: (
            replace(entry, record=theirs[place]) if -place <= len(theirs) else entry
        ),
    )
