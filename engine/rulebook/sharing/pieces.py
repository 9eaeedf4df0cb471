"""What one person hands to another. A piece starts from a blank campaign, so it holds only what
is put into it here."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rulebook.sharing.envelope import Envelope, Parcel, Piece
from rulebook.sharing.live_address import Address
from rulebook.stored.campaign import Campaign, State, Table
from rulebook.stored.codec import plain
from rulebook.stored.journal.change import Change, Entry, covers, for_sheet, highest
from rulebook.stored.journal.commands import LeaveOut, TakeSheet
from rulebook.stored.journal.journal import Journal, Known
from rulebook.stored.journal.reading import TYPED_WORDS, as_data, mark_of, on_sheet
from rulebook.stored.journal.replay import Replay, is_void
from rulebook.stored.reading import write_json
from rulebook.systems import roster
from rulebook.systems.policy import policy_of

_FEWEST = 20  # changes: the latest go even to one who has them, as their other device may not
_MOST_IN_A_LINK = 800
_ERASED = "…"


def _holding(journal: Journal, parts: Mapping[str, Any], known: Known) -> Journal:
    own = journal.campaign
    state = State(type(own.table)()).having(parts)
    campaign = Campaign(own.version, own.game, state.table, id=own.id, joined=own.joined)
    return Journal(campaign.holding(state), Replay(state), known)


def _for_players(journal: Journal) -> tuple[dict[str, Any], int]:
    """The GM's name and rules, and a number that grows with every change to the campaign."""
    state = journal.state
    names = ("name", *policy_of(type(state.table)).for_players)
    return {name: state.parts[name] for name in names}, sum(journal.seen.values())


def invitation(journal: Journal) -> Envelope:
    parts, revision = _for_players(journal)
    parcel = Parcel(_holding(journal, parts, Known(revision=revision)), from_gm=True)
    return Envelope((parcel,), piece=Piece.INVITATION)


def live_invitation(campaign: Campaign[Table], address: Address) -> Envelope:
    """Only the name: the rest comes once the GM has let its reader in."""
    journal = Journal(campaign, Replay(campaign.state()), Known())
    parcel = Parcel(_holding(journal, {"name": campaign.name}, Known(revision=1)), from_gm=True)
    return Envelope((parcel,), piece=Piece.INVITATION, live=address)


def records(journal: Journal, chosen: Mapping[str, Iterable[str]]) -> Envelope:
    parts = {
        name: tuple(roster.find(journal.state.parts[name], each) for each in dict.fromkeys(ids))
        for name, ids in chosen.items()
    }
    alone = _holding(journal, parts, Known())
    alone = replace(alone, campaign=replace(alone.campaign, id="", joined=False))
    return Envelope((Parcel(alone),), piece=Piece.RECORDS)


def character(
    journal: Journal,
    who: str,
    *,
    as_gm: bool,
    whole: bool = False,
    sizes: Sequence[Callable[[Envelope], bool]] = (),
    fewest: int = _FEWEST,
) -> Envelope:
    """The sheet, with all the changes that the other end is not known to have.

    `sizes` say whether it fits, the smallest first. To fit one, the oldest changes are left out.
    """
    sheet = roster.find(journal.state.table.characters, who)
    shown = partial(_as_shown, write_json(plain(sheet))) if as_gm else as_data
    changes = list(_changes_to(journal, who, shown))
    parts, revision = _for_players(journal) if as_gm else ({}, 0)
    seen, dropped = journal.seen_of(who), journal.dropped_of(who)

    def with_latest(count: int) -> Envelope:
        start = max(0, len(changes) - count)
        floor = highest(dropped, *({c.author: c.number} for c in changes[:start]))
        known = Known(
            seen=for_sheet(seen, who), dropped_for_sheets=for_sheet(floor, who), revision=revision
        )
        alone = _holding(journal, {"characters": (sheet,), **parts}, known)
        replay = replace(alone.replay, entries=tuple(map(Entry, changes[start:])))
        parcel = Parcel(replace(alone, replay=replay), from_gm=as_gm)
        return Envelope((parcel,), piece=Piece.CHARACTER)

    heard = {} if whole else journal.known.heard.get(who, {})
    unheard = (n for n, c in enumerate(changes) if c.number > heard.get(c.author, 0))
    lacked = len(changes) - next(unheard, len(changes))
    most = max(lacked, fewest)
    for fits in sizes:
        counts = range(min(most, _MOST_IN_A_LINK), min(lacked, _FEWEST) - 1, -1)
        if fits(with_latest(counts[-1])):
            return with_latest(_first(counts, with_latest, fits))
    return with_latest(most)


def _first(
    counts: range, packed: Callable[[int], Envelope], fits: Callable[[Envelope], bool]
) -> int:
    return counts[bisect_left(counts, True, key=lambda count: fits(packed(count)))]


def is_cut_short(sent: Envelope, journal: Journal) -> bool:
    """Whether a character's link leaves out changes that the other end is not known to have."""
    (parcel,) = sent.parcels
    (sheet,) = parcel.campaign.table.characters
    has = highest(journal.known.heard.get(sheet.id, {}), journal.dropped_of(sheet.id))
    return not covers(has, parcel.journal.dropped_of(sheet.id))


def _changes_to(journal: Journal, who: str, shown: Callable[[Any], Any]) -> Iterator[Change]:
    """The one filter on what leaves with a sheet: commands about it alone, and marks on those."""
    kind, entries = type(journal.state.table), journal.replay.entries
    labels = set()
    for index, entry in enumerate(entries):
        change = entry.change
        if who not in change.sheets or change.label in labels:
            continue
        labels.add(change.label)
        mark = mark_of(change)
        if isinstance(mark, TakeSheet) or (
            entry.refused and is_void(kind, change, entries[:index])
        ):
            continue
        mark = mark._replace(character=who) if isinstance(mark, LeaveOut) else mark
        commands = [shown(each) for each in ([mark] if mark else on_sheet(kind, change, who))]
        bare = Change(change.author, change.number, (), by_player=change.by_player, only=who)
        if len(commands) == 1:
            yield replace(bare, command=commands[0], sheets=(who,))
        elif commands:
            yield replace(bare, retold=tuple(commands), sheets=(who,))


def _as_shown(sheet: str, command: Any) -> Any:
    """Without the words that the GM wrote on this sheet and has since removed."""

    def kept(value: Any, is_words: bool) -> Any:
        if isinstance(value, dict):
            return {name: kept(item, name in TYPED_WORDS) for name, item in value.items()}
        if isinstance(value, list):
            return [kept(item, is_words) for item in value]
        is_gone = is_words and isinstance(value, str) and write_json(value)[1:-1] not in sheet
        return _ERASED if is_gone else value

    name, *arguments = as_data(command)
    pairs = zip(command._fields, arguments, strict=True)
    return [name, *(kept(argument, field in TYPED_WORDS) for field, argument in pairs)]
