"""Words that wait in a field for its button outlive a redrawing without that field."""

import json
import re

import pytest

from tests.support.sitting import Sitting


def type_into(sitting, name, text):
    """As the page does: the draft is kept under the name that the field gives."""
    (tag,) = re.findall(f'<[^>]* name="{name}"[^>]*>', sitting.html)
    document = re.search('data-unsent="([^"]*)"', tag)[1]
    sitting.stored[document] = json.dumps({"text": text})
    sitting.do(**{name: text})
    return document


@pytest.mark.parametrize(
    ("tool", "field", "action"),
    [("ddj.prepare", "who", "new_encounter"), ("3d6.character", "name", "create")],
)
def test_words_come_back_until_their_button_has_used_them(tool, field, action):
    sitting = Sitting(tool)
    draft = type_into(sitting, field, "Wolf")
    assert sitting.open(tool).values[field] == "Wolf"
    sitting.do(action)
    assert draft not in sitting.stored
    assert "Wolf" in sitting.text


def test_another_change_leaves_them_and_an_action_never_uses_them_unseen():
    prepare = Sitting("ddj.prepare")
    draft = type_into(prepare, "who", "Wyvern")
    prepare.do("new_encounter", who="")
    assert [encounter.packs for encounter in prepare.table.encounters] == [()]
    assert draft in prepare.stored


def test_they_belong_to_one_campaign():
    prepare = Sitting("ddj.prepare")
    type_into(prepare, "who", "Wyvern")
    prepare.stored["open/ddj"] = "ddj/other"
    assert prepare.open("ddj.prepare").values["who"] == ""


def test_an_amount_does_not_wait_for_another_day():
    sheet = Sitting("ddj.character").do("sample")
    (amount,) = re.findall('<input[^>]* name="wound_amount"[^>]*>', sheet.html)
    assert "data-unsent" not in amount
