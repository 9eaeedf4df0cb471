"""No name can be rubbed out, in either game."""

import pytest

from rulebook.systems.ddj.prepare_commands import PrepareNpc, SetNpcScore
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from tests.support.sitting import Sitting


def ddj_sheet():
    party = Sitting("ddj.party").do("sample").do(sheet="on")
    party.do(party.offered("add_entry"))
    entry = next(name for name in party.values if name.startswith("entry/"))
    return party.type(entry, "Second wind", visit="first")


def prepared_npc():
    gm = Sitting("ddj.party").do("sample").open("ddj.prepare")
    return gm.do(f"show/{gm.table.bestiary[0].id}")


def three_d6_sheet():
    return Sitting("3d6.party").do("sample").do(sheet="on")


def campaign():
    return Sitting("table.campaigns").do(campaigns="on").type("edit/name", "Tuesdays", visit="a")


@pytest.mark.parametrize("text", ["", "  ", "\u200b"])
@pytest.mark.parametrize(
    ("screen", "verb"),
    [
        (ddj_sheet, "edit"),
        (ddj_sheet, "weapon"),
        (ddj_sheet, "entry"),
        (prepared_npc, "npc"),
        (three_d6_sheet, "rename"),
        (three_d6_sheet, "trait"),
        (campaign, "edit"),
    ],
)
def test_a_name_that_is_backspaced_away_stays_whole(screen, verb, text):
    sitting = screen()
    field = next(n for n in sitting.values if n.startswith(f"{verb}/") and n.endswith("/name"))
    before = sitting.table, sitting.campaign().name
    sitting.type(field, "Q", visit="one").type(field, text, visit="one")
    assert "Type a name first" in sitting.text
    assert (sitting.table, sitting.campaign().name) == before


def test_what_was_saved_with_no_name_can_still_be_edited():
    table = Table(bestiary=(Npc("n", ""),))
    assert table.apply(SetNpcScore("n", Score.ARMOUR, 15)).bestiary[0].armour == 15
    assert not table.is_open(PrepareNpc(Npc("new", "")))
