"""What a file or a link holds: campaigns with their journals and rolls, and remembered values."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.sharing.live_address import Address
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, State, Table
from rulebook.stored.codec import dump, fingerprint, load, load_field, plain
from rulebook.stored.journal.change import Change, Entry
from rulebook.stored.journal.journal import LENGTH, Journal, Known
from rulebook.stored.journal.replay import Replay
from rulebook.stored.migrations import v2
from rulebook.stored.reading import VERSION
from rulebook.stored.salvage import load_campaign

VALUES = "values/"
LONGEST_VALUE = 500
MOST_VALUES = 1_000
_TRAVELS = (
    "version",
    "game",
    "id",
    "name",
    "secret",
    "joined",
    "players",
    "inherited",
    "chosen",
    "changed",
)
_RUNS_ON = ("author", "by_player", "sheets", "only")  # as in the change before, unless given

Kinds = Mapping[str, type[Table]]


class Piece(StrEnum):
    """A part of one campaign, made for somebody else."""

    CHARACTER = "character"
    INVITATION = "invitation"
    RECORDS = "records"


@dataclass(frozen=True)
class Parcel:
    journal: Journal
    _: KW_ONLY
    rolls: tuple[log.Entry, ...] = ()
    from_gm: bool = False
    is_damaged: bool = False  # some of its records or changes could not be read

    @property
    def campaign(self) -> Campaign[Table]:
        return self.journal.campaign


class Envelope(NamedTuple):
    parcels: tuple[Parcel, ...]
    rolls: tuple[log.Entry, ...] = ()  # of no campaign
    values: Mapping[str, str] = {}
    damage: tuple[RulesError, ...] = ()  # why something that came in it was left out
    piece: Piece | None = None
    live: Address | None = None  # of the live table that an invitation is to


def as_data(envelope: Envelope) -> dict[str, Any]:
    piece = {"piece": envelope.piece} if envelope.piece else {}
    live = {"live": plain(envelope.live)} if envelope.live else {}
    return {
        "version": VERSION,
        **piece,
        **live,
        "campaigns": list(map(_parcel_data, envelope.parcels)),
    }


def _parcel_data(parcel: Parcel) -> dict[str, Any]:
    journal, state = parcel.journal, parcel.journal.state
    blank = vars(type(state.table)())
    table = {name: part for name, part in vars(state.table).items() if part != blank[name]}
    own = {name: getattr(journal.campaign.holding(state), name) for name in _TRAVELS}
    known = replace(journal.known, seen=journal.seen, heard={}, sealed=0)
    changes = list(_shortened(journal.replay.changes))
    more = {"from_gm": parcel.from_gm, "check": fingerprint(state), "changes": changes}
    past = {name: part for name, part in (plain(known) | more).items() if part}
    whole = {**own, "notes": state.notes, "table": table, "journal": past}
    return {name: plain(part) for name, part in whole.items() if part}


def _shortened(changes: Iterable[Change]) -> Iterator[dict[str, Any]]:
    last = Change("", 0, ())
    for change in changes:
        same = [name for name in _RUNS_ON if getattr(change, name) == getattr(last, name)]
        same += ["number"] * (change.number == last.number + 1)
        data = plain(change) | {name: getattr(change, name) for name in _RUNS_ON}
        yield {name: part for name, part in data.items() if name not in same}
        last = change


def _lengthened(items: list[Any], damage: list[RulesError]) -> Iterator[Change]:
    last: dict[str, Any] = {"author": "", "number": 0}
    for index, item in enumerate(items):
        number = last["number"] + 1 if type(last["number"]) is int else 0
        data = {**last, "number": number, **(item if isinstance(item, dict) else {})}
        last = {name: data[name] for name in ("number", *_RUNS_ON) if name in data}
        try:
            yield load(Change, data)
        except RulesError as error:
            damage.append(error.at("journal", "changes", index))


def require_something(envelope: Envelope) -> Envelope:
    if not (envelope.parcels or envelope.rolls or envelope.values):
        raise envelope.damage[0] if envelope.damage else DataError("nothing_to_import")
    return envelope


def from_data(data: dict[str, Any], kinds: Kinds) -> Envelope:
    """An envelope of any version, or a stored document that was downloaded to be repaired."""
    if data["version"] == 1:
        data = import_module("rulebook.stored.migrations.v1").envelope(data)
    if data["version"] == 2:
        data = v2.envelope(data)
    elif "table" in data:
        data = {"campaigns": [data]}
    odd = sorted(data.keys() - {"version", "piece", "live", "campaigns", "rolls", "values"})
    damage: list[RulesError] = [DataError("not_a_backup", name=name[:60]) for name in odd]
    parcels = []
    for index, item in enumerate(_list(data, "campaigns")):
        own: list[RulesError] = []
        try:
            parcels.append(parcel_from(item, kinds, own))
        except RulesError as error:
            own = [error]
        damage += [error.at("campaigns", index) for error in own]
    if "piece" in data:
        piece = _piece(load(Piece, data["piece"]), parcels, damage)
        is_live = "live" in data and piece.piece is Piece.INVITATION
        return piece._replace(live=load(Address, data["live"])) if is_live else piece
    rolls = _rolls(data, damage)
    return Envelope(tuple(parcels), rolls, _values(data.get("values")), tuple(damage))


def _piece(piece: Piece, parcels: list[Parcel], damage: list[RulesError]) -> Envelope:
    count = 1 if piece is Piece.CHARACTER else 0
    if [len(parcel.campaign.table.characters) for parcel in parcels] != [count]:
        raise damage[0] if damage else DataError("nothing_to_import")
    return Envelope((replace(parcels[0], rolls=()),), damage=tuple(damage), piece=piece)


def _list(data: dict[str, Any], name: str) -> list[Any]:
    items = data.get(name, [])
    if not isinstance(items, list):
        raise DataError("expected_list").at(name)
    return items


def parcel_from(data: Any, kinds: Kinds, damage: list[RulesError]) -> Parcel:
    if not isinstance(data, dict):
        raise DataError("expected_dict")
    if not isinstance(data.get("game"), str) or data["game"] not in kinds:
        raise DataError("expected_one_of", choices=", ".join(kinds)).at("game")
    kind, table = kinds[data["game"]], data.get("table", {})
    own = {name: part for name, part in data.items() if name not in ("notes", "journal", "rolls")}
    own["table"] = dump(kind()) | table if isinstance(table, dict) else table
    campaign, left_out = load_campaign(kind, own)
    if campaign.version != VERSION:
        raise DataError("newer_version")
    damage += left_out
    state = campaign.state(_notes(data, damage))
    kept = {name: getattr(campaign, name) for name in (*_TRAVELS, "deleted", "copied")}
    campaign = Campaign(table=state.table, **kept).holding(state)
    parcel = _with_journal(campaign, state, data.get("journal"), damage)
    return replace(parcel, is_damaged=bool(damage) or parcel.is_damaged, rolls=_rolls(data, damage))


def _notes(data: dict[str, Any], damage: list[RulesError]) -> str:
    try:
        return str(load_field(State, "notes", data.get("notes", "")))
    except RulesError as error:
        damage.append(error.at("notes"))
        return ""


def _with_journal(
    campaign: Campaign[Table], state: State[Table], data: Any, damage: list[RulesError]
) -> Parcel:
    """A state that is not the one that its journal led to, as one edited by hand, has no past."""
    past = dict(data) if isinstance(data, dict) else {}
    items, check = past.pop("changes", []), past.pop("check", "")
    from_gm = past.pop("from_gm", False) is True
    try:
        known = load(Known, past)
    except RulesError as error:
        damage.append(error.at("journal"))
        known, check = Known(), ""
    if check != fingerprint(state) or not isinstance(items, list) or len(items) > 2 * LENGTH:
        known = replace(Known.from_nothing(state), revision=known.revision)
        return Parcel(Journal(campaign, Replay(state), known), from_gm=from_gm)
    changes = _lengthened(items, damage)
    entries = tuple({change.key: Entry(change) for change in changes}.values())
    journal = Journal(campaign, Replay(state, entries, len(entries)), known)
    return Parcel(journal, from_gm=from_gm, is_damaged=len(entries) < len(items))


def _rolls(data: dict[str, Any], damage: list[RulesError]) -> tuple[log.Entry, ...]:
    def readable() -> Iterable[log.Entry]:
        for index, item in enumerate(_list(data, "rolls")):
            try:
                entry = load(log.Entry, item)
            except RulesError as error:
                damage.append(error.at("rolls", index))
            else:
                yield replace(entry, tap=entry.tap.replace("/", "_") or "_")  # it names a folder

    return tuple(readable())


def _values(data: object) -> dict[str, str]:
    """They are only a convenience, so one that doesn't fit is passed over."""
    pairs = data.items() if isinstance(data, dict) else ()
    fitting = [(k, v) for k, v in pairs if isinstance(v, str) and len(k + v) <= 2 * LONGEST_VALUE]
    return dict(fitting[-MOST_VALUES:])
