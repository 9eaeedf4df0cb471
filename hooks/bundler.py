"""Join and shrink scripts and styles with esbuild. Without `npm ci` they ship as written."""

import json
import shutil
import subprocess
from pathlib import Path

from mkdocs.exceptions import PluginError

from hooks.pins import NODE_MODULES
from hooks.project import DOCS, files_in

_SOURCES = DOCS / "assets/js"
_PAGE = "main.js"
_WORKERS = ("workers/worker.js", "workers/service-worker.js")
_FLOOR = "--target=safari16.4,chrome112"


def _program() -> str | None:
    return shutil.which("node") and shutil.which("esbuild", path=NODE_MODULES / ".bin")


def fingerprint() -> str:
    package = NODE_MODULES / "esbuild/package.json"
    return str(json.loads(package.read_bytes())["version"]) if _program() else ""


def _run(program: str, *arguments: str, source: str = "") -> str:
    command = [program, "--minify", "--charset=utf8", _FLOOR, *arguments]
    done = subprocess.run(
        command, cwd=_SOURCES, input=source, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise PluginError(f"esbuild failed:\n{done.stderr[-2000:]}")
    return done.stdout


def page_scripts() -> list[str]:
    """The modules that every page will ask for."""
    return [_PAGE] if _program() else [n for n in files_in(_SOURCES) if "workers/" not in n]


def publish_scripts(folder: Path) -> None:
    if program := _program():
        _run(program, _PAGE, *_WORKERS, "--bundle", "--format=esm", f"--outdir={folder.resolve()}")
    else:
        shutil.copytree(_SOURCES, folder, dirs_exist_ok=True)


def shrunk_styles(styles: str) -> str:
    program = _program()
    return _run(program, "--loader=css", source=styles) if program else styles
