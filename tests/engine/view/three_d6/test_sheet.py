"""A 3d6 player's own screen."""

import json

import pytest

from tests.support.sitting import Sitting


@pytest.fixture
def sheet():
    return Sitting("3d6.character").do("sample")


def woody(sitting):
    return sitting.table.characters[0]


def edit(sitting, path, text, index=0):
    verb, _, rest = path.partition("/")
    who = sitting.table.characters[index].id
    return sitting.do("view/edit").type(f"{verb}/{who}/{rest}", text, visit=sitting.tap)


def test_a_newcomer_makes_a_character_and_rolls_it():
    sitting = Sitting("3d6.character")
    assert (sitting.do("create").table.characters, "name" in sitting.result) == ((), True)
    who = woody(sitting.do("create", name=" Ann ")).id
    sitting.do(f"add_trait/{who}/attributes").do(f"add_trait/{who}/skills")
    (wits,), (lore,) = woody(sitting).attributes, woody(sitting).skills
    edit(sitting, f"trait/attributes/{wits.id}/value", 2)
    for field, text in {"name": "Lore", "value": 3, "usual": wits.id}.items():
        edit(sitting, f"trait/skills/{lore.id}/{field}", text)
    assert "Lore + Attribute 1 · AV 5" in sitting.do("view/play").text
    assert "Ann 3d6+5" in sitting.do(f"roll/{who}/{lore.id}/{wits.id}", [1, 2, 3]).result
    assert "= 11" in sitting.html.partition("data-share-text")[2].partition(">")[0]


def test_a_difficulty_gives_each_button_its_chance_and_the_roll_a_verdict(sheet):
    assert "Hide in Shadows + Com · AV 6 83.8%" in sheet.do("told/14").text
    assert "Success" in sheet.do(sheet.offered("roll/"), [2, 3, 3]).result
    assert "%" not in sheet.do("told/").text


def test_another_roll_takes_any_attribute_a_modifier_and_real_dice_once(sheet):
    other = sheet.offered("other/")
    sheet.do(skill="locks", attribute="com", modifiers=-2, real_dice="on", thrown=12)
    assert "3d6+6" in sheet.do(sheet.offered("roll/"), [1, 1, 1]).result
    said = sheet.do(other, real_dice="on").result
    assert ("+ Com" in said, "3d6+3" in said, "= 12" in said) == (True, True, True)
    assert "3d6+4" in sheet.do(other, [1, 1, 1], attribute="*").result


def test_a_removed_attribute_is_nobodys_usual_one(sheet):
    sheet.do(skill="locks", attribute="com").do(f"untrait/{woody(sheet).id}/attributes/com")
    assert [skill.usual for skill in woody(sheet).skills] == ["", "men"]
    assert sheet.offered("roll/") == f"roll/{woody(sheet).id}/hide/"


def test_capitals_make_no_other_skill(sheet):
    assert "already on the sheet" in edit(sheet, "trait/skills/locks/name", "hide in  SHADOWS").text
    edit(sheet, "trait/skills/locks/name", "perception")
    group = sheet.open("3d6.group")
    assert group.html.lower().count(">perception</option>") == 1
    group.do("roll", [1] * 6, skill="perception", attribute="")
    assert [throw["formula"] for roll in group.rolls for throw in roll["throws"]] == ["3d6+2"] * 2


def test_an_older_sheet_with_both_spellings_keeps_both_numbers(sheet):
    name = "table/3d6/first"
    data = json.loads(sheet.stored[name])
    data["table"]["characters"][0]["skills"] = [
        {"id": "a", "name": "Perception", "value": 1},
        {"id": "b", "name": "perception", "value": 4},
    ]
    sheet.stored[name] = json.dumps(data)
    assert "Perception AV 1perception AV 4" in sheet.do().text
    assert [s.value for s in woody(edit(sheet, "trait/skills/b/value", 5)).skills] == [1, 5]


def test_notes_counters_and_effects_reach_the_paper_and_the_gm(sheet):
    who = woody(sheet).id
    edit(sheet, "notes/notes", "Owes the guild").do(f"add_counter/{who}", counter="Picks")
    sheet.do(f"add_effect/{who}", effect="Limping", countdown=2)
    sheet.do(f"count_down/{who}/{woody(sheet).effects[0].id}")
    gm = Sitting("3d6.character").do("preview", link=sheet.do(f"send/character+{who}").link)
    for text in (sheet.do("view/print").text, gm.text):
        assert [
            part for part in ("Owes the guild", "Picks", "Limping · 1") if part not in text
        ] == []
    assert "Woody" not in sheet.do("view/blank").html.partition('class="paper')[2]
    assert woody(gm.accept()) == woody(sheet)
    assert gm.offered("roll/")


def test_the_sheet_tab_edits_numbers_in_place_and_leaves_the_rest_to_the_editor():
    sheet = Sitting("3d6.character").do("sample").do("view/sheet")
    fields = [name for name in sheet.values if name.startswith("trait/")]
    assert [name.rpartition("/")[2] for name in fields] == ["value"] * 4
    assert woody(sheet.type(fields[0], "5")).attributes[0].value == 5
    assert not sheet.offered("untrait")
    assert sheet.do(sheet.offered("view/edit")).offered("untrait")
