"""Another GM's enemies and encounters, where the reader has some of the same names.

Two GMs who loaded one sample, or pasted one text, hold the same records under different ids.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from rulebook.sharing import campaigns
from rulebook.sharing.envelope import Parcel
from rulebook.sharing.meeting import Choices, Meeting
from rulebook.sharing.versions import Take, name_of
from rulebook.stored.codec import load_field, plain
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.replay import Replay
from rulebook.systems.roster import Named


def _with_ids(data: Any, new: Callable[[str], str | None]) -> Any:
    if isinstance(data, dict):
        return {n: new(item) if n == "id" else _with_ids(item, new) for n, item in data.items()}
    return [_with_ids(item, new) for item in data] if isinstance(data, list) else data


def _paired(mine: Iterable[Named], theirs: Iterable[Named]) -> Mapping[str, Named]:
    """The reader's record, by the id of the one that came. Each is paired once."""
    own, sent = ({each.id: each for each in side} for side in (mine, theirs))
    free = [each for each in own.values() if each.name and each.id not in sent]
    pairs = {}
    for record in (each for each in sent.values() if each.id not in own):
        name = record.name.casefold()
        if namesake := next((each for each in free if each.name.casefold() == name), None):
            free.remove(namesake)
            pairs[record.id] = namesake
    return pairs


def met(here: Journal, parcel: Parcel, choices: Choices) -> Meeting:
    """A namesake counts as another version of the reader's record, which stays unless they say."""
    there, own = parcel.journal.state, here.state.parts
    lists = {name: part for name, part in there.parts.items() if isinstance(part, tuple)}
    pairs = {name: _paired(own[name], part) for name, part in lists.items()}
    ids = {sent: mine.id for each in pairs.values() for sent, mine in each.items()}
    records = {each.id: each.id for name in lists for each in own[name]}

    def as_known_here(record: Named, namesake: Named | None) -> Any:
        """The ids of its own parts, such as weapons, make no difference."""
        data = _with_ids(plain(record), lambda each: ids.get(each, each))
        is_equal = _with_ids(data, records.get) == _with_ids(plain(namesake), records.get)
        return plain(namesake) if is_equal else data

    parts = {
        name: load_field(
            type(there.table), name, [as_known_here(r, pairs[name].get(r.id)) for r in part]
        )
        for name, part in lists.items()
    }
    parcel = replace(parcel, journal=replace(parcel.journal, replay=Replay(there.having(parts))))
    kept = {name_of(name, mine.id): Take.MINE for name in lists for mine in pairs[name].values()}
    choices = replace(choices, takes={**kept, **choices.takes})
    return campaigns.compared(here, parcel, choices, related=False, wanted=True)
