"""A sheet's changes in a letter: the same that its link would carry, taken in without a preview."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from rulebook.errors import DataError
from rulebook.sharing import envelope, pieces, roles, sheets, versions
from rulebook.sharing.envelope import Envelope, Parcel, Piece
from rulebook.sharing.live import letters, window
from rulebook.sharing.live.letters import Held
from rulebook.sharing.live.window import Window
from rulebook.sharing.meeting import Choices, Meeting
from rulebook.sharing.versions import Take
from rulebook.stored import steps
from rulebook.stored.campaign import Table
from rulebook.stored.codec import fingerprint
from rulebook.stored.journal import door, pages
from rulebook.stored.journal.change import covers
from rulebook.stored.journal.commands import CountBoth, LeaveOut
from rulebook.stored.journal.journal import Journal
from rulebook.stored.library import Library, game_of
from rulebook.systems.policy import policy_of


def fingerprint_of(table: Table, who: str) -> str:
    """Empty if there is no such character."""
    return next((fingerprint(each) for each in table.characters if each.id == who), "")


def rules_of(table: Table, name: str) -> str:
    return fingerprint([name, *(getattr(table, n) for n in policy_of(type(table)).for_players)])


class Sheets:
    """One campaign's journal for the length of one request. It is read only if it is needed."""

    def __init__(self, library: Library, key: str, tap: str, end: Window) -> None:
        self.library, self.key, self.tap, self._window = library, key, tap, end
        self._journal: Journal | None = None

    @property
    def window(self) -> Window:
        return window.moved_on(self._window, self._journal) if self._journal else self._window

    @property
    def journal(self) -> Journal:
        """Read afresh after a command, which goes past this class."""
        head, own = self.library.read(self.key), self._journal
        if own is None or replace(own.campaign, first=head.first) != head:
            own = self._journal = window.read(self.library, self.key, self.tap, self._window)
        return own

    def _whole(self) -> Journal:
        self._window, self._journal = Window(), pages.read(self.library, self.key, self.tap)
        return self._journal

    def held(self, who: str, rules: str = "") -> Held:
        sheet = fingerprint_of(self.library.read(self.key).table, who)
        return Held(seen=self.journal.seen_of(who) if sheet else {}, sheet=sheet, rules=rules)

    def rules(self) -> Any:
        return envelope.as_data(pieces.invitation(self.journal))

    def outgoing(self, who: str, theirs: Held, *, as_gm: bool) -> Any:
        """None if the other end has it all. A GM's sheet also goes whenever the two differ."""
        own, journal = self.held(who), self.journal
        if not own.sheet:
            return None
        lacks = not (theirs.sheet and covers(theirs.seen, journal.dropped_of(who)))
        if lacks and theirs.sheet and not as_gm:
            journal = self._whole()
        heard = theirs.seen if theirs.sheet else own.seen  # a first copy needs no past
        journal = journal.knowing(heard={who: heard})
        sent = pieces.character(journal, who, as_gm=as_gm, sizes=[_fits], fewest=0)
        differs = as_gm and theirs.sheet != own.sheet
        if not (lacks or differs or sent.parcels[0].journal.replay.entries):
            return None
        self._close_visit()
        return envelope.as_data(sent)

    def _close_visit(self) -> None:
        """A keystroke replaces the last one's change, which must not happen once that has left."""
        head = self.library.read(self.key)
        if head.step and head.step.visit:
            closed = replace(head, step=replace(head.step, visit=""))
            self.library.write(self.key, closed, self.tap)

    def parcel(self, data: Any, piece: Piece) -> Parcel:
        """Anything that can't be read in full is refused, since nobody will see a preview."""
        if not isinstance(data, dict) or data.get("version") != self.library.read(self.key).version:
            raise DataError("newer_version")
        game = game_of(self.key)
        came = envelope.from_data(data, {game: self.library.kinds[game]})
        if came.damage or came.piece is not piece:
            raise DataError("newer_version")
        return came.parcels[0]

    def from_player(self, parcel: Parcel) -> Meeting:
        """Two sheets with no past in common are both kept, and the GM's stays the seat's."""
        (sheet,) = parcel.campaign.table.characters
        own_id = self.library.read(self.key).id
        theirs = replace(parcel.campaign, id=own_id, joined=True)
        parcel = replace(parcel, journal=replace(parcel.journal, campaign=theirs), from_gm=False)
        both = Choices(takes={versions.name_of("characters", sheet.id): Take.BOTH})
        return self._taken(parcel, lambda here: roles.sheet_met(here, parcel, both, plays=False))

    def from_gm(self, parcel: Parcel) -> Meeting:
        """One that can't be added up waits until the GM has the player's changes."""

        def met(here: Journal) -> Meeting:
            meeting = roles.sheet_met(here, parcel, Choices(), plays=False)
            return Meeting(here) if meeting.versions else meeting

        return self._taken(parcel, met)

    def mark(self, who: str, marks: Iterable[LeaveOut | CountBoth]) -> None:
        here = self._whole()
        after = here.with_own((each, [who]) for each in marks)
        door.require_nothing_lost(here.replay, after.replay)
        self._save(here, after)

    def take_rules(self, parcel: Parcel) -> None:
        here = self.journal
        self._save(here, roles.invitation_met(here, parcel).after)

    def _taken(self, parcel: Parcel, met: Callable[[Journal], Meeting]) -> Meeting:
        (sheet,) = parcel.campaign.table.characters
        here, there, who = self.journal, parcel.journal, sheet.id
        reaches_back = not covers(there.seen_of(who), here.dropped_of(who))
        reaches_back |= sheets.withdraws_what_is_gone(here, there.replay.changes, who)
        if reaches_back and not window.is_whole(self.library, self.key, here):
            here = self._whole()
        meeting = met(here)
        self._save(here, meeting.after)
        return meeting

    def _save(self, here: Journal, after: Journal) -> None:
        if has_news := after.replay.entries != here.replay.entries:
            after = replace(after, campaign=steps.interrupted(after.campaign))
        if has_news or (after.campaign, after.known) != (here.campaign, here.known):
            window.save(self.library, self.key, here, after, self.tap)
            self._journal = None
            self._journal = self.journal


def _fits(sent: Envelope) -> bool:
    return letters.leaves_room(envelope.as_data(sent))
