"""What Enter does in every field of every tool."""

from html.parser import HTMLParser
from itertools import chain

import pytest

from rulebook.view.running.tools import tools
from tests.support.gm_screens import gm_screens
from tests.support.sitting import Sitting
from tests.support.three_d6_screens import three_d6_screens

NOTHING = ""
REAL_DICE = {"thrown": "faces", "other_thrown": "faces"}
# Each tool of the book: what Enter does in most of its fields, and in which it does something else.
IN_THE_BOOK = {
    "ui.roll": (NOTHING, {"formula": "roll"}),
    "ddj.check": ("roll", REAL_DICE),
    "ddj.opposed": ("roll", REAL_DICE),
    "ddj.attack": ("roll", {"thrown": "faces/hit"}),
    "ddj.difficulty": (NOTHING, {}),
    "ddj.xp": (NOTHING, {}),
    "3d6.check": ("roll", REAL_DICE),
    "3d6.opposed": ("roll", REAL_DICE),
    "3d6.difficulty": (NOTHING, {}),
    "3d6.time": (NOTHING, {}),
}


class Form(HTMLParser):
    """`enter` has each field's action as the page finds it: the nearest `data-enter`."""

    def __init__(self, sitting):
        super().__init__()
        self.around, self.enter, self.saving, self.buttons = [NOTHING], {}, set(), []
        self.feed(sitting.html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        action = given.get("data-enter", self.around[-1])
        if tag == "button" and given.get("name") == "action":
            self.buttons.append(given["value"])
        if tag not in ("input", "br", "hr", "img"):
            self.around.append(action)
        elif "name" in given and given.get("type") not in ("hidden", "file"):
            self.enter[given["name"]] = action
            if "data-draft" in given:
                self.saving.add(given["name"])

    def handle_endtag(self, _):
        self.around.pop()


def opened(tool, *, has_character):
    sitting = Sitting("ddj.party")
    if has_character:
        sitting.do("sample").open("3d6.party").do("sample")
    return sitting.open(tool)


@pytest.mark.parametrize("has_character", [False, True])
@pytest.mark.parametrize("tool", [name for name, tool in tools().items() if not tool.at_table])
def test_in_the_books_tools_whichever_field_was_typed_over(tool, has_character):
    usual, others = IN_THE_BOOK[tool]
    sitting = opened(tool, has_character=has_character)
    before = sitting.values
    fields = Form(sitting).enter
    assert fields
    for field in fields:
        form = Form(sitting.do(**{**before, field: "7"}))
        assert form.enter == {name: others.get(name, usual) for name in form.enter}
        assert form.buttons[0] == NOTHING
        assert form.enter[field] in form.buttons


def table_screens():
    for name, tool in tools().items():
        for has_character in (False, True) if tool.at_table else ():
            yield opened(name, has_character=has_character).do(real_dice="on", sheet="on")
    yield from chain(gm_screens("en"), three_d6_screens("en"))


def test_at_the_table_it_presses_a_button_that_is_there_and_none_in_a_field_that_saves_itself():
    named = set()
    for screen in table_screens():
        form = Form(screen)
        assert form.buttons[0] == NOTHING
        for field, action in form.enter.items():
            assert action in form.buttons, (screen.tool, field)
            assert not (action and field in form.saving), (screen.tool, field)
            named.add(action.partition("/")[0])
    assert {"give", "wound", "add_effect", "add_counter", "create", "told"} <= named


def test_after_a_hit_it_carries_the_attack_on():
    attack = Sitting("ddj.attack").do("roll", [15])
    enter = Form(attack).enter
    assert enter.pop("target_dexterity") == "step/dodge"
    assert {enter[name] for name in ("dice", "strength", "dexterity", "armour")} == {"step/damage"}
    assert Form(attack.do("step/dodge", [2])).enter["target_dexterity"] == "step/damage"
    assert Form(attack.do("step/damage", [3])).enter["dice"] == "roll"
    assert Form(attack.do("roll", [2])).enter["armour"] == "roll"


def test_in_the_gms_3d6_modifiers_it_rolls():
    screen = Sitting("3d6.rolls").do("sample")
    assert Form(screen.do(screen.offered("pick"))).enter["first_modifiers"] == "roll/1"
