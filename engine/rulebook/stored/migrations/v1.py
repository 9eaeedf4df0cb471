"""Version 1 kept one table for each game, one log, and the house rules among the form values."""

from collections.abc import Callable, Iterator
from typing import Any

from rulebook.errors import DataError
from rulebook.stored.migrations.notation_v1 import respelled
from rulebook.stored.migrations.tables_v1 import ddj_table, three_d6_table
from rulebook.stored.patch import difference, patched

Data = dict[str, Any]

GAMES = ("ddj", "3d6")
DOCUMENTS = (*GAMES, "log", "values")
_HOUSE_RULES = ("ties_hit", "cap_improvised")
_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


def envelope(file: Data) -> Data:
    """A version 1 export, or one of its documents, as a version 2 envelope."""
    documents = _by_name(file)
    values = {
        value["key"]: value.get("text")
        for value in _items(documents, "values", "values")
        if isinstance(value, dict) and isinstance(value.get("key"), str)
    }
    house = {rule: values.pop(f"ddj/{rule}", "") == "on" for rule in _HOUSE_RULES}
    tables: dict[str, Callable[[Data], Data]] = {
        "ddj": lambda table: ddj_table(table, house),
        "3d6": three_d6_table,
    }
    rolls = [_respelled(roll) for roll in _items(documents, "log", "rolls")]
    # Version 1 kept no times of change, but nothing in it is newer than this by much.
    times = (roll.get("time") for roll in rolls if isinstance(roll, dict))
    last_roll = max((time for time in times if type(time) is int), default=1)
    campaigns = []
    for game in GAMES:
        own = [roll for roll in rolls if _game_of(roll) == game]
        if game in documents or own or (game == "ddj" and any(house.values())):
            save = _respelled(documents.get(game) or {"table": _blank_table(game)})
            campaigns.append({**_campaign(game, save, tables[game], last_roll), "rolls": own})
    loose = [roll for roll in rolls if not _game_of(roll)]
    return {"version": 2, "campaigns": campaigns, "rolls": loose, "values": values}


def _by_name(file: Data) -> Data:
    if isinstance(file.get("table"), dict):
        return {"3d6" if "clock" in file["table"] else "ddj": file}
    if "rolls" in file or isinstance(file.get("values"), list):
        return {"log" if "rolls" in file else "values": file}
    for name, document in file.items():
        if name not in (*DOCUMENTS, "version"):
            raise DataError("not_a_backup", name=name[:60])
        if name != "version" and not isinstance(document, dict):
            raise DataError("expected_dict").at(name)
    return file


def _items(documents: Data, name: str, field: str) -> list[Any]:
    items = documents.get(name, {field: []}).get(field)
    if not isinstance(items, list):
        raise DataError("expected_list").at(name, field)
    return items


def _blank_table(game: str) -> Data:
    if game == "3d6":
        lists: Data = {"acted": [], "extras": [], "long_actions": []}
        return {"characters": [], "clock": {"now": 0, "combat_since": None, **lists}}
    turn = {"spent": [], "swapped_gear": False}
    fight = {"order": [], "round": 0, "current": "", "turn": turn, "strike": None}
    return {"characters": [], "enemies": [], "fight": fight}


def _respelled(data: Any, name: str = "") -> Any:
    if isinstance(data, dict):
        return {key: _respelled(item, key) for key, item in data.items()}
    if isinstance(data, list):
        # An edit of the history is a path, then the value that goes there.
        is_edit = len(data) == 2 and isinstance(data[0], list) and data[0][-1:] == ["dice"]
        return [_respelled(item, "dice" if is_edit else "") for item in data]
    return respelled(data) if name in ("dice", "formula") and isinstance(data, str) else data


def _game_of(roll: Any) -> str:
    try:
        record = roll["record"]
        if record["title"] == "table.hidden_check":
            return "3d6" if record["throws"][0]["formula"] == "3d6" else "ddj"
        return next((game for game in GAMES if record["title"].startswith(f"{game}.")), "")
    except _MALFORMED:
        return ""


def _campaign(game: str, save: Data, migrate: Callable[[Data], Data], time: int) -> Data:
    if not isinstance(save.get("table"), dict):
        raise DataError("expected_dict").at(game, "table")
    table, blank = migrate(save["table"]), migrate(_blank_table(game))
    blank["house"] = dict.fromkeys(_HOUSE_RULES, False)
    characters = table.get("characters") if isinstance(table.get("characters"), list) else []
    stamped = [
        *(f"characters/{each.get('id')}" for each in characters or [] if isinstance(each, dict)),
        *(part for part in table if part != "characters" and table[part] != blank.get(part)),
        *(["secret"] if save.get("secret") else []),
    ]
    return {
        "version": 2,
        "game": game,
        "table": table,
        "chosen": save.get("chosen", ""),
        "secret": save.get("secret"),
        "stamps": dict.fromkeys(stamped, time),
        "history": list(_steps_back(save, migrate, time))[::-1],
    }


def _steps_back(save: Data, migrate: Callable[[Data], Data], time: int) -> Iterator[Data]:
    """Walk back through the old tables, migrating each. It ends at a step that can't be read."""
    table = save["table"]
    try:
        for step in reversed(save.get("history", [])):
            earlier = patched(table, step["edits"])
            edits = difference(migrate(table), migrate(earlier), ["table"])
            what, tap = step["what"], step["tap"]
            yield {"what": what, "subject": "", "tap": tap, "time": time, "edits": edits}
            table = earlier
    except _MALFORMED:
        return
