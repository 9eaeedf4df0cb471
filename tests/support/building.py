"""Build the book, or a scratch copy of it, as a user would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HOME = Path(__file__).parents[2]


def environment(home=HOME, **extra):
    return {
        **os.environ,
        "PYTHONPATH": str(home / "engine"),
        "RULEBOOK_NODE_MODULES": str(HOME / "node_modules"),
        "NO_MKDOCS_2_WARNING": "1",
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
