"""The pinned Pyodide files.

python -m hooks.pins update    pin the version that package.json names
python -m hooks.pins compare   fetch each pinned file from the real CDN and compare it
"""

import json
import os
import sys
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from hooks.project import HOME, digest, write

_FILE = HOME / "hooks/pyodide.json"
PINS: dict[str, Any] = json.loads(_FILE.read_bytes())
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PINS['version']}/"
NODE_MODULES = Path(os.environ.get("RULEBOOK_NODE_MODULES", HOME / "node_modules"))
PACKAGE = NODE_MODULES / "pyodide"
# Each of these files loads wasm-GC code, unless this test of the user agent tells it not to.
_IOS_GUARD = b"/iPad|iPhone|iPod/"
_GUARDED = ("loader", "glue")


def require_ios_guard(package: Path) -> None:
    for name in (PINS["files"][role]["name"] for role in _GUARDED):
        if _IOS_GUARD not in (package / name).read_bytes():
            sys.exit(
                f"This Pyodide's {name} has no iOS guard: it would use wasm-GC on iPhones and "
                "iPads, where that has crashed the tab. Keep a version that has the guard."
            )


def update() -> None:
    def pinned(name: str) -> dict[str, object]:
        content = (PACKAGE / name).read_bytes()
        return {"name": name, "size": len(content), "hash": digest(content)}

    require_ios_guard(PACKAGE)
    pins = {
        "version": json.loads((PACKAGE / "package.json").read_bytes())["version"],
        "info": json.loads((PACKAGE / "pyodide-lock.json").read_bytes())["info"],
        "files": {role: pinned(file["name"]) for role, file in PINS["files"].items()},
    }
    write(_FILE, json.dumps(pins, indent=2) + "\n")


def compare(cdn: str = CDN) -> None:
    """Readers would never notice a wrong address: the site's own copy would cover for it."""
    for file in PINS["files"].values():
        url = cdn + file["name"]
        try:
            with urlopen(url, timeout=60) as response:
                content = response.read()
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code == HTTPStatus.NOT_FOUND:
                sys.exit(f"{url} does not exist")
            print(f"::warning::{url} was not compared, as the CDN did not deliver it: {error}")
            continue
        if digest(content) != file["hash"]:
            sys.exit(f"{url} differs from the pinned file")
        print(f"{url} matches")


if __name__ == "__main__":
    update() if sys.argv[1:] == ["update"] else compare()
