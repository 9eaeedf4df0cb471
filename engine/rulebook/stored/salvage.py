"""Load a campaign so that one bad record costs no more than itself."""

from dataclasses import fields, replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.stored.campaign import Campaign, T
from rulebook.stored.codec import dump, load
from rulebook.stored.stamps import overwritten

MOST_DAMAGE = 100
_LONG_AGO = 1
_OPTIONAL = {field.name for field in fields(Campaign) if field.kw_only}


def load_campaign(kind: type[T], data: Any) -> tuple[Campaign[T], list[RulesError]]:
    """The campaign, and why each missing record was left out. It cuts them out of `data`."""
    damage: list[RulesError] = []
    lost: list[str] = []
    while True:
        try:
            campaign: Campaign[T] = load(Campaign, data, kind)
        except RulesError as error:
            if error.path[:1] in (("history",), ("stamps",)):
                del data[error.path[0]]  # these only help, and nobody is told
            elif len(damage) < MOST_DAMAGE and (
                _cut_from_record(data, error, lost) or _cut_out(data, error, dump(kind()))
            ):
                damage.append(error)
                data.pop("history", None)  # its edits count on what was cut
            else:
                raise
        else:
            campaign = replace(campaign, table=campaign.table.mended())
            return _without_stamps_of_lost(campaign, lost) if damage else campaign, damage


def _without_stamps_of_lost(campaign: Campaign[T], lost: list[str]) -> Campaign[T]:
    """What was cut out must not look removed on purpose, or its repaired copy would stay out."""
    blank = campaign.blank_parts
    filled = {name: part for name, part in campaign.parts.items() if part != blank[name]}
    records = {
        (name, r.id) for name, part in filled.items() if isinstance(part, tuple) for r in part
    }
    stamps = {
        key: time
        for key, time in campaign.stamps.items()
        if key in filled or tuple(key.split("/")[:2]) in records
    }
    # With no stamp of its own, a gap in a record would be as new as the record.
    return replace(campaign, stamps=overwritten(stamps, dict.fromkeys(lost, _LONG_AGO)))


def _cut_from_record(data: Any, error: RulesError, lost: list[str]) -> bool:
    """Remove a bad attack, skill or the like from its owner, and add its stamp's key to `lost`."""
    holder, key, depth = data, [], 0
    for step in error.path:
        if not isinstance(step, int):
            holder = holder.get(step)
            key.append(step)
            continue
        record, depth = holder[step], depth + 1
        if not (isinstance(record, dict) and isinstance(record.get("id"), str)):
            return False
        key.append(record["id"])
        if depth == 2:
            del holder[step]
            lost.append("/".join(key[1:]))
            return True
        holder = record
    return False


def _cut_out(data: Any, error: RulesError, blank_table: dict[str, Any]) -> bool:
    """Remove the outermost list item on the path; failing that, empty the part that it is in."""
    holder, path = data, error.path
    for depth, step in enumerate(path, start=1):
        if isinstance(step, int):
            del holder[step]
            return True
        holder = holder[step] if depth < len(path) else None
    match path:
        case (str(name),) if error.code == "field_unknown":
            del data[name]
        case ("table", str(name)) if error.code == "field_unknown":
            del data["table"][name]
        case (str(part), *_) if part in _OPTIONAL:
            del data[part]
        case ("table",) if error.code == "bad_id":
            return _cut_last_with(data["table"], error.details["id"])
        case ("table", str(part)) if error.code == "expected_list":
            data["table"][part] = []
        case ("table", str(part), *_) if isinstance(blank_table.get(part), dict):
            data["table"][part] = blank_table[part]
        case _:
            return False
    return True


def _cut_last_with(table: dict[str, Any], record_id: object) -> bool:
    for records in reversed([part for part in table.values() if isinstance(part, list)]):
        for index in reversed(range(len(records))):
            if records[index]["id"] == record_id:
                del records[index]
                return True
    return False
