"""A campaign with all that it knows of its changes, and of the devices that it has heard from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rulebook.dice import ScriptedFaces
from rulebook.stored.campaign import Campaign, State, Table
from rulebook.stored.codec import fingerprint
from rulebook.stored.journal.applying import given
from rulebook.stored.journal.change import (
    ORIGIN,
    Change,
    Entry,
    Number,
    Seen,
    for_sheet,
    highest,
    of_sheet,
)
from rulebook.stored.journal.commands import TakeSheet
from rulebook.stored.journal.reading import as_data, mark_of
from rulebook.stored.journal.replay import Replay, needed_for

LENGTH = 2_000  # changes


@dataclass(frozen=True, kw_only=True)
class Known:
    seen: Seen = field(default_factory=dict)
    dropped: Seen = field(default_factory=dict)  # up to here the changes are gone
    dropped_for_sheets: Seen = field(default_factory=dict)  # the same, by `AUTHOR.CHARACTER`
    heard: Mapping[str, Seen] = field(default_factory=dict)  # what each sheet's other end has seen
    revision: Number = 0  # of the GM's name and rules, as a player has them
    sealed: Number = 0  # the place of the first entry that can be taken back

    @classmethod
    def from_nothing(cls, state: State[Table]) -> Self:
        """For a state with no past. Equal states, and equal sheets, get the same origins."""
        whole = {ORIGIN + fingerprint(state): 1}
        sheets = {f"{ORIGIN}{fingerprint(c)}.{c.id}": 1 for c in state.table.characters}
        return cls(seen=whole | sheets, dropped=whole, dropped_for_sheets=sheets)


@dataclass(frozen=True)
class Journal:
    campaign: Campaign[Table]  # for what it holds, see `state`
    replay: Replay
    known: Known

    @property
    def state(self) -> State[Table]:
        return self.replay.state

    @property
    def seen(self) -> dict[str, int]:
        return highest(self.known.seen, {self.campaign.author: self.campaign.number})

    def standing(self, character: str) -> list[Entry]:
        """The entries about a character that count."""
        return [entry for entry in self.replay.entries if entry.counts_for(character)]

    def seen_of(self, character: str) -> dict[str, int]:
        """By author: every change to this sheet up to here is in it."""
        marks = (mark_of(entry.change) for entry in self.standing(character) if not entry.refused)
        taken = (mark.seen for mark in marks if isinstance(mark, TakeSheet))
        return highest(of_sheet(self.seen, character), *taken)

    def dropped_of(self, character: str) -> dict[str, int]:
        """By author: up to here, the sheet itself is all there is of its changes."""
        needs = (needed_for(e.change) for e in self.standing(character) if not e.refused)
        return highest(of_sheet(self.known.dropped_for_sheets, character), *needs)

    def knowing(self, **news: Any) -> Self:
        return replace(self, known=replace(self.known, **news))

    def following(self, changes: Sequence[Change]) -> Self:
        return replace(self, replay=self.replay.following(changes, self.seen))

    def with_own(
        self,
        marks: Iterable[tuple[Any, Sequence[str]]],
        *,
        earlier: Sequence[Change] = (),
        brings: bool = False,
    ) -> Self:
        """With the `earlier` changes, then new marks by this device, each with its sheets."""
        author, number = self.campaign.author, self.campaign.number
        new = [
            Change(author, number + count, as_data(mark), sheets=tuple(sheets), brings=brings)
            for count, (mark, sheets) in enumerate(marks, start=1)
        ]
        return self._extended([*earlier, *new], len(new))

    def doing(self, commands: Iterable[Any]) -> Self:
        """With new commands by this device, which roll nothing."""
        state, author, new = self.state, self.campaign.author, []
        for number, command in enumerate(commands, start=self.campaign.number + 1):
            state, change = given(state, command, ScriptedFaces([]), Change(author, number, ()))
            new.append(change)
        return self._extended(new, len(new))

    def _extended(self, changes: Sequence[Change], own: int) -> Self:
        campaign = replace(self.campaign, number=self.campaign.number + own)
        counted = replace(self, campaign=campaign)
        return counted.following([*self.replay.changes, *changes]) if changes else self

    def without_oldest(self, count: int) -> Self:
        """What they did stays in the state. A device that lacks them must take that whole."""
        replay, known = self.replay, self.known
        gone = replace(self, replay=replace(replay, entries=replay.entries[:count]))
        changes = gone.replay.changes
        sheets = {who for change in changes for who in change.sheets}
        own = ({f"{c.author}.{who}": c.number} for c in changes for who in c.sheets)
        lost = [for_sheet(gone.dropped_of(who), who) for who in sheets]
        taken = (m for m in map(mark_of, changes) if isinstance(m, TakeSheet))
        seen = [for_sheet(gone.seen_of(take.character), take.character) for take in taken]
        return replace(
            self,
            campaign=replace(self.campaign, first=self.campaign.first + count),
            replay=replace(
                replay, entries=replay.entries[count:], sealed=max(0, replay.sealed - count)
            ),
            known=replace(
                known,
                seen=highest(known.seen, *seen),
                dropped=highest(known.dropped, *({c.source: c.number} for c in changes)),
                dropped_for_sheets=highest(known.dropped_for_sheets, *own, *lost),
            ),
        )

    def forgetting(self) -> Self:
        """With no entries at all, as when one of them is damaged."""
        seen, party = self.seen, self.state.table.characters
        sheets = (for_sheet(self.seen_of(each.id), each.id) for each in party)
        known = replace(self.known, seen=seen, dropped=seen, dropped_for_sheets=highest(*sheets))
        return replace(self, replay=Replay(self.state), known=known)
