"""What released versions stored."""

from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
V1 = {
    name: (FIXTURES / f"v1/{name}.json").read_text("utf-8")
    for name in ("ddj", "3d6", "log", "values")
}
V1_EXPORT = (FIXTURES / "v1/export.json").read_text("utf-8")
