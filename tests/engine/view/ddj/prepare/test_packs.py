"""Whom a typed name means, when the prepared enemies have names that are alike."""

import json
from pathlib import Path

import pytest

from rulebook import RulesError
from rulebook.systems.ddj.prepared import Npc
from rulebook.view.ddj import packs
from tests.support.sitting import Sitting

CASES = json.loads((Path(__file__).parents[4] / "cases/typed-enemies.json").read_text("utf-8"))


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


def named(text, bestiary=()):
    return [packs.one(part, bestiary) for part in packs.several(text, bestiary)]


@pytest.mark.parametrize("case", [case for case in CASES["who"] if "counts" in case])
def test_counts_are_read_and_no_word_is_made_up(case):
    for text in (case["text"], case["text"].replace("\n", " ")):
        assert [each.size for each in named(text)] == case["counts"]
        assert not {each.name for each in named(text)} & set(case.get("never", ()))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3 zombies, 2 heroes, 2 cyclops, 4 harpies", ["Zombie", "Hero", "Cyclops", "Harpy"]),
        ("2 wolves, 2 ogres, 2 axes, a pair of witches", ["Wolf", "Ogre", "Axes", "Witch"]),
        ("2 пса, 5 коров, 3 наёмника, 2 совы", ["Пёс", "Корова", "Наёмник", "Совы"]),
        ("Goblin x3 Wolf x2", ["Goblin", "Wolf"]),
        ("2 guards with 3 dogs", ["Guards with 3 dogs"]),
        ("3-headed dog, R2-D2, Rex 2", ["3-headed dog", "R2-D2", "Rex 2"]),
    ],
)
def test_a_name_is_the_right_singular_or_stays_as_typed(text, names):
    assert [each.name for each in named(text)] == names


@pytest.mark.parametrize(
    "text",
    ["1d6+2 goblins", "2-3 orcs", "a few rats", "1,5 волка", "двадцать один орк", "Orc x d4", "7"],
)
def test_a_count_that_cannot_be_read_is_refused(text):
    with pytest.raises(RulesError, match="how many"):
        named(text)


def test_a_prepared_enemy_is_found_by_a_count_of_them_but_not_by_a_like_name():
    found = [
        named(case["text"], [Npc("a", *case["prepared"])])[0]
        for case in CASES["who"]
        if "prepared" in case
    ]
    assert [(each.name, bool(each.known)) for each in found] == [
        ("Боец", True),
        ("Александра", False),
    ]


@pytest.mark.parametrize("text", [CASES["lines"][n]["text"] for n in (0, 1, 2, 6)] + ["a, bite d6"])
def test_a_stat_line_among_names_makes_no_enemies(text):
    gm = Sitting("ddj.prepare").do("new_encounter", who=text)
    assert "Paste an adventure or enemies" in gm.result
    assert gm.table.bestiary == gm.table.encounters == ()
