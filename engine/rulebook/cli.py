"""`rulebook serve`, `rulebook build DIR` and `rulebook relay`. Each needs its extra installed."""

import argparse
import asyncio
import os
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook import output, relay

_INSTALLED = Path(__file__).parents[1] / "rulebook_book"
BOOK = _INSTALLED if _INSTALLED.exists() else Path(__file__).parents[2]
_EXTRAS = {"site": ("mkdocs", "material", "pagefind"), "relay": ("nostr_sdk",)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="rulebook", description="The rulebook for 3d6 and DDJ.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the book and open it in a browser")
    serve.add_argument("--address", default="127.0.0.1:8000", metavar="HOST:PORT")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    build = commands.add_parser("build", help="write the book as a static site")
    build.add_argument("folder", type=Path, metavar="DIR")
    relaying = commands.add_parser("relay", help="run a relay for live tables")
    relaying.add_argument("--address", default="127.0.0.1:7447", metavar="HOST:PORT")
    relaying.add_argument("--data", type=Path, metavar="DIR", help="keep letters across restarts")
    arguments = parser.parse_args()

    extra = "relay" if arguments.command == "relay" else "site"
    if not all(map(find_spec, _EXTRAS[extra])):
        sys.exit(
            f'This needs the {extra} extra. Install the same package again as "rulebook[{extra}]".'
        )
    try:
        if arguments.command == "relay":
            _relay(arguments.address, arguments.data)
        elif arguments.command == "serve":
            _serve(arguments.address, opening=not arguments.no_open)
        else:
            _build(arguments.folder.resolve())
    except output.OutputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def _free(address: str) -> tuple[str, int]:
    """Its host, as a number, and its port."""
    host, _, port = address.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        sys.exit(f"{address} is not an address like 127.0.0.1:8000.")
    try:  # MkDocs would find out only after a whole build
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host.strip("[]"), int(port)), family=family) as probe:
            return probe.getsockname()[0], int(port)
    except OSError as error:
        sys.exit(f"Can't serve: {error.strerror}. Name another address with --address HOST:PORT.")


def _relay(address: str, folder: Path | None) -> None:
    with TemporaryDirectory() as temporary, suppress(KeyboardInterrupt):
        asyncio.run(relay.serve(*_free(address), folder or Path(temporary)))


def _serve(address: str, *, opening: bool) -> None:
    _free(address)
    _mkdocs("serve", "--dev-addr", address, *(["--open"] if opening else []))


def _build(folder: Path) -> None:
    output.require_usable(folder)
    with TemporaryDirectory() as site:  # MkDocs deletes whatever is in its output folder
        _mkdocs("build", "--strict", "--site-dir", site)
        output.update(folder, Path(site))
    print(f"The book is in {folder}")


def _mkdocs(*arguments: str) -> None:
    from mkdocs.__main__ import cli  # only now is it known to be installed

    if BOOK is _INSTALLED:
        _fetch_pyodide()
    try:
        cli([*arguments, "--config-file", str(BOOK / "mkdocs.yml")])
    except SystemExit as end:
        if end.code:
            raise


def _fetch_pyodide() -> None:
    """With Node, the site gets its own copy of Pyodide. Without, the build says what is lost."""
    from platformdirs import user_cache_path  # comes with MkDocs

    npm = shutil.which("npm")
    if npm is None:
        return
    cache = user_cache_path("rulebook", ensure_exists=True)
    lock = "package-lock.json"
    is_current = (cache / lock).exists() and (cache / lock).read_bytes() == (
        BOOK / lock
    ).read_bytes()
    if not (is_current and (cache / "node_modules/pyodide").exists()):
        for name in ("package.json", lock):
            shutil.copyfile(BOOK / name, cache / name)
        subprocess.run([npm, "ci", "--omit=dev", "--ignore-scripts"], cwd=cache, check=False)
    os.environ["RULEBOOK_NODE_MODULES"] = str(cache / "node_modules")


if __name__ == "__main__":
    main()
