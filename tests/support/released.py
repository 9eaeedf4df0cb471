"""What released versions stored."""

import json
from pathlib import Path

from rulebook.stored.codec import dump
from rulebook.view.game import table_kinds

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1 = {
    name: (FIXTURES / f"v1/{name}.json").read_text("utf-8")
    for name in ("ddj", "3d6", "log", "values")
}
V1_EXPORT = (FIXTURES / "v1/export.json").read_text("utf-8")


def holds_all_of_v2(export):
    """Whether an export has all of version 2's, but for the bookkeeping of its merge."""
    old, new = json.loads((FIXTURES / "v2/export.json").read_bytes()), json.loads(export)
    for campaign in new["campaigns"]:  # a blank part is not written
        campaign["table"] = dump(table_kinds()[campaign["game"]]()) | campaign["table"]
    for campaign in old["campaigns"]:
        for name in ("version", "stamps", *["id"] * (not campaign.get("id"))):
            campaign.pop(name, None)
    return holds(new, {**old, "version": new["version"]})


def holds(new, old):
    """Whether all of the old data is in the new, which may gain fields or omit empty ones."""
    if isinstance(old, dict):
        return all(
            holds(new[key], value) if key in new else not value for key, value in old.items()
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
