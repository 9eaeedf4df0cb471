"""`rulebook build DIR` and `rulebook serve` beside other people's files and ports."""

import shutil
import socket
import sys
from hashlib import sha256

import pytest

from hooks.project import write
from rulebook import cli, output
from tests.support.building import edit

THEIRS = ("CNAME", "notes.txt", "ddj/notes.md", "old/map.png", ".git/HEAD", "assets/mine.css")


def contents_of(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def folder(site, tmp_path):
    """An earlier build with pages that are gone now, and with its owner's files added since."""
    earlier = shutil.copytree(site, tmp_path / "out")
    for name in (*THEIRS, "old/index.html", "gone/deep/index.html", "edited.html", "../beside"):
        write(earlier / name, "text")
    # Version 1.0 listed hidden files as well as its own.
    listed = ("old/", "gone/deep/", "edited.html", ".git/HEAD", "../beside")
    entries = "".join(f'"{name}":"{sha256(b"text").hexdigest()}",' for name in listed)
    edit(earlier / "sw.js", '"files":{', '"files":{' + entries)
    write(earlier / "edited.html", "their edit")
    return earlier


def test_our_stale_files_go_and_all_others_stay(site, folder):
    output.require_usable(folder)
    output.update(folder, site)
    kept = dict.fromkeys(THEIRS, b"text") | {"edited.html": b"their edit"}
    assert contents_of(folder) == contents_of(site) | kept
    assert not (folder / "gone").exists()
    assert (folder / "../beside").exists()


@pytest.mark.parametrize("name", ["404.html", "icons"])
def test_a_file_in_the_way_stops_the_build_before_any_change(site, folder, name):
    shutil.rmtree(folder / "icons")
    write(folder / name, "theirs")
    before = contents_of(folder)
    with pytest.raises(output.OutputError, match=f"{name} is in the way"):
        output.update(folder, site)
    assert contents_of(folder) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("build notes.txt", "is a file"),
        ("build notes.txt/site", "Not a directory"),
        ("build .", "holds other files"),
        ("serve --address 8000", "is not an address"),
        ("serve --address 127.0.0.1:99999", "is not an address"),
        ("serve --address 127.0.0.1:{busy}", "already in use"),
    ],
)
def test_a_bad_path_or_a_busy_port_gets_one_line(tmp_path, monkeypatch, arguments, message):
    write(tmp_path / "notes.txt", "theirs")
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        arguments = arguments.format(busy=server.getsockname()[1])
        monkeypatch.setattr(sys, "argv", ["rulebook", *arguments.split()])
        with pytest.raises(SystemExit, match=rf"\A.*{message}.*\Z"):
            cli.main()
