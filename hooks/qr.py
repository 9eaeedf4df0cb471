"""Ship the QR library that package.json pins. A build without `npm ci` offers no QR codes."""

from pathlib import Path

from hooks.pins import NODE_MODULES
from hooks.project import digest, write

_PACKAGE = NODE_MODULES / "lean-qr"
_FILES = {"lean-qr.js": "index.mjs", "lean-qr.LICENSE.txt": "LICENSE"}


def is_installed() -> bool:
    return _PACKAGE.is_dir()


def _contents() -> dict[str, bytes]:
    files = _FILES.items() if is_installed() else ()
    return {name: (_PACKAGE / source).read_bytes() for name, source in files}


def fingerprint() -> str:
    return digest(b"".join(_contents().values()))


def publish(assets: Path) -> None:
    for name, content in _contents().items():
        write(assets / "vendor" / name, content)
