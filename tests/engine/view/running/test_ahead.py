"""The outcomes that the engine writes ahead are the very ones that a tap would get."""

import re
from itertools import product

import pytest

from rulebook.view.call import Call
from tests.support.sitting import Sitting


def keys_of(sitting):
    return sitting.ask({"ask": "ahead", "tool": sitting.tool}).reply["keys"]


def table_of(sitting, action):
    table, whole = [], False
    while not whole:
        request = {"ask": "outcomes", "tool": sitting.tool, "action": action, "start": len(table)}
        table, whole = table + sitting.ask(request).reply["outcomes"], sitting.reply["whole"]
    return table


@pytest.mark.parametrize(("game", "dice"), [("ddj", [20]), ("3d6", [6, 6, 6])])
def test_a_table_has_each_outcome_once(game, dice):
    sheet = Sitting(f"{game}.party").do("sample").open(f"{game}.character")
    action = next(iter(keys_of(sheet)))
    every_throw = product(*(range(1, sides + 1) for sides in dice))
    for outcome, faces in zip(table_of(sheet, action), every_throw, strict=True):
        assert outcome["rolls"] == sheet.do(action, faces).reply["rolls"]
        assert outcome["html"] in sheet.html


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_the_buttons_that_a_sheet_declares_are_those_that_it_marks(game):
    sheet = Sitting(f"{game}.party").do("sample").open(f"{game}.character")
    marked = re.findall('value="([^"]*)"[^>]* data-ahead', sheet.html)
    assert marked
    assert set(keys_of(sheet)) == set(marked)


def test_a_tool_that_only_marks_its_buttons_still_rolls_ahead(monkeypatch):
    sheet = Sitting("ddj.party").do("sample").open("ddj.character")
    declared = keys_of(sheet)
    monkeypatch.setattr(Call, "rolls_ahead", lambda *_: True)
    assert keys_of(sheet) == declared


def test_a_table_is_renamed_by_what_changes_it_and_by_nothing_else():
    sheet = Sitting("ddj.party").do("sample")
    mira = sheet.table.characters[0].id

    def after_typing(path, text):
        return keys_of(sheet.open("ddj.party").type(path, text).open("ddj.character"))

    before = keys_of(sheet.open("ddj.character"))
    assert after_typing(f"edit/{mira}/hp", "3") == before
    luckier = after_typing(f"edit/{mira}/luck", "5")
    assert [action for action in before if before[action] != luckier[action]] == [
        f"check/{mira}/luck"
    ]
    for dice in ("d6!", "4d6"):  # not equally likely; too many
        assert f"damage/{mira}/bow" not in after_typing(f"weapon/{mira}/bow/dice", dice)
    assert f"damage/{mira}/bow" in before
