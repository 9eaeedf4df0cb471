"""A request that is made again with its draws gives the dice and the ids that the reader saw."""

import random

from rulebook.dice import ScriptedFaces
from rulebook.view.running.draws import Draws
from tests.support.sitting import Sitting


def tap_and_replay(one, action, meanwhile=lambda other: None):
    """The same tap on a copy of the storage as it was, in a browser with other dice."""
    request = {"ask": "tool", "tool": one.tool, "action": action, "values": one.values}
    other = Sitting(one.tool, stored=dict(one.stored))
    other.dice = random.Random(99)
    one.ask(request)
    when = {"tap": one.tap, "now": Sitting.clock, "draws": one.reply["draws"]}
    meanwhile(other)
    return other.ask({**request, **when})


def test_over_the_same_texts_it_writes_the_same_texts():
    party = Sitting("ddj.party")
    assert tap_and_replay(party, "sample").stored == party.stored
    sheet = Sitting("ddj.character").do("sample")
    again = tap_and_replay(sheet, f"wound/{sheet.table.characters[0].id}/2d6")
    assert (again.stored, again.reply["rolls"]) == (sheet.stored, sheet.reply["rolls"])
    assert [sides for sides, _ in sheet.reply["draws"]] == [6, 6]


def test_over_another_tabs_change_it_adds_to_it():
    sheet = Sitting("ddj.character").do("sample")
    wound = f"wound/{sheet.table.characters[0].id}"
    again = tap_and_replay(sheet, f"{wound}/d10", lambda other: other.do(f"{wound}/1"))
    assert again.table.characters[0].hp == sheet.table.characters[0].hp - 1


def test_a_change_that_no_longer_fits_says_why():
    sheet = Sitting("ddj.character").do("sample")
    who = sheet.table.characters[0].id
    again = tap_and_replay(
        sheet, f"wound/{who}/5", lambda other: other.open("ddj.party").do(f"remove/{who}")
    )
    assert "refusal" not in sheet.reply
    assert (again.reply["store"], len(again.reply["refusal"]) > 10) == ({}, True)


def test_a_die_that_was_not_rolled_before_is_rolled_now_and_displaces_no_other():
    draws = Draws(ScriptedFaces([3, 1]), [(20, 17), (6, 5)])
    assert [draws.face(sides) for sides in (8, 6, 20, 20)] == [3, 5, 17, 1]
