"""One round of letters: those that the page has brought, and those that it is to carry."""

from dataclasses import dataclass, field, replace
from typing import Any

from rulebook.sharing.live import letters, seats
from rulebook.sharing.live.letters import ToGm, ToSeat, ToTable
from rulebook.sharing.live.seats import Exchange, Posted
from rulebook.sharing.live.sheets import Sheets
from rulebook.stored.codec import fingerprint
from rulebook.view.call import Call

TABLE = "table"  # in place of a device: everyone who has been let in


@dataclass
class Post:
    call: Call[Any]
    inbox: dict[str, str]  # the latest letter from each device, and the GM's to the table
    is_fresh: bool  # the page has nothing of what was written before
    outbox: dict[str, str | None] = field(default_factory=dict)  # None: it has been confirmed
    unfinished: list[str] = field(default_factory=list)  # whose letters to bring again
    has_more: bool = False  # and to bring them at once
    has_done_one: bool = False  # of the players' deeds

    def __post_init__(self) -> None:
        call = self.call
        self.kept = seats.stored(call.documents, Posted, call.key) or Posted()
        self.sheets = Sheets(call.library, call.key, call.tap, self.kept.window)

    def note(self, **changes: Any) -> None:
        self.kept = replace(self.kept, **changes)

    def exchange(self, device: str) -> Exchange:
        return self.kept.exchanges.get(device, Exchange())

    def update(self, device: str, **changes: Any) -> None:
        changed = replace(self.exchange(device), **changes)
        self.note(exchanges={**self.kept.exchanges, device: changed})

    def is_due(self, to: str, gist: object) -> bool:
        """Only if the gist has changed: a letter itself has numbers that change at every tap."""
        earlier, own = self.exchange(to).gist, fingerprint(gist)
        if own != earlier:
            self.update(to, gist=own)
        return self.is_fresh or own != earlier

    def write(self, to: str, letter: ToGm | ToSeat | ToTable) -> bool:
        """Gives whether it was short enough to go."""
        serial = self.kept.serial + 1
        if text := letters.written(replace(letter, serial=serial)):
            self.note(serial=serial)
            self.outbox[to] = text
        return bool(text)

    def close(self) -> None:
        seats.store(
            self.call.documents, self.call.key, replace(self.kept, window=self.sheets.window)
        )
