"""Whom a typed name means, when the prepared enemies have names that are alike."""

import pytest

from rulebook import RulesError
from rulebook.systems.ddj.prepared import Npc
from rulebook.view.ddj import packs
from tests.support.sitting import Sitting


@pytest.mark.parametrize(("language", "typed"), [("en", "2 goblins"), ("ru", "2 гоблина")])
def test_the_sample_adventure_uses_the_goblin_that_is_there(language, typed):
    gm = Sitting("ddj.prepare", language).do("new_encounter", who=typed)
    (own,) = gm.table.bestiary
    gm.open("ddj.party").do("sample").open("ddj.prepare").do("new_encounter", who=typed)
    assert [npc for npc in gm.table.bestiary if npc.name == own.name] == [own]
    assert [encounter.packs[0].id for encounter in gm.table.encounters[::4]] == [own.id] * 2
    assert gm.table.encounters[1].packs[0].id == own.id


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        ({"sample1": "Goblin", "own": "Goblin"}, "3 goblins", "own"),
        ({"a": "Goblin", "b": "goblin"}, "goblin × 2", "b"),
        ({"a": "Гоблин", "b": "Гоблин"}, "три гоблина", "a"),
        ({"a": "Wolf", "b": "The Wolf"}, "the wolf", "b"),
        ({"a": "Wolf", "b": "The Wolf"}, "wolf", "a"),
        ({"a": "Orc", "b": "Orc!"}, "orc!", "b"),
    ],
)
def test_a_name_that_fits_two_enemies_can_still_be_typed(names, typed, meant):
    assert packs.one(typed, [Npc(*each) for each in names.items()]).known.id == meant


def test_a_form_of_two_different_names_asks_for_one_of_them():
    bestiary = [Npc("a", "Гоблин"), Npc("b", "Гоблины")]
    with pytest.raises(RulesError, match="Гоблин, Гоблины"):
        packs.one("3 гоблина", bestiary)
    assert [packs.one(f"{npc.name} × 3", bestiary).known for npc in bestiary] == bestiary
