"""What released versions stored."""

from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1 = {
    name: (FIXTURES / f"v1/{name}.json").read_text("utf-8")
    for name in ("ddj", "3d6", "log", "values")
}
V1_EXPORT = (FIXTURES / "v1/export.json").read_text("utf-8")


def holds(new, old):
    """Whether everything of the old data is in the new, which may have gained fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
