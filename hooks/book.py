"""The hook that MkDocs loads. It registers the others, imported afresh for every build.

MkDocs keeps a hook's imports for as long as it runs, so without this `mkdocs serve` would show
stale tables after an edit to the engine.
"""

import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

STEPS = ("directives", "scenes", "search", "shell", "languages")
HOME = str(Path(__file__).parent.parent)

_run = {"command": "build"}


def on_startup(command: str, **_: Any) -> None:
    _run["command"] = command


def on_config(config: MkDocsConfig) -> None:
    if "language" not in config.extra:  # the first language; it then builds the others
        config.extra["live"] = _run["command"] == "serve"
        for name in [name for name in sys.modules if name.split(".")[0] in ("rulebook", "hooks")]:
            del sys.modules[name]
        invalidate_caches()
        if HOME not in sys.path:
            sys.path.insert(0, HOME)
    for name in STEPS:
        step: Any = import_module(f"hooks.{name}")
        config.plugins[f"rulebook-{name}"] = step
