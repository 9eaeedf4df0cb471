"""Load a campaign so that one bad record costs no more than itself."""

from dataclasses import fields, replace
from functools import reduce
from operator import getitem
from typing import Any

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.stored.campaign import Campaign, T
from rulebook.stored.codec import dump, load

MOST_DAMAGE = 100
_OPTIONAL = {field.name for field in fields(Campaign) if field.kw_only}


def load_campaign(kind: type[T], data: Any) -> tuple[Campaign[T], list[RulesError]]:
    """The campaign, and why each missing record was left out. It cuts them out of `data`."""
    damage: list[RulesError] = []
    while True:
        try:
            campaign: Campaign[T] = load(Campaign, data, kind)
        except RulesError as error:
            if error.path[:1] == ("step",):  # nobody is told: it costs only Undo
                del data["step"]
            elif len(damage) < MOST_DAMAGE and (
                _cut_from_record(data, error) or _cut_out(data, error, dump(kind()))
            ):
                damage.append(error)
                data.pop("step", None)  # its changes count on what was cut
            else:
                raise
        else:
            return replace(campaign, table=campaign.table.mended()), damage


def _name_of(record: object) -> str:
    name = record.get("name") if isinstance(record, dict) else ""
    return name[: NAME.limit] if isinstance(name, str) else ""


def _cut_from_record(data: Any, error: RulesError) -> bool:
    """Remove a bad attack, skill or the like, and spare its owner."""
    path = error.path
    depth = next((depth for depth, step in enumerate(path) if isinstance(step, int)), len(path))
    match path[0:1] + path[depth:]:
        case ("table", int(), str(field), int(index), *_):
            owner = reduce(getitem, path[: depth + 1], data)
            error.left_out = f"{_name_of(owner)} · {_name_of(owner[field].pop(index)) or '…'}"
            return True
    return False


def _cut_out(data: Any, error: RulesError, blank_table: dict[str, Any]) -> bool:
    """Remove the outermost list item on the path; failing that, empty the part that it is in."""
    holder, path = data, error.path
    for depth, step in enumerate(path, start=1):
        if isinstance(step, int):
            error.left_out = _name_of(holder.pop(step))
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
