"""What goes into a 3d6 AV in the book's tools and at the table, and for how long."""

import re

import pytest

from tests.support.sitting import Sitting

LACKING = "The sheet lacks that skill or attribute"


def with_modifiers(sitting, tool):
    """The party has them under a character's name."""
    sitting.open(tool)
    return sitting.do(sitting.offered("choose/")) if tool == "3d6.party" else sitting


def playing(tool):
    return with_modifiers(Sitting("3d6.party").do("sample"), tool)


def formula(sitting):
    return sitting.rolls[-1]["throws"][0]["formula"]


@pytest.mark.parametrize("tool", ["3d6.check", "3d6.opposed", "3d6.difficulty"])
def test_a_links_skill_that_the_reader_lacks_adds_nothing_and_says_so(tool):
    reader = playing(tool).do(pinned={"skill": "Sailing", "attribute": "Men"}).do()
    assert (reader.values["skill"], reader.values["av"]) == ("Sailing", "2")
    assert "Sailing (not on the sheet)" in reader.text
    assert LACKING in reader.text
    if "roll" in reader.actions:
        assert LACKING in reader.do("roll").result
        assert formula(reader) == "3d6+2"
    assert not re.search(f"Sailing|{LACKING}", reader.do(skill="").text)


def test_a_links_skill_is_found_whatever_its_capitals():
    reader = playing("3d6.check")
    skill = reader.table.characters[0].skills[-1]
    reader.do(pinned={"skill": skill.name.upper(), "attribute": ""})
    assert (reader.values["skill"], reader.values["av"]) == (skill.name, str(skill.value))
    assert LACKING not in reader.text


@pytest.mark.parametrize("tool", ["3d6.check", "3d6.opposed", "3d6.party", "3d6.group"])
def test_a_modifier_holds_for_one_check(tool):
    sitting = playing(tool)
    action = sitting.offered("roll")
    usual = int(formula(sitting.do(action))[3:] or 0)
    assert "data-repeats" not in sitting.do(modifiers=-9).html
    assert formula(sitting.do(action)) == f"3d6{usual - 9}"
    assert sitting.values["modifiers"] == "0"
    assert int(formula(sitting.do(action))[3:] or 0) == usual


@pytest.mark.parametrize("tool", ["3d6.check", "3d6.difficulty", "3d6.party", "3d6.group"])
def test_a_modifier_is_not_remembered(tool):
    sitting = playing(tool)
    sitting.remembered = {"modifiers": "-4"}
    assert with_modifiers(sitting, tool).values["modifiers"] == "0"
    assert f"{tool}/modifiers" not in sitting.html


def test_a_refused_roll_keeps_its_modifier():
    group = playing("3d6.group")
    nobody = {f"in-{character.id}": "" for character in group.table.characters}
    assert group.do("roll", modifiers=-4, **nobody).values["modifiers"] == "-4"


@pytest.mark.parametrize("tool", ["3d6.party", "3d6.group"])
def test_a_modifier_does_not_follow_into_another_campaign(tool):
    sitting = playing(tool).do(modifiers=-4)
    sitting.stored["table/3d6/other"] = sitting.stored["table/3d6/first"]
    sitting.stored["open/3d6"] = "3d6/other"
    assert sitting.do().values["modifiers"] == "0"


def test_the_partys_buttons_show_the_av_that_they_roll():
    party = playing("3d6.party")
    for action in [each for each in party.actions if each.startswith("roll/")]:
        html = party.do(modifiers=7).html
        shown = re.search(f'value="{action}".*?AV.<b>(.*?)<', html)[1]
        assert formula(party.do(action)) == f"3d6+{shown}"
    assert "AV ?" in party.do(modifiers="x").text
    assert "“x” is not a number" in party.text


def test_anyone_in_the_party_rolls_in_one_tap_and_a_closed_modifier_counts_for_nothing():
    party = Sitting("3d6.party").do("sample")
    woody, vanya = party.table.characters
    climbing = [each for each in party.actions if each.startswith(f"roll/{vanya.id}/")][1]
    assert formula(party.do(climbing)) == "3d6+5"
    assert party.rolls[-1]["throws"][0]["who"] == "Vanya"
    assert "Com · AV 12" in party.do(f"choose/{woody.id}").do(modifiers=7).text
    assert "Com · AV 12" not in party.do(f"choose/{woody.id}").text
    assert formula(party.do(climbing)) == "3d6+5"


def test_the_group_check_starts_with_the_usual_attribute_whoever_came_first():
    group = Sitting("3d6.party").do("add").open("3d6.group")
    first = group.values["attribute"]
    Sitting("3d6.party", stored=group.stored).do("sample")
    assert group.do().values["attribute"] == first == playing("3d6.group").values["attribute"]
    assert "selected>As usual<" in group.html
