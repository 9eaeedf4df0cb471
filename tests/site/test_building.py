"""What an author meets: mistakes stop the build, additions work, and edits show at once."""

import re
import shutil

import pytest

from hooks.pins import PACKAGE
from hooks.project import write
from tests.support.building import (
    HOME,
    build,
    edit,
    scratch_copy,
    serving,
    try_build,
    wait_for_text,
)


@pytest.fixture
def copy(tmp_path):
    return scratch_copy(tmp_path / "rulebook-main (1)")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda page: page.unlink(), "docs/ru/ddj/play.md is missing"),
        (lambda page: edit(page, ".md#gm", ".md#nope"), "does not contain an anchor '#nope'"),
    ],
)
def test_a_mistake_fails_the_build_with_file_and_cause(copy, mistake, message):
    mistake(copy / "docs/ru/ddj/play.md")
    done = try_build(copy / "site", copy)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_fork_adds_pages_images_and_hidden_files(copy):
    write(copy / "docs/en/ddj/house.md", "# House rules\n\n![Map](map.png) {{ roll d6 }}")
    write(copy / "docs/ru/club.md", "# Наш клуб\n\n## Встречи\n\nПо пятницам.")
    shutil.copy(HOME / "docs/icons/icon-192.png", copy / "docs/en/ddj/map.png")
    for name in ("docs/assets/.DS_Store", "docs/en/.DS_Store", "site/.nojekyll", "site/.git/HEAD"):
        write(copy / name, b"\xff")
    for language in ("en", "ru"):
        entry = '\n## Coin {#coin}\n\nToss a "{{ roll d2 }}".\n\n{{ tool ddj.check }}\n'
        edit(copy / f"docs/{language}/ddj/glossary.md", "\n## AP", entry + "\n## AP")
        edit(copy / f"docs/{language}/ddj/play.md", "glossary.md#gm", "glossary.md#coin")
    shutil.copytree(PACKAGE, copy / "node_modules/pyodide")
    site = build(
        copy / "site", "http://127.0.0.1/", copy, RULEBOOK_NODE_MODULES=str(copy / "node_modules")
    )

    def page(path):
        return (site / path / "index.html").read_text("utf-8")

    assert re.findall('href="(ddj/house|club)/"', page("")) == ["ddj/house"]
    assert re.findall('href="(ddj/house|club)/"', page("ru")) == ["club"]
    for path, home in (("ddj/house", "../../ru/"), ("ru/club", "../../")):
        assert re.findall('class="language" href="([^"]*)"', page(path)) == [home]
    assert 'aria-description="Toss a &quot;d2&quot;."' in page("ddj/play")
    assert 'data-name="ddj.check"' in page("ddj/glossary")
    offline = (site / "sw.js").read_text("utf-8")
    assert '"ddj/map.png"' in offline
    assert re.findall(r'["/]\.\w+', offline) == []


def test_serve_shows_an_engine_edit_in_both_languages_and_registers_no_cache(copy):
    with serving(["-m", "mkdocs", "serve", "--dev-addr"], copy) as url:
        wait_for_text(url + "ru/3d6/rolls/", "38 · Невозможная")
        edit(copy / "engine/rulebook/systems/three_d6/checks.py", ": 38,", ": 39,")
        wait_for_text(url + "3d6/rolls/", "39 · Impossible")
        wait_for_text(url + "ru/3d6/rolls/", "39 · Невозможная")
        wait_for_text(url + "sw.js", "retire()")
