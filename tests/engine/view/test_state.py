"""What a screen has open travels in one hidden field."""

import pytest

from rulebook.view.state import FIELD
from tests.support.sitting import Sitting


def new_npc():
    return Sitting("ddj.prepare").do("new_npc")


def test_what_is_open_stays_open_but_is_pointed_to_only_once():
    gm = new_npc()
    assert ("autofocus" in gm.html, "data-show" in gm.html) == (True, True)
    assert gm.do().offered("copy_npc")
    assert ("autofocus" in gm.html, "data-show" in gm.html) == (False, False)


def test_a_refused_tap_leaves_it_open():
    gm = new_npc().do("copy_npc/nobody")
    assert "refusal" in gm.reply
    assert gm.offered("copy_npc")


@pytest.mark.parametrize(
    "text", ["{", "[]", "[" * 999, '{"Shown":7}', '{"Shown":{"id":"a"}}', '{"Other":{}}']
)
def test_a_damaged_or_outdated_state_is_the_default(text):
    gm = new_npc()
    assert not gm.do(**{FIELD: text}).offered("copy_npc")
    assert gm.do(f"show/{gm.table.bestiary[0].id}").offered("copy_npc")
