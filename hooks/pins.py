"""The pinned Pyodide files.

python -m hooks.pins update    pin the version that package.json names
python -m hooks.pins compare   fetch each pinned file from the real CDN and compare it
"""

import json
import os
import sys
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from hooks.project import HOME, digest, write

_FILE = HOME / "hooks/pyodide.json"
PINS: dict[str, Any] = json.loads(_FILE.read_bytes())
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PINS['version']}/"
NODE_MODULES = Path(os.environ.get("RULEBOOK_NODE_MODULES", HOME / "node_modules"))
PACKAGE = NODE_MODULES / "pyodide"


def update() -> None:
    def pinned(name: str) -> dict[str, object]:
        content = (PACKAGE / name).read_bytes()
        return {"name": name, "size": len(content), "hash": digest(content)}

    pins = {
        "version": json.loads((PACKAGE / "package.json").read_bytes())["version"],
        "info": json.loads((PACKAGE / "pyodide-lock.json").read_bytes())["info"],
        "files": {role: pinned(file["name"]) for role, file in PINS["files"].items()},
    }
    write(_FILE, json.dumps(pins, indent=2) + "\n")


def compare(cdn: str = CDN) -> None:
    """Readers would never notice a wrong address: the site's own copy would cover for it."""
    for file in PINS["files"].values():
        with urlopen(cdn + file["name"], timeout=60) as response:
            if digest(response.read()) != file["hash"]:
                sys.exit(f"{cdn}{file['name']} differs from the pinned file")
        print(f"{cdn}{file['name']} matches")


if __name__ == "__main__":
    update() if sys.argv[1:] == ["update"] else compare()
