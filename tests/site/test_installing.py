"""The package, installed away from the checkout."""

import subprocess
import sys
import sysconfig

import pytest

from tests.support.building import HOME, serving, wait_for_text

ROLL = "import rulebook; print(rulebook.roll('3к6+2', faces=[1, 4, 6]).total)"


def run(*command, cwd):
    return subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", check=False
    )


def install(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    scripts = folder / "venv" / sysconfig.get_path("scripts").rpartition("/")[2]
    options = ("--no-compile", "--constraint", HOME / "constraints.txt")
    done = run(scripts / "pip", "install", *options, requirement, cwd=folder)
    assert done.returncode == 0, done.stderr
    return scripts


@pytest.fixture
def wheel(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=HOME, check=True)
    return next(tmp_path.glob("*.whl"))


def test_without_the_extra_there_is_the_engine_and_no_mkdocs(tmp_path):
    scripts = install(tmp_path, f"git+{HOME.as_uri()}")
    assert run(scripts / "python", "-c", ROLL, cwd=tmp_path).stdout.strip() == "13"
    assert "mkdocs" not in run(scripts / "pip", "list", cwd=tmp_path).stdout
    assert "rulebook[site]" in run(scripts / "rulebook", "serve", cwd=tmp_path).stderr


def test_with_the_extra_it_builds_and_serves_the_book(tmp_path, wheel, monkeypatch):
    scripts = install(tmp_path, f"{wheel}[site]")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    built = run(scripts / "rulebook", "build", "out", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    assert "Невозможная" in (tmp_path / "out/ru/3d6/rolls/index.html").read_text("utf-8")
    assert list(tmp_path.glob("out/runtime/*.wasm"))

    (tmp_path / "out/CNAME").write_text("example.org")
    assert run(scripts / "rulebook", "build", "out", cwd=tmp_path).returncode == 0
    assert (tmp_path / "out/CNAME").exists()

    command = [scripts / "rulebook", "serve", "--no-open", "--address"]
    with serving(command, tmp_path, python=scripts / "python") as url:
        wait_for_text(url + "ddj/combat/", "Improvised weapons")
