"""What a file or a link holds: campaigns with their rolls, other rolls, and remembered values."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Campaign, Table
from rulebook.stored.codec import load
from rulebook.stored.log import Entry
from rulebook.stored.reading import VERSION
from rulebook.stored.salvage import load_campaign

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


def as_data(envelope: Envelope) -> dict[str, Any]:
    campaigns = [
        {**{k: v for k, v in vars(campaign).items() if k not in _STAYS_HERE}, "rolls": rolls}
        for campaign, rolls in envelope.parcels
    ]
    rest = {"rolls": envelope.rolls, "values": envelope.values}
    piece = {"piece": envelope.piece} if envelope.piece else {}
    return {"version": VERSION, **piece, "campaigns": campaigns, **rest}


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
    parcels = []
    for index, item in enumerate(_list(data, "campaigns")):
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
