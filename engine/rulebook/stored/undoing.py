"""Take back a campaign's last step: in every campaign that it changed, and in the log."""

from contextlib import suppress
from dataclasses import replace

from rulebook.errors import DataError, RulesError
from rulebook.stored import log, steps
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.journal import door, pages
from rulebook.stored.journal.commands import LeaveOut, turning
from rulebook.stored.library import CAMPAIGNS, Library, game_of
from rulebook.stored.migrations.v2 import before_step
from rulebook.stored.steps import Before

IMPORTED = "table.imported"


def undo(library: Library, key: str, tap: str) -> list[Campaign[Table]]:
    """Gives the other campaigns that keep the step, because they have changed since."""
    if (step := library.read(key).step) is None:
        raise DataError("nothing_to_undo")
    keys = [each for each in dict.fromkeys((key, *step.also_in)) if each != log.LOOSE]
    entries = [pages.page(key, place) for place in range(step.place, library.read(key).end)]
    own = steps.document(key, step.count), log.folder(key, step.tap), *entries
    library.documents.need(*own, *(CAMPAIGNS + each for each in keys))
    if log.LOOSE in step.also_in:
        _take_back_rolls(library, log.LOOSE, step)
    changed_since, restored = [], []
    for each in keys:
        campaign = library.read(each)
        if campaign.step and campaign.step.tap == step.tap:
            _take_back_rolls(library, each, step)
            _take_back(library, each, campaign.step, tap)
            restored.append(each)
            if campaign.deleted and not library.read(each).deleted:
                library.switch_to(each)
        elif campaign.step and step.what == IMPORTED:
            changed_since.append(campaign)
    for each in restored:
        _leave_if_gone(library, each, step, tap)
    return changed_since


def _take_back(library: Library, key: str, step: Step, tap: str) -> None:
    before = steps.before(library, key, step)
    if CAMPAIGNS + key in before.documents:
        _restore(library, key, step, before, tap)
        return
    if before.edits:
        before = _follow_edits(library, key, before, tap)
    campaign = steps.popped(library, key, door.withdrawn(library, key, step))
    # Choosing a character is no step, so a later choice stays unless this step made it.
    is_there = any(each.id == campaign.chosen for each in campaign.table.characters)
    chosen = campaign.chosen if is_there else before.chosen
    library.write(key, replace(campaign, chosen=chosen, deleted=before.deleted), tap)


def _follow_edits(library: Library, key: str, before: Before, tap: str) -> Before:
    journal = pages.read(library, key, tap)
    goal, chosen, deleted = before_step(journal.campaign, journal.state, before.edits)
    pages.save(library, key, journal, journal.doing(turning(journal.state, goal)), tap)
    return replace(before, chosen=chosen, deleted=deleted)


def _restore(library: Library, key: str, step: Step, before: Before, tap: str) -> None:
    """As if it had never come. This device's own changes since then stay known, as withdrawn."""
    now = pages.read(library, key, tap)
    for name, text in {**before.documents, steps.document(key, step.count): None}.items():
        library.documents.put(name, text)
    with suppress(RulesError):
        then = pages.read(library, key, tap)
        author, since = then.campaign.author, then.campaign.number
        if author != now.campaign.author:  # the import began this journal
            return
        own = [c for c in now.replay.changes if c.source == author and c.number > since]
        kept = {name: getattr(now.campaign, name) for name in ("number", "copied", "oldest_step")}
        after = replace(then, campaign=replace(then.campaign, **kept))
        sheets = {who for c in own if step.first <= c.number <= step.last for who in c.sheets}
        marks = [(LeaveOut(author, step.first, step.last), sorted(sheets))]
        after = after.with_own(marks[: step.last >= step.first], earlier=own)
        pages.save(library, key, then, after, tap)


def _leave_if_gone(library: Library, key: str, step: Step, tap: str) -> None:
    """Undo may put a campaign back in the bin, or empty one that the step had made."""
    campaign, game = library.read(key), game_of(key)
    is_empty = bool(step.also_in) and campaign.is_blank and not campaign.step
    if library.open_key(game) == key and (campaign.deleted or is_empty):
        live = [k for k in library.others(key) if campaign.deleted or not library.read(k).is_blank]
        live.sort(key=lambda other: other not in step.also_in)
        library.switch_to(next(iter(live), f"{game}/{tap}" if campaign.deleted else key))
    if is_empty and library.open_key(game) != key:
        library.erase_if_unused(key)


def _take_back_rolls(library: Library, key: str, step: Step) -> None:
    documents = library.documents
    if step.what != IMPORTED:
        log.amend(documents, key, step.tap, lambda entry, _: replace(entry, undone=True))
        return
    for name, text in documents.folder(log.folder(key)).items():
        if step.tap in text and (entry := log.read_entry(text)) and entry.came_with == step.tap:
            documents.put(name, None)
