"""Index the built site with Pagefind, which keeps an index and a stemmer per language."""

import subprocess
import sys
from pathlib import Path

from mkdocs.exceptions import PluginError

# The book has its own search box, so Pagefind's ready-made ones need not be cached offline.
_UNUSED = ("pagefind-*ui.*", "pagefind-highlight.js")


def index(site: Path) -> None:
    command = [sys.executable, "-m", "pagefind", "--site", str(site), "--quiet"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise PluginError(f"Pagefind failed:\n{done.stdout}{done.stderr}")
    for pattern in _UNUSED:
        for file in (site / "pagefind").glob(pattern):
            file.unlink()
