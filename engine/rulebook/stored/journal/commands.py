"""The commands that every game has: for a campaign's own parts, and about other changes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rulebook.errors import RulesError
from rulebook.stored.campaign import NOTES, Secret, State, Table
from rulebook.stored.codec import dump, load_field
from rulebook.stored.journal.change import EVERYONE, Number, Seen
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.prose import Edit
from rulebook.systems.roster import Id


class NameCampaign(NamedTuple):
    name: str

    def changed(self, state: State[Table]) -> State[Table]:
        return replace(state, name=tracking.renamed(state.name, self.name))


class WriteCampaignNotes(NamedTuple):
    edit: Edit

    def changed(self, state: State[Table]) -> State[Table]:
        return replace(state, notes=self.edit.made_to(state.notes, NOTES))


class KeepSecret(NamedTuple):
    secret: Secret

    def changed(self, state: State[Table]) -> State[Table]:
        require(state.secret is None)
        return replace(state, secret=self.secret)


class SettleSecret(NamedTuple):
    tap: str  # that rolled it

    def changed(self, state: State[Table]) -> State[Table]:
        require(state.secret and state.secret.tap == self.tap)
        return replace(state, secret=None)


class PutPart(NamedTuple):
    """One version of a whole part, such as the fight, that the reader picked."""

    part: str
    data: Any

    def changed(self, state: State[Table]) -> State[Table]:
        return state.having({self.part: _loaded(state, self.part, self.data)})


class PutRecord(NamedTuple):
    """The same for one record of a list, such as a prepared enemy."""

    part: str
    data: Any

    def changed(self, state: State[Table]) -> State[Table]:
        (record,) = _loaded(state, self.part, [self.data])
        records = state.parts[self.part]
        is_known = any(each.id == record.id for each in records)
        after = roster.put(records, record) if is_known else (*records, record)
        return state.having({self.part: after})


class DropRecord(NamedTuple):
    part: str
    record: str

    def changed(self, state: State[Table]) -> State[Table]:
        return state.having({self.part: roster.removed(state.parts[self.part], self.record)})


def _loaded(state: State[Table], part: str, data: object) -> Any:
    if part not in state.parts:
        raise RulesError("unknown_choice")
    return load_field(type(state.table) if part in vars(state.table) else State, part, data)


def turning(state: State[Table], goal: State[Table]) -> Iterator[PutPart | PutRecord | DropRecord]:
    """The commands that lead from one state to another, for want of those that did."""
    parts = state.parts
    lists = {name: part for name, part in goal.parts.items() if isinstance(part, tuple)}
    for name, records in lists.items():
        yield from (PutRecord(name, dump(each)) for each in records if each not in parts[name])
    for name, part in goal.parts.items():
        if name not in lists and part != parts[name]:
            yield PutPart(name, dump(part))
    for name, records in lists.items():
        kept = {each.id for each in records}
        yield from (DropRecord(name, each.id) for each in parts[name] if each.id not in kept)


class TakeSheet(NamedTuple):
    """A sheet as another device has it. What it has not seen is then done to it again."""

    character: Id
    data: Any
    seen: Seen  # by author: the changes that are in it
    missing: Seen  # of those, the ones that this journal has in no other form


class LeaveOut(NamedTuple):
    """An author's changes, by their numbers, don't count: at all, or for one character."""

    author: Id
    first: Number
    last: Number
    character: Id = EVERYONE


class CountOnce(NamedTuple):
    """Two people wrote down the same thing. Each side is the labels of its changes."""

    character: Id
    gms: tuple[str, ...]
    players: tuple[str, ...]


class CountBoth(NamedTuple):
    """They were two things after all. This outweighs `CountOnce`."""

    character: Id
    gms: tuple[str, ...]
    players: tuple[str, ...]


Mark = LeaveOut | CountOnce | CountBoth
OfCampaign = (
    NameCampaign | WriteCampaignNotes | KeepSecret | SettleSecret | PutPart | PutRecord | DropRecord
)
