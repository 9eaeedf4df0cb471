"""Join and shrink scripts and styles with esbuild. Without `npm ci` they ship as written."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from mkdocs.exceptions import PluginError

from hooks import live
from hooks.pins import NODE_MODULES
from hooks.project import DOCS, files_in

_SOURCES = DOCS / "assets/js"
_PAGE = "main.js"
_WORKERS = ("workers/worker.js", "workers/service-worker.js")
_ON_DEMAND = ("workers/", "live/")
_FLOOR = "--target=safari16.4,chrome112"


def _program() -> str | None:
    return shutil.which("node") and shutil.which("esbuild", path=NODE_MODULES / ".bin")


def fingerprint() -> str:
    package = NODE_MODULES / "esbuild/package.json"
    return str(json.loads(package.read_bytes())["version"]) if _program() else ""


def _run(program: str, *arguments: str, source: str = "") -> str:
    command = [program, "--minify", "--charset=utf8", _FLOOR, *arguments]
    variables = {**os.environ, "NODE_PATH": str(NODE_MODULES)}
    done = subprocess.run(
        command,
        cwd=_SOURCES,
        env=variables,
        input=source,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise PluginError(f"esbuild failed:\n{done.stderr[-2000:]}")
    return done.stdout


def page_scripts() -> list[str]:
    """The modules that every page will ask for."""
    own = (n for n in files_in(_SOURCES) if n == "live/start.js" or not n.startswith(_ON_DEMAND))
    return [_PAGE] if _program() else list(own)


def can_go_live() -> bool:
    return bool(_program()) and live.is_installed()


def publish_scripts(folder: Path) -> None:
    if program := _program():
        entries = (_PAGE, *_WORKERS, *[live.SCRIPT] * can_go_live())
        _run(program, *entries, "--bundle", "--format=esm", f"--outdir={folder.resolve()}")
        if can_go_live():
            live.publish_licences(folder)
    else:
        shutil.copytree(_SOURCES, folder, dirs_exist_ok=True)


def shrunk_styles(styles: str) -> str:
    program = _program()
    return _run(program, "--loader=css", source=styles) if program else styles
