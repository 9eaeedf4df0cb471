"""Build the book, or a scratch copy of it, as a user would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

HOME = Path(__file__).parents[2]


def environment(home=HOME, **extra):
    return {
        **os.environ,
        "PYTHONPATH": str(home / "engine"),
        "RULEBOOK_NODE_MODULES": str(HOME / "node_modules"),
        "NO_MKDOCS_2_WARNING": "1",
        "RELAYS": "ws://127.0.0.1:9",  # never a public one
        **extra,
    }


def try_build(site, home=HOME, **variables):
    return subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", str(site)],
        cwd=home,
        env=environment(home, **variables),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def build(site, url, home=HOME, **variables):
    done = try_build(site, home, SITE_URL=url, **variables)
    assert done.returncode == 0, done.stderr
    return site


def scratch_copy(folder):
    for name in ("docs", "engine", "hooks"):
        shutil.copytree(HOME / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(HOME / "mkdocs.yml", folder)
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@contextmanager
def serving(arguments, home, python=sys.executable):
    """Run a server whose last argument is its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    process = subprocess.Popen([python, *arguments, address], cwd=home, env=environment(home))
    try:
        yield f"http://{address}/"
    finally:
        process.terminate()
        process.wait(30)


def wait_for_text(url, text):
    for _ in range(400):
        with suppress(OSError), urlopen(url, timeout=60) as response:
            if text in response.read().decode():
                return
        time.sleep(0.25)
    raise AssertionError(f"{url} never showed {text}")


def in_pyodide(site, code, **mounts):
    folders = [f"{name}={folder}" for name, folder in {"home_": HOME, **mounts}.items()]
    command = ["node", "tests/site/in_pyodide.mjs", str(site), code, *folders]
    done = subprocess.run(command, cwd=HOME, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout
