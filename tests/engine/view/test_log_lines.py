"""The log's lines: which rolls are one event, what its line says, and what a card leaves out."""

import json
import re

import pytest

from tests.support.fighting import fight_at_the_tower
from tests.support.released import V1
from tests.support.sitting import Sitting, text_of


def lines(sitting, log=None):
    """As the page groups them, oldest first."""
    entries = [json.dumps(entry) for entry in log or sitting.log]
    drawn = sitting.ask({"ask": "log", "entries": entries}).reply["lines"]
    events, left = [], set()
    for entry, line in zip(entries, drawn, strict=True):
        leaves, follows = re.search('leaves="(.*?)" data-follows="(.*?)"', line).groups()
        if not left & set(follows.split()):
            events.append([])
        events[-1].append(entry)
        left = set(leaves.split())
    told = sitting.ask({"ask": "log", "entries": [], "events": events}).reply["events"]
    return [" ".join(re.sub("<[^>]*>", "", line).split()) for line in told]


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ([("damage", 4)], ", damage 4 18 Hit"),
        ([("dodge", 2), ("damage", 4)], ", damage 4 18 Hit"),
        ([("dodge", 19)], " 18 Dodged"),
        ([("reroll", 2)], " 5 Miss"),
        ([("dodge", 19), ("reroll", 2), ("damage", 3)], ", damage 3 18 Hit"),
    ],
)
def test_an_initiative_is_one_line_and_so_is_an_attack(steps, line):
    gm = fight_at_the_tower()
    gm.do(gm.offered("attack"), [15])
    for step, face in steps:
        gm.do(f"step/{step}", [face])
    initiative, attack = lines(gm)
    assert initiative == "Initiative 7 rolls"
    assert attack.startswith("Mira · ")
    assert attack.endswith(f"→ Goblin 1{line}")


def test_a_step_made_again_after_undo_stays_in_its_attack():
    gm = fight_at_the_tower()
    gm.do(gm.offered("attack"), [15]).do("step/damage", [4]).undo()
    assert lines(gm)[-1].endswith("Goblin 1 The last roll was undone 18 Hit")
    gm.open("ddj.encounter").do("step/damage", [2])
    assert lines(gm)[1].endswith("damage 2 18 Hit")
    gm.undo().undo()
    assert lines(gm)[1].endswith("undone")


def test_a_group_check_is_one_line_and_a_secret_one_tells_nothing():
    gm = Sitting("ddj.party").do("sample").open("ddj.group")
    gm.do("roll", [19, 2, 2, 2], difficulty=12).do("hidden", [19, 2, 2, 2], purpose="Trap")
    openly, secretly = lines(gm)
    assert openly.endswith("Made it: Mira 1 of 4")
    assert secretly == "Spontaneous check 4 rolls"


def test_the_same_roll_twice_is_two_lines():
    roller = Sitting("ui.roll").do("roll", [4], formula="d6+1").do("roll", [4])
    assert lines(roller) == ["d6+1 5"] * 2


def test_a_roll_keeps_its_rollers_token():
    gm = fight_at_the_tower()
    tokens = {roll["throws"][0]["who"]: roll["token"] for roll in gm.rolls}
    mira = gm.table.actor
    assert (tokens["Mira"], tokens["Goblin 1"]) == (f"{mira.colour} {mira.emblem}", "enemy")


def test_the_first_versions_rolls_have_lines():
    told = lines(Sitting("ui.roll"), json.loads(V1["log"])["rolls"])
    assert told
    assert all(re.search(r"\d", line) for line in told)


def test_only_a_players_own_sheet_says_to_tell_the_gm():
    gm = Sitting("ddj.party").do("sample")
    mira = gm.table.characters[0].id
    assert "Tell the GM" not in gm.do(f"as/{mira}/luck", [9]).html
    sheet = gm.open("ddj.character").do(f"choose/{mira}").do(f"check/{mira}/luck", [9])
    assert sheet.html.count("Tell the GM") == 1
    assert "Tell the GM" not in json.dumps(sheet.reply["rolls"])
    entries = [json.dumps(entry) for entry in sheet.log]
    for ask in ("log", "log_text"):
        assert "Tell the GM" not in json.dumps(sheet.ask({"ask": ask, "entries": entries}).reply)


@pytest.mark.parametrize(("formula", "adds_up"), [("d6", False), ("8", False), ("d6+1", True)])
def test_a_card_adds_up_only_what_needs_it(formula, adds_up):
    assert ("=" in text_of(Sitting("ui.roll").do("roll", formula=formula).output)) == adds_up


@pytest.mark.parametrize("tool", ["ddj.check", "ddj.opposed", "ddj.attack", "3d6.check"])
def test_a_scene_has_no_fraction_and_no_table(tool):
    numbers = re.compile(r"\d/\d|<table")
    assert numbers.search(Sitting(tool).do().html)
    assert not numbers.search(Sitting(tool, options={"example": "yes"}).do().html)


def test_an_opposed_roll_in_3d6_names_its_winner():
    desk = Sitting("3d6.party").do("sample").open("3d6.rolls")
    picks = [action for action in desk.actions if action.startswith("pick/")]
    desk.do(picks[0]).do(picks[-1])
    (line,) = lines(desk.do(desk.offered("roll"), [6, 6, 6, 1, 1, 1]))
    assert line.startswith("Woody → ")
    assert line.endswith("✓ Woody")
    assert "Opposed" not in line
    assert "✓ <bdi>Woody</bdi>" in desk.reply["events"][0], "a name keeps its capital"
