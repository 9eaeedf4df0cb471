"""Take back a campaign's last step: in every campaign that it changed, and in the log."""

from dataclasses import replace

from rulebook.errors import DataError
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Step, Table
from rulebook.stored.library import CAMPAIGNS, Library, game_of

IMPORTED = "table.imported"


def undo(library: Library, key: str, tap: str, now: int) -> list[Campaign[Table]]:
    """Gives the other campaigns that keep the step, because they have changed since."""
    if not (history := library.read(key).history):
        raise DataError("nothing_to_undo")
    step = history[-1]
    library.documents.need(*(CAMPAIGNS + other for other in step.also_in if other != log.LOOSE))
    for name in step.made:
        library.documents.put(name, None)
    changed_since, restored = [], []
    for each in dict.fromkeys((key, *step.also_in)):
        if each == log.LOOSE:
            _take_back_rolls(library, each, step)
            continue
        campaign = library.read(each)
        taps = [earlier.tap for earlier in campaign.history]
        if taps[-1:] == [step.tap]:
            _take_back_rolls(library, each, step)
            library.write(each, before := campaign.undone(now), tap)
            restored.append(each)
            if campaign.deleted and not before.deleted:
                library.switch_to(each)
        elif step.tap in taps:
            changed_since.append(campaign)
    for each in restored:
        _leave_if_gone(library, each, step, tap)
    return changed_since


def _leave_if_gone(library: Library, key: str, step: Step, tap: str) -> None:
    """Undo may put a campaign back in the bin, or empty one that the step had made."""
    campaign, game = library.read(key), game_of(key)
    is_empty = bool(step.also_in) and campaign.is_blank and not campaign.history
    if library.open_key(game) == key and (campaign.deleted or is_empty):
        live = [k for k in library.others(key) if campaign.deleted or not library.read(k).is_blank]
        live.sort(key=lambda other: other not in step.also_in)
        library.switch_to(next(iter(live), f"{game}/{tap}" if campaign.deleted else key))
    if is_empty and library.open_key(game) != key and not library.documents.folder(log.folder(key)):
        library.documents.put(CAMPAIGNS + key, None)


def _take_back_rolls(library: Library, key: str, step: Step) -> None:
    documents = library.documents
    if step.what != IMPORTED:
        log.amend(documents, key, step.tap, lambda entry, _: replace(entry, undone=True))
        return
    for name, text in documents.folder(log.folder(key)).items():
        if step.tap in text and (entry := log.read_entry(text)) and entry.came_with == step.tap:
            documents.put(name, None)
