"""`rulebook serve` and `rulebook build DIR`, for a copy installed with the `site` extra."""

import argparse
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

_INSTALLED = Path(__file__).parents[1] / "rulebook_book"
BOOK = _INSTALLED if _INSTALLED.exists() else Path(__file__).parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="rulebook", description="The rulebook for 3d6 and DDJ.")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="serve the book and open it in a browser")
    serve.add_argument("--address", default="127.0.0.1:8000", metavar="HOST:PORT")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    build = commands.add_parser("build", help="write the book as a static site")
    build.add_argument("folder", type=Path, metavar="DIR")
    arguments = parser.parse_args()

    if not all(map(find_spec, ("mkdocs", "material", "pagefind"))):
        sys.exit('This needs the site extra. Install the same package again as "rulebook[site]".')
    if arguments.command == "serve":
        options = ["--dev-addr", arguments.address, *([] if arguments.no_open else ["--open"])]
    else:
        _require_safe_to_empty(arguments.folder)
        options = ["--strict", "--site-dir", str(arguments.folder.resolve())]
    if BOOK is _INSTALLED:
        _fetch_pyodide()

    from mkdocs.__main__ import cli  # only now is it known to be installed

    cli([arguments.command, "--config-file", str(BOOK / "mkdocs.yml"), *options])


def _require_safe_to_empty(folder: Path) -> None:
    """MkDocs deletes whatever is in its output folder."""
    if folder.is_file():
        sys.exit(f"{folder} is a file. Name a new folder.")
    is_a_build = (folder / "runtime/NOTICE.txt").exists()
    if not is_a_build and any(not entry.name.startswith(".") for entry in folder.glob("*")):
        sys.exit(f"{folder} holds other files, which a build would delete. Name a new folder.")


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
