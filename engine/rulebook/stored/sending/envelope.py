"""What a file or a link holds: campaigns with their rolls, other rolls, and remembered values."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.stored import log
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.codec import load
from rulebook.stored.library import CAMPAIGNS, MOST_CAMPAIGNS, Library
from rulebook.stored.log import Entry
from rulebook.stored.reading import VERSION, read_versioned
from rulebook.stored.salvage import load_campaign

MAX_MB = 40
MAX_BYTES = MAX_MB * 2**20
VALUES = "values/"
LONGEST_VALUE = 500
MOST_VALUES = 1_000
_STAYS_HERE = ("history", "deleted", "copied")


class Piece(StrEnum):
    """A part of one campaign, made for somebody else."""

    CHARACTER = "character"
    INVITATION = "invitation"
    RECORDS = "records"


class Parcel(NamedTuple):
    campaign: Campaign[Table]
    rolls: tuple[Entry, ...] = ()


class Envelope(NamedTuple):
    parcels: tuple[Parcel, ...]
    rolls: tuple[Entry, ...] = ()  # of no campaign
    values: Mapping[str, str] = {}
    damage: tuple[RulesError, ...] = ()  # why a record that came in it was left out
    piece: Piece | None = None


def gathered(library: Library, only: str = "", *, with_log: bool = True) -> Envelope:
    """The campaign with this key, or else everything. The open campaigns come first."""
    documents = library.documents
    documents.need(CAMPAIGNS, *([log.ROLLS, VALUES] if with_log else []))

    def rolls(key: str) -> tuple[Entry, ...]:
        found = log.entries(documents, log.folder(key)).values() if with_log else ()
        return tuple(replace(entry, came_with="") for entry in found)

    live = [(key, c) for key, c in library.readable() if not c.deleted and only in ("", key)]
    # A reader may have rolled without ever saving anything.
    unsaved = {library.open_key(game) for game in library.kinds} - set(library.all_keys())
    live += [(key, library.read(key)) for key in sorted(unsaved) if only in ("", key)]
    live.sort(key=lambda item: (item[1].game, item[0] != library.open_key(item[1].game)))
    parcels = (Parcel(campaign, rolls(key)) for key, campaign in live)
    worth_sending = tuple(
        p for p in parcels if p.rolls or p.campaign.stamps or not p.campaign.is_blank
    )
    if only or not with_log:
        return Envelope(worth_sending)
    values = {name.removeprefix(VALUES): text for name, text in documents.folder(VALUES).items()}
    return Envelope(worth_sending, rolls(log.LOOSE), dict(sorted(values.items())))


def as_data(envelope: Envelope) -> dict[str, object]:
    campaigns = [
        {**{k: v for k, v in vars(campaign).items() if k not in _STAYS_HERE}, "rolls": rolls}
        for campaign, rolls in envelope.parcels
    ]
    rest = {"rolls": envelope.rolls, "values": envelope.values}
    piece = {"piece": envelope.piece} if envelope.piece else {}
    return {"version": VERSION, **piece, "campaigns": campaigns, **rest}


def as_file(envelope: Envelope) -> str:
    """Laid out for reading where that fits. What it gives can always be imported."""
    for indent in (1, None):
        text = json.dumps(as_data(envelope), ensure_ascii=False, indent=indent, default=vars)
        if len(text.encode(errors="replace")) + text.count("\n") < MAX_BYTES:  # Notepad adds \r
            return text
    raise DataError("too_much_for_a_file", limit=MAX_MB)


def from_file(content: bytes, kinds: Mapping[str, type[Table]]) -> Envelope:
    return require_something(from_data(decoded(content), kinds))


def decoded(content: bytes) -> dict[str, Any]:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise DataError("not_unicode") from None
    return read_versioned(text)


def require_something(envelope: Envelope) -> Envelope:
    if not (envelope.parcels or envelope.rolls or envelope.values):
        raise envelope.damage[0] if envelope.damage else DataError("nothing_to_import")
    return envelope


def from_data(data: dict[str, Any], kinds: Mapping[str, type[Table]]) -> Envelope:
    """An envelope of any version, or a stored document that was downloaded to be repaired."""
    if data["version"] == 1:
        data = import_module("rulebook.stored.migrations.v1").envelope(data)
    elif "table" in data:
        data = {"campaigns": [data]}
    odd = sorted(data.keys() - {"version", "piece", "campaigns", "rolls", "values"})
    damage: list[RulesError] = [DataError("not_a_backup", name=name[:60]) for name in odd]
    campaigns = _list(data, "campaigns")
    if len(campaigns) > MOST_CAMPAIGNS:
        raise DataError("too_many_campaigns", limit=MOST_CAMPAIGNS)
    parcels = []
    for index, item in enumerate(campaigns):
        own: list[RulesError] = []
        try:
            parcels.append(_parcel(item, kinds, own))
        except RulesError as error:
            own = [error]
        damage += [error.at("campaigns", index) for error in own]
    if "piece" in data:
        return _piece(load(Piece, data["piece"]), parcels, damage)
    rolls = _rolls(data, damage)
    return Envelope(tuple(parcels), rolls, _values(data.get("values")), tuple(damage))


def _piece(piece: Piece, parcels: list[Parcel], damage: list[RulesError]) -> Envelope:
    count = 1 if piece is Piece.CHARACTER else 0
    if [len(parcel.campaign.table.characters) for parcel in parcels] != [count]:
        raise damage[0] if damage else DataError("nothing_to_import")
    return Envelope((Parcel(parcels[0].campaign),), damage=tuple(damage), piece=piece)


def _list(data: dict[str, Any], name: str) -> list[Any]:
    items = data.get(name, [])
    if not isinstance(items, list):
        raise DataError("expected_list").at(name)
    return items


def _parcel(data: Any, kinds: Mapping[str, type[Table]], damage: list[RulesError]) -> Parcel:
    if not isinstance(data, dict):
        raise DataError("expected_dict")
    if not isinstance(data.get("game"), str) or data["game"] not in kinds:
        raise DataError("expected_one_of", choices=", ".join(kinds)).at("game")
    own = {name: item for name, item in data.items() if name != "rolls"}
    campaign, left_out = load_campaign(kinds[data["game"]], own)
    if campaign.version != VERSION:
        raise DataError("newer_version")
    damage += left_out
    return Parcel(campaign, _rolls(data, damage))


def _rolls(data: dict[str, Any], damage: list[RulesError]) -> tuple[Entry, ...]:
    def readable() -> Iterable[Entry]:
        for index, item in enumerate(_list(data, "rolls")):
            try:
                entry = load(Entry, item)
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
