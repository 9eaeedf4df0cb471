"""An envelope's data in fewer bytes, so that a character fits a QR code that is easy to scan.

Defaults are left out. Stamps, whose keys repeat the table's own ids and names, become `times`: one
for each path into the table, in order, counted from the one before, and null where there is none.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from rulebook.errors import DataError
from rulebook.stored.campaign import Table
from rulebook.stored.codec import dump

_LONGEST_PATH = 150


def shortened(data: dict[str, Any]) -> dict[str, Any]:
    campaigns = [_with_times(_without_blanks(campaign)) for campaign in data["campaigns"]]
    return {name: part for name, part in {**data, "campaigns": campaigns}.items() if part}


def lengthened(data: dict[str, Any], kinds: Mapping[str, type[Table]]) -> dict[str, Any]:
    try:
        for campaign in data.get("campaigns", ()):
            time, stamps = 0, campaign.setdefault("stamps", {})
            campaign.setdefault("table", {})
            for path, step in zip(_paths(campaign), campaign.pop("times", ()), strict=False):
                if step is not None:
                    stamps[path] = time = time + step
            if campaign["game"] in kinds:
                campaign["table"] = dump(kinds[campaign["game"]]()) | campaign["table"]
    except (AttributeError, LookupError, TypeError):
        raise DataError("link_altered") from None
    return data


def _without_blanks(campaign: dict[str, Any]) -> dict[str, Any]:
    """A part that nobody ever changed."""
    table, stamps = vars(campaign["table"]), campaign["stamps"]
    blank = vars(type(campaign["table"])())
    used = {name: part for name, part in table.items() if part != blank[name] or name in stamps}
    plain: dict[str, Any] = _plain({**campaign, "table": used})
    return plain


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        # What is left out must never come to mean something else, so only empty defaults count.
        return {
            each.name: _plain(held)
            for each in fields(value)
            for held in [getattr(value, each.name)]
            if held or not each.kw_only or held != each.default
        }
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def _with_times(campaign: dict[str, Any]) -> dict[str, Any]:
    stamps, last = campaign["stamps"], 0
    times: list[int | None] = []
    for path in _paths(campaign):
        time = stamps.pop(path, None)
        times.append(None if time is None else time - last)
        last = last if time is None else time
    while times and times[-1] is None:
        times.pop()
    return {name: part for name, part in {**campaign, "times": times}.items() if part}


def _paths(campaign: dict[str, Any]) -> Iterator[str]:
    def below(value: Any, folder: str) -> Iterator[str]:
        if isinstance(value, list):
            value = {item["id"]: item for item in value if isinstance(item, dict) and "id" in item}
        for name, item in value.items() if isinstance(value, dict) else ():
            if name != "id" and len(folder + name) <= _LONGEST_PATH:
                yield folder + name
                yield from below(item, f"{folder}{name}/")

    return below(campaign["table"], "")
