"""Load a campaign so that one bad record costs no more than itself."""

from collections.abc import Iterator
from dataclasses import fields, replace
from functools import reduce
from operator import getitem
from typing import Any

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.stored.campaign import TIME, Campaign, T
from rulebook.stored.codec import dump, load
from rulebook.stored.stamps import LONG_AGO, are_records, overwritten, stamped_changes

MOST_DAMAGE = 100
_HELPERS = ("history", "stamps", "taken_back", "notes_were")
_OPTIONAL = {field.name for field in fields(Campaign) if field.kw_only}


def load_campaign(kind: type[T], data: Any) -> tuple[Campaign[T], list[RulesError]]:
    """The campaign, and why each missing record was left out. It cuts them out of `data`."""
    damage: list[RulesError] = []
    gaps: list[str] = []  # the stamps' keys of the lists that have lost an item
    while True:
        try:
            campaign: Campaign[T] = load(Campaign, data, kind)
        except RulesError as error:
            if error.path[:1] and error.path[0] in _HELPERS:
                _drop_helper(data, error)
            elif len(damage) < MOST_DAMAGE and (
                _cut_from_record(data, error, gaps) or _cut_out(data, error, dump(kind()))
            ):
                damage.append(error)
                data.pop("history", None)  # its edits count on what was cut
            else:
                raise
        else:
            mended = replace(campaign, table=campaign.table.mended())
            return _with_losses_dated(campaign, mended, gaps) if damage else mended, damage


def _drop_helper(data: Any, error: RulesError) -> None:
    """Nobody is told."""
    if error.path[0] == "stamps" and error.path[1:]:
        data["stamps"] = {k: t for k, t in data["stamps"].items() if _is_time(t)}
    else:
        del data[error.path[0]]


def _is_time(value: object) -> bool:
    return type(value) is int and TIME.low <= value <= TIME.high


def _with_losses_dated(cut: Campaign[T], mended: Campaign[T], gaps: list[str]) -> Campaign[T]:
    """What was lost must not look removed on purpose, or a merge would remove its healthy twin."""
    standing = set(_keys_of_contents(mended))

    def stands(key: str) -> bool:
        owner, holder, item = ("/".join(key.split("/")[:length]) for length in (2, 3, 4))
        return owner in standing and (holder not in gaps or item in standing)

    kept = {key: time for key, time in mended.stamps.items() if stands(key)}
    lists = [key for key in gaps if key.rpartition("/")[0] in standing and key.count("/") == 2]
    whole_parts = {key.partition("/")[0] for key in gaps} & kept.keys()  # such as the fight
    # Such as an encounter or a fight without someone who was cut out.
    dependent = [change.path for change in stamped_changes(cut.parts, mended.parts)]
    stamps = kept | dict.fromkeys(lists, LONG_AGO)
    dated = dict.fromkeys((*dependent, *whole_parts), LONG_AGO)
    return replace(mended, stamps=overwritten(stamps, dated))


def _keys_of_contents(campaign: Campaign[T]) -> Iterator[str]:
    """The stamps' keys of the parts that aren't blank, their records, and those records' items."""
    blank = campaign.blank_parts
    for name, part in campaign.parts.items():
        if part != blank[name]:
            yield name
        for record in part if are_records(part) else ():
            yield f"{name}/{record.id}"
            for field, items in vars(record).items():
                if are_records(items):
                    yield from (f"{name}/{record.id}/{field}/{item.id}" for item in items)


def _name_of(record: object) -> str:
    name = record.get("name") if isinstance(record, dict) else ""
    return name[: NAME.limit] if isinstance(name, str) else ""


def _cut_from_record(data: Any, error: RulesError, gaps: list[str]) -> bool:
    """Remove a bad attack, skill or the like, and spare its owner."""
    path = error.path
    depth = next((depth for depth, step in enumerate(path) if isinstance(step, int)), len(path))
    match path[0:1] + path[depth:]:
        case ("table", int(), str(field), int(index), *_):
            owner = reduce(getitem, path[: depth + 1], data)
            error.left_out = f"{_name_of(owner)} · {_name_of(owner[field].pop(index)) or '…'}"
            gaps.append("/".join(map(str, (*path[1:depth], owner.get("id"), field))))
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
