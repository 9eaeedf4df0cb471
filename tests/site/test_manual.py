"""The manual's examples run, and its recipes work when followed to the letter."""

import doctest
import re
import subprocess
import sys

import pytest

from rulebook.strings import LANGUAGES
from tests.support.building import HOME, build, edit, environment, scratch_copy

MANUAL = HOME / "docs/manual"
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?( append)?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def follow(page, copy):
    for kind, title, append, text in BLOCK.findall((MANUAL / page).read_text("utf-8")):
        if kind == "sh":
            subprocess.run(text, shell=True, cwd=copy, check=True)
        elif kind == "diff":
            lines = text.splitlines(keepends=True)
            edit(copy / title, *("".join(x[1:] for x in lines if x[0] == sign) for sign in "-+"))
        else:
            for path in {copy / title.replace("LANGUAGE", language) for language in LANGUAGES}:
                path.parent.mkdir(exist_ok=True)
                path.write_text((path.read_text("utf-8") + "\n" if append else "") + text, "utf-8")


@pytest.mark.parametrize("page", ["api.md", "forecast.md"])
def test_the_api_examples(page):
    failed, attempted = doctest.testfile(
        str(MANUAL / page), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 5) == (0, True)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    copy = scratch_copy(tmp_path_factory.mktemp("copy"))
    table = re.findall(
        r"^\| `(\{\{.*?\}\})`", (MANUAL / "directives.md").read_text("utf-8"), re.MULTILINE
    )
    for language in LANGUAGES:
        with (copy / f"docs/{language}/credits.md").open("a", encoding="utf-8") as page:
            page.write("\n" + "\n\n".join(table) + "\n")
    follow("directives.md", copy)
    follow("changing.md", copy)
    build(copy / "site", "http://127.0.0.1/", copy)
    return copy


def test_the_recipes_give_a_new_rule_game_tool_and_language(changed):
    def page(path):
        return (changed / "site" / path / "index.html").read_text("utf-8")

    assert "40 · Невозможная" in page("ru/3d6/rolls")
    assert "Shown after a failure" in page("ddj/play")
    assert "41,7%" in page("de/duo")
    assert re.search('data-name="duo.check".*?data-enter="roll".*?name="bonus"', page("duo"))
    assert 'href="duo/"' in page("ru")
    roll = "print(Sitting('duo.check', 'ru').do('roll', [3, 4], bonus=1).result)"
    command = [sys.executable, "-c", f"from tests.support.sitting import Sitting; {roll}"]
    said = subprocess.check_output(command, cwd=HOME, env=environment(changed), encoding="utf-8")
    assert "3 + 4 + 1 = 8Успех" in said


def test_links_between_the_manuals_pages():
    for page in (HOME / "README.md", *MANUAL.glob("*.md")):
        prose = BLOCK.sub("", page.read_text("utf-8"))
        for link in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
