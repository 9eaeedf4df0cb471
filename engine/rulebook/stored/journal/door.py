"""The one way in which a tap changes a campaign. It reads nothing of the journal."""

from dataclasses import replace
from typing import Any

from rulebook.dice import FaceSource
from rulebook.errors import DataError, RulesError
from rulebook.stored import steps
from rulebook.stored.campaign import Campaign, State, Step, Table
from rulebook.stored.journal import pages
from rulebook.stored.journal.applying import given
from rulebook.stored.journal.change import Change, Entry
from rulebook.stored.journal.commands import LeaveOut, WriteCampaignNotes
from rulebook.stored.journal.reading import as_data
from rulebook.stored.journal.replay import Replay
from rulebook.stored.library import Library
from rulebook.stored.patch import difference, packed
from rulebook.systems.policy import policy_of


def begun(library: Library, key: str, tap: str) -> Campaign[Table]:
    """The campaign, ready to be written. One that is new or was damaged starts a journal."""
    campaign, damage = library.opened(key)
    if campaign.author and not damage:
        return campaign
    fresh = pages.afresh(campaign, campaign.state(library.notes(key)), f"{key} {tap}")
    pages.put_known(library, key, fresh.known)
    return fresh.campaign


def do(
    library: Library,
    key: str,
    command: Any,
    source: FaceSource,
    step: Step,
    now: int,
    on_own_sheet: bool,
) -> None:
    """The commands of one tap, or of one visit to a field, make one step to undo."""
    campaign = begun(library, key, step.tap)
    before = _state_for(library, key, command)
    after, change = given(before, command, source, Change(campaign.author, campaign.number + 1, ()))
    # Whoever writes here on a sheet that is played elsewhere is its GM, on whichever screen.
    is_players = on_own_sheet and not any(who in campaign.players for who in change.sheets)
    change = replace(change, by_player=is_players or campaign.joined)
    back = difference(after, before)
    # A wound at 0 HP changes nothing here, but somebody else may have written it down too.
    move = policy_of(type(before.table)).move(command)
    if not (back or change.faces or (move and move.amount)):
        return
    campaign = _holding(library, key, steps.including(library, key, campaign, step), before, after)
    pages.put_entries(library, key, campaign.end, [Entry(change, back=packed(back) or ())])
    campaign = replace(campaign, number=change.number, end=campaign.end + 1, changed=now)
    campaign = steps.up_to_date(campaign)
    if not steps.can_undo_an_import(campaign):  # which needs the entries that there were
        campaign = pages.shortened(library, key, campaign)
    library.write(key, campaign, step.tap)


def attempt(library: Library, key: str, command: Any) -> None:
    """Raises what `do` would, and changes nothing."""
    given(_state_for(library, key, command), command, lambda _: 1, Change("try", 0, ()))


def _state_for(library: Library, key: str, command: object) -> State[Table]:
    """Notes are long, so they are read only for a command that is about them."""
    writes = isinstance(command, WriteCampaignNotes)
    return library.read(key).state(library.notes(key) if writes else "")


def _holding(
    library: Library, key: str, campaign: Campaign[Table], before: State[Table], after: State[Table]
) -> Campaign[Table]:
    if after.notes == before.notes:
        return replace(campaign.holding(after), has_notes=campaign.has_notes)
    library.put_notes(key, after.notes)
    return campaign.holding(after)


def withdrawn(library: Library, key: str, step: Step, *, keeps: bool = True) -> Campaign[Table]:
    """Without the last step's changes, and with one more that says so to other devices.

    Unless it `keeps` them, their entries go too.
    """
    campaign = library.read(key)
    if step.last < step.first:
        return campaign
    # Any later entries of this device's were undone already.
    entries = pages.entries(library, key, range(step.place, campaign.end))
    writes = any(entry.change.name == WriteCampaignNotes.__name__ for entry in entries)
    tail = Replay(campaign.state(library.notes(key) if writes else ""), entries)
    sheets = dict.fromkeys(who for change in tail.changes for who in change.sheets)
    mark = as_data(LeaveOut(campaign.author, step.first, step.last))
    change = Change(campaign.author, campaign.number + 1, mark, sheets=tuple(sheets))
    has_others = any(each.author != campaign.author for each in tail.changes)  # from a live table
    known = pages.read_known(library, key) if has_others else None
    seen = {**known.seen, campaign.author: campaign.number} if known else {}
    after = tail.following([*tail.changes, change] if keeps else [change], seen)
    require_nothing_lost(tail, after)
    stored = dict(enumerate(entries, start=step.place))
    for place, entry in enumerate(after.entries, start=step.place):
        if entry != stored.get(place):
            pages.put_entries(library, key, place, [entry])
    for place in range(step.place + len(after.entries), campaign.end):
        library.documents.put(pages.page(key, place), None)
    campaign = _holding(library, key, campaign, tail.state, after.state)
    return replace(campaign, number=change.number, end=step.place + len(after.entries))


def require_nothing_lost(before: Replay, after: Replay) -> None:
    """An undo must not pull the ground from under what was done on another device."""
    names = policy_of(type(before.state.table)).cannot_be_lost
    told = (each for each in before.entries if each.change.only and each.change.name in names)
    stood = {each.change.key for each in told if not each.refused}
    if any(each.refused and each.change.key in stood for each in after.entries):
        raise DataError("undo_overtaken")


def retype(library: Library, key: str, visit: str, tap: str) -> None:
    """One visit to a field is one change, so typing 150 never passes through 15."""
    try:
        campaign = library.read(key)
        if (step := campaign.step) and step.visit == visit and step.last == campaign.number:
            library.write(key, withdrawn(library, key, step, keeps=False), tap)
    except RulesError:
        return  # the keystroke is then a change of its own


def end_typing(library: Library, key: str, visit: str, tap: str) -> None:
    """A field that is back at what it held leaves nothing to undo."""
    campaign = library.read(key)
    if (step := campaign.step) and step.visit == visit and step.last < campaign.number:
        library.write(key, steps.popped(library, key, campaign), tap)


def before_last_step(library: Library, key: str) -> Table | None:
    """The table as Undo would leave it."""
    campaign = library.read(key)
    if (step := campaign.step) is None:
        return None
    try:
        entries = pages.entries(library, key, range(step.place, campaign.end))
        return Replay(campaign.state(), entries).following([], {}).state.table
    except RulesError:
        return None
