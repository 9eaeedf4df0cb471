"""Put a built site into a folder that may hold other people's files.

A site's sw.js lists its files with their hashes, so it tells which ones a build wrote.
"""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

_LIST = "sw.js"


class OutputError(Exception):
    """The build would harm a file that it didn't write."""


def require_usable(folder: Path) -> None:
    if folder.is_file():
        raise OutputError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    if not _written(folder) and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise OutputError(f"{folder} holds other files and no earlier build. Name a new folder.")


def update(folder: Path, site: Path) -> None:
    """Change nothing unless all of the site can go in."""
    ours = _written(folder)
    copies = {folder / path.relative_to(site): path for path in site.rglob("*") if path.is_file()}
    for target, source in copies.items():
        for taken in (target, *target.parents):
            if taken.is_file() and taken not in ours and taken.read_bytes() != source.read_bytes():
                raise OutputError(f"{taken} is in the way: it is yours, or was edited. Move it.")
        if target.is_dir():
            raise OutputError(f"{target} is a folder, and is in the way. Move it.")
    for stale in ours - copies.keys():
        stale.unlink()
        for parent in stale.parents:
            if parent == folder or any(parent.iterdir()):
                break
            parent.rmdir()
    # The list goes last, so that the next build can finish one that was cut short.
    for target in sorted(copies, key=lambda target: target == folder / _LIST):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copies[target], target)


def _written(folder: Path) -> set[Path]:
    """The files that an earlier build wrote and nobody has changed since."""
    script = folder / _LIST
    call = script.is_file() and re.search(rb'\.serve\((\{"edition".*\})\)', script.read_bytes())
    if not call:
        return set()
    written = {script}
    for name, digest in json.loads(call[1])["files"].items():
        path = folder / (f"{name}index.html" if name.endswith("/") or not name else name)
        # Version 1.0 also listed the hidden files that it found in the folder.
        is_inside = not re.search(r"^[./]|/\.|:", name)
        if is_inside and path.is_file() and sha256(path.read_bytes()).hexdigest() == digest:
            written.add(path)
    # MkDocs packs a copy of each sitemap, which offline readers don't need.
    packed = {path.with_suffix(".xml.gz") for path in written if path.name == "sitemap.xml"}
    return written | {path for path in packed if path.is_file()}
