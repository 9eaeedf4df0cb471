"""What an author meets: mistakes stop the build, and edits show at once."""

import json
import re

import pytest

from tests.support.building import HOME, edit, scratch_copy, serving, try_build, wait_for_text

BOTH = ("docs/en/ddj/play.md", "docs/ru/ddj/play.md")
TOOL = "{{ tool ddj.check preset=covert_action }}"


@pytest.fixture
def copy(tmp_path):
    return scratch_copy(tmp_path / "copy")


@pytest.mark.parametrize(
    ("files", "old", "new", "message"),
    [
        (BOTH, TOOL, "{{ tol ddj.check }}", "play.md: {{ tol ddj.check }}: there is no directive"),
        (BOTH, TOOL, "{{ roll 2d0 }}", "play.md: {{ roll 2d0 }}: A die needs sides"),
        (BOTH, TOOL, "{{ tool ddj.check modifier=x }}", "is not a number"),
        (BOTH, TOOL, "{{ fact ddj.nope }}", "nothing is named 'nope'"),
        (BOTH, TOOL, "/// gmm\n///", "there is no block “gmm”"),
        (BOTH[1:], TOOL, "", "docs/ru/ddj/play.md lacks the directive tool ddj.check"),
        (BOTH[1:], "{#peace}", "{#mir}", "docs/ru/ddj/play.md lacks the anchor #peace"),
        (BOTH[1:], "glossary.md#gm", "glossary.md#nope", "does not contain an anchor '#nope'"),
        (
            ["engine/rulebook/strings/ru/ui.json"],
            '"roll":',
            '"rol":',
            "ru/ui.json lacks the string roll",
        ),
    ],
)
def test_a_mistake_fails_the_build_with_file_and_cause(copy, files, old, new, message):
    for file in files:
        edit(copy / file, old, new)
    done = try_build(copy / "site", copy)
    assert done.returncode != 0
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_page_in_one_language_only_fails_the_build(copy):
    (copy / "docs/ru/credits.md").unlink()
    assert "docs/ru/credits.md is missing" in try_build(copy / "site", copy).stderr


def test_serve_shows_an_engine_edit_in_both_languages_and_registers_no_cache(copy):
    with serving(["-m", "mkdocs", "serve", "--dev-addr"], copy) as url:
        wait_for_text(url + "ru/3d6/rolls/", "38 · Невозможная")
        edit(copy / "engine/rulebook/systems/three_d6/checks.py", ": 38,", ": 39,")
        wait_for_text(url + "3d6/rolls/", "39 · Impossible")
        wait_for_text(url + "ru/3d6/rolls/", "39 · Невозможная")
        wait_for_text(url + "sw.js", "retire()")


def test_every_string_is_used():
    sources = [*HOME.glob("engine/**/*.py"), *HOME.glob("hooks/*.py"), *HOME.glob("docs/**/*.js")]
    code = "".join(
        path.read_text("utf-8") for path in [*sources, *HOME.glob("docs/theme/**/*.html")]
    )
    words = set(re.findall(r"\w+", code))
    for file in HOME.glob("engine/rulebook/strings/en/*.json"):
        for key in json.loads(file.read_bytes()):
            # A key may be put together from a prefix and an id.
            halves = [(key[:at], key[at + 1 :]) for at, char in enumerate(key) if char == "_"]
            built = any(words & {a, f"{a}_"} and words & {b, f"_{b}"} for a, b in halves)
            assert key in words or built, f"{file.stem}.{key}"
