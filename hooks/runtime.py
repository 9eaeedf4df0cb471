"""The files that start Python in the browser: Pyodide, its standard library and the engine."""

import gzip
import logging
import shutil
import subprocess
from functools import cache
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import zopfli.gzip
from mkdocs.exceptions import PluginError

from hooks.pins import CDN, NODE_MODULES, PACKAGE, PINS, require_ios_guard
from hooks.project import ENGINE, HOME, digest, files_in, write
from rulebook.libraries import BRINGS, ON_DEMAND

_LIBRARIES = ("htpy", "markupsafe")
_NOT_FOR_BROWSERS = ("cli.py", "output.py", "relay.py", "django.py", "html2htpy.py", "starlette.py")
_TYPES = {"loader": "text/javascript", "glue": "text/javascript", "wasm": "application/wasm"}
_PACKED = ".packed"  # not .gz, which some hosts would unpack in transit
_COMPILER = HOME / "hooks/compiler"
_CACHE = NODE_MODULES / ".cache/rulebook"


@cache
def _own_files() -> dict[str, tuple[str, bytes]]:
    """The name and content of each file that the site itself serves, by role."""
    engine = engine_source()
    if not (shutil.which("node") and PACKAGE.exists()):
        logging.getLogger("mkdocs.rulebook").info(
            "No Node or no `npm ci`: Pyodide will come from the CDN alone, and start slower."
        )
        sources = {"engine": engine} | {name: _zipped(_installed(name)) for name in ON_DEMAND}
        return {role: (f"{role}.zip", content) for role, content in sources.items()}
    files = {}
    for role, pinned in PINS["files"].items():
        files[role] = pinned["name"], (PACKAGE / pinned["name"]).read_bytes()
        if digest(files[role][1]) != pinned["hash"]:
            require_ios_guard(PACKAGE)
            raise PluginError(f"{pinned['name']} is not the pinned file: run `npm ci`")
    stock = files["stdlib"][1]
    stdlib = _compiled("stdlib", stock, stock)
    packed = {"stdlib": stdlib, "engine": _compiled("engine", engine, gzip.decompress(stdlib))}
    for name in ON_DEMAND:
        packed[name] = _compiled("library", _zipped(_installed(name), onto=stock), stock)
    return files | {role: (f"{role}.zip{_PACKED}", content) for role, content in packed.items()}


def engine_source() -> bytes:
    return _zipped({"rulebook": ENGINE, **_installed(*_LIBRARIES)})


def _installed(*names: str) -> dict[str, Path]:
    every = (each for name in names for each in (name, *BRINGS.get(name, ())))
    return {n: Path(str(distribution(ON_DEMAND.get(n, n)).locate_file(n))) for n in every}


def _zipped(packages: dict[str, Path], onto: bytes = b"") -> bytes:
    archive = BytesIO(onto)
    with ZipFile(archive, "a") as zipped:
        for package, folder in packages.items():
            for name, path in files_in(folder).items():
                if path.suffix in (".py", ".json") and name not in _NOT_FOR_BROWSERS:
                    zipped.writestr(ZipInfo(f"{package}/{name}"), path.read_bytes(), ZIP_DEFLATED)
    return archive.getvalue()


def _compiled(what: str, source: bytes, stdlib: bytes) -> bytes:
    """Bytecode must be the runtime's own, so Pyodide compiles it, under Node.

    The zip is packed whole: it is smaller so, and the browser unpacks it far sooner than Python.
    """
    scripts = b"".join(path.read_bytes() for path in files_in(_COMPILER).values())
    cached = _CACHE / f"{what}-{digest(source + stdlib + scripts)}.zip{_PACKED}"
    if not cached.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=_CACHE) as folder:
            work = Path(folder)
            write(work / "source.zip", source)
            write(work / "stdlib.zip", stdlib)
            command = ["node", str(_COMPILER / "run.mjs"), str(PACKAGE), folder, what]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise PluginError(f"Compiling the {what} in Pyodide failed:\n{done.stderr[-2000:]}")
            compiled = (work / "compiled.zip").read_bytes()
            write(work / "packed", zopfli.gzip.compress(compiled, numiterations=1))
            (work / "packed").replace(cached)
    return cached.read_bytes()


def _path(name: str, content: bytes) -> str:
    return f"runtime/{digest(content)[:12]}.{name}"


def manifest() -> dict[str, Any]:
    """Each file's hash, size and sources. The CDN has only the files that we did not change."""
    files = {
        role: {"hash": pin["hash"], "size": pin["size"], "cdn": CDN + pin["name"], "own": None}
        for role, pin in PINS["files"].items()
    }
    for role, (name, content) in _own_files().items():
        stock = files.get(role, {})
        files[role] = {
            "hash": digest(content),
            "size": len(content),
            "cdn": stock["cdn"] if stock.get("hash") == digest(content) else None,
            "own": _path(name, content),
        }
    for role, file in files.items():
        file["type"] = _TYPES.get(role, "application/zip")
        file["packed"] = (file["own"] or "").endswith(_PACKED)
        file["onDemand"] = role in ON_DEMAND
    return {"info": PINS["info"], "files": files}


def publish(site: Path) -> None:
    for name, content in _own_files().values():
        write(site / _path(name, content), content)
    notices = [(HOME / "hooks/NOTICE.txt").read_text("utf-8").format(version=PINS["version"])]
    for name in _installed(*_LIBRARIES, *ON_DEMAND):
        library = ON_DEMAND.get(name, name)
        licences = [f for f in distribution(library).files or [] if f.name.startswith("LICENSE")]
        notices += [f"{library}\n\n{file.read_text('utf-8')}" for file in licences]
    write(site / "runtime/NOTICE.txt", "\n\n".join(notices))
