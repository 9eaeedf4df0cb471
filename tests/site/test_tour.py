"""The tour of every tool. It is long, so each language's is run once in CPython."""

import json

import pytest

from rulebook.strings import LANGUAGES
from rulebook.view.running.tools import tools
from tests.support.building import in_pyodide
from tests.support.tour import tour

IN_PYODIDE = """
import json
sys.path.append("/home_")
from tests.support.tour import tour
json.dump(tour("ru"), open("/out/tour.json", "w"))
"""
NOT_BY_A_BUTTON_OF_THE_TOUR = {
    "replay",
    "cover",
    "sample",
    "weapon",
    "trait",
    "decline",
    "left",
    "send-left",
    "preview",
}


def checked_tour(language):
    pressed = set()
    answers = tour(language, pressed)
    assert not [said for said in answers if "{" in said and "curly" not in said]
    every = {(name, verb) for name, tool in tools().items() for verb in tool.actions}
    assert {pair for pair in every - pressed if pair[1] not in NOT_BY_A_BUTTON_OF_THE_TOUR} == set()
    return answers


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "ru"])
def test_every_kind_of_button_is_pressed_and_nothing_breaks(language):
    assert checked_tour(language)


def test_with_nothing_but_the_shipped_files_every_tool_answers_as_in_cpython(site, tmp_path):
    answers = checked_tour("ru")
    in_pyodide(site, IN_PYODIDE, out=tmp_path)
    assert json.loads((tmp_path / "tour.json").read_bytes()) == answers
