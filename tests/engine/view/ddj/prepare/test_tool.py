"""The GM's enemies and encounters."""

import pytest

from rulebook.systems.ddj.prepared import Npc
from rulebook.view.ddj import packs
from tests.support.sitting import Sitting


@pytest.fixture
def gm():
    return Sitting("ddj.party").do("sample").open("ddj.prepare")


def named(records, name):
    return next(record for record in records if name in record.name)


def line_up(encounter):
    return [(pack.name, pack.count) for pack in encounter.packs]


KNOWN = [
    "Goblin",
    "Goblin chief",
    "Wolf",
    "Thief",
    "Harpy",
    "Zombie",
    "Horse",
    "Witch",
    "Boss",
    "Lizardman",
    "7 Sins",
    "Гоблин",
    "Вожак гоблинов",
    "Волк",
    "Крыса",
    "Мертвец",
    "Пёс",
    "Лютый волк",
    "Упырь",
    "Змея",
    "Гарпия",
]


@pytest.mark.parametrize(
    ("typed", "name", "size"),
    [
        ("3 goblins", "Goblin", 3),
        ("Goblin × 3", "Goblin", 3),
        ("  GOBLIN  x3 ", "Goblin", 3),
        ("3x goblin", "Goblin", 3),
        ("goblins (３)", "Goblin", 3),
        ("the goblin", "Goblin", None),
        ("2 goblin chiefs", "Goblin chief", 2),
        ("2 wolves", "Wolf", 2),
        ("Two wolves", "Wolf", 2),
        ("две крысы", "Крыса", 2),
        ("2 thieves", "Thief", 2),
        ("2 harpies", "Harpy", 2),
        ("2 zombies", "Zombie", 2),
        ("2 horses", "Horse", 2),
        ("2 witches", "Witch", 2),
        ("2 bosses", "Boss", 2),
        ("2 lizardmen", "Lizardman", 2),
        ("7 sins", "7 Sins", None),
        ("3 гоблина", "Гоблин", 3),
        ("5 гоблинов", "Гоблин", 5),
        ("гоблин х2", "Гоблин", 2),
        ("2 вожака гоблинов", "Вожак гоблинов", 2),
        ("5 крыс", "Крыса", 5),
        ("2 мертвеца", "Мертвец", 2),
        ("2 пса", "Пёс", 2),
        ("3 лютых волка", "Лютый волк", 3),
        ("6 упырей", "Упырь", 6),
        ("2 змеи", "Змея", 2),
        ("5 змей", "Змея", 5),
        ("2 гарпии", "Гарпия", 2),
        ("5 гарпий", "Гарпия", 5),
    ],
)
def test_a_pack_as_people_type_it_finds_its_enemy(typed, name, size):
    found = packs.one(typed, [Npc("id", known) for known in KNOWN])
    assert (found.known and found.known.name, found.size) == (name, size)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("3 bandits", "Bandit"),
        ("2 elves", "Elf"),
        ("4 орка", "Орк"),
        ("5 скелетов", "Скелет"),
        ("2 крысы", "Крыса"),
        ("1 мумия", "мумия"),
        ("Cerberus × 2", "Cerberus"),
        ("Rex 2", "Rex 2"),
    ],
)
def test_a_new_name_is_put_in_the_singular(typed, name):
    assert packs.one(typed, []).name == name


def test_a_line_of_text_makes_an_encounter_and_says_which_enemies_are_new(gm):
    gm.do("new_encounter", who="3 goblins, a wolf and 2 bandits + Goblin × 2")
    assert line_up(gm.table.encounters[-1]) == [("Goblin", 5), ("Wolf", 1), ("Bandit", 2)]
    assert "sample numbers: Bandit." in gm.result
    assert len(gm.undo().table.bestiary) == 4


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0 wolves", "from 1 to 300"),
        ("-2 wolves", "from 1 to 300"),
        ("200 wolves, 200 goblins", "300 combatants"),
        (",", "name"),
    ],
)
def test_a_refused_line_changes_nothing(gm, typed, cause):
    before = dict(gm.stored)
    assert cause in gm.do("new_encounter", who=typed).result
    assert gm.stored == before


def test_the_sample_party_brings_its_adventure_once_whatever_is_prepared():
    gm = Sitting("ddj.prepare").do("new_encounter", who="3 rats").open("ddj.party")
    assert len(gm.do("sample").do("sample").table.encounters) == 4


def test_a_name_that_fits_two_enemies_is_refused(gm):
    gm.type(f"npc/{named(gm.table.bestiary, 'Toll').id}/name", "Wolves")
    assert line_up(gm.do("new_encounter", who="2 wolves").table.encounters[-1]) == [("Wolves", 2)]
    gm.type(f"npc/{named(gm.table.bestiary, 'Wolves').id}/name", "wolf")
    assert "This could mean: Wolf, wolf" in gm.do("new_encounter", who="2 wolves").result


def test_an_enemy_is_copied_and_edited_and_its_encounters_follow(gm):
    wolf = named(gm.table.bestiary, "Wolf")
    copy = gm.do(f"copy_npc/{wolf.id}").table.bestiary[-1]
    gm.do(f"add_weapon/{copy.id}")
    claws = gm.table.bestiary[-1].weapons[-1].id
    gm.type(f"weapon/{copy.id}/{claws}/name", "Claws").type(f"weapon/{copy.id}/{claws}/dice", "2к4")
    gm.type(f"npc/{copy.id}/max_hp", "30").type(f"npc/{copy.id}/luck", "−2")
    copy = gm.table.bestiary[-1]
    assert (copy.name, copy.hp, copy.luck) == ("Wolf 2", 30, -2)
    assert [weapon.name for weapon in copy.usable_weapons] == ["Bite", "Claws", ""]
    assert "10 − 2 = 8" in gm.do(f"check/{copy.id}/luck", [10]).result
    assert named(gm.table.bestiary, "Wolf") == wolf

    gm.type(f"npc/{wolf.id}/name", "Warg")
    assert line_up(gm.table.encounters[1]) == [("Warg", 2), ("Goblin", 1)]
    assert line_up(gm.do(f"remove_npc/{wolf.id}").table.encounters[1]) == [("Goblin", 1)]


def test_an_encounter_starts_in_one_tap_with_those_present_and_can_be_run_again(gm):
    mira, boris, *_ = gm.table.characters
    gm.open("ddj.party").do(f"present/{boris.id}", **{f"here-{boris.id}": ""})
    assert "Boris" not in gm.open("ddj.group").text + gm.open("ddj.award").text
    prepared, cellar = gm.table.bestiary, gm.table.encounters[1]
    for _ in range(2):
        gm.open("ddj.prepare").do(f"begin/{cellar.id}/0", [20, 19, 18, 3, 2, 1])
        assert gm.reply["go"] == "#fight"
        order = [(fighter.name, fighter.hp) for fighter in gm.table.combatants]
        assert order[:4] == [("Wolf 1", 10), ("Wolf 2", 10), ("Goblin", 7), ("Mira", mira.hp)]
        assert "no longer open" in gm.do(f"begin/{cellar.id}/0").result
        gm.open("ddj.encounter").type(f"edit/{gm.table.fight.current}/hp", "1").do("end")
    assert gm.table.bestiary == prepared


def test_the_partys_ambush_covers_its_allies(gm):
    bridge, keeper = gm.table.encounters[2], named(gm.table.bestiary, "Toll")
    gm.do(f"enlist/{bridge.id}/{keeper.id}").do(f"side/{bridge.id}/{keeper.id}/1")
    gm.do(f"begin/{bridge.id}/0", [1, 1, 1, 1, 20, 20, 20, 2])
    assert [place.side for place in gm.table.fight.order] == ["party"] * 5 + ["enemy"] * 3


def test_the_forecast_follows_the_line_up_and_who_is_here(gm):
    def figures():
        while "data-continues" in gm.do().html:
            pass
        return gm.text.partition("Forecast")[2].partition("Who")[0]

    tower, wolf = gm.table.encounters[0], named(gm.table.bestiary, "Wolf")
    gm.do(f"show/{tower.id}")
    seen = [figures()]
    gm.do(f"enlist/{tower.id}/{wolf.id}")
    seen.append(figures())
    boris = gm.table.characters[1].id
    Sitting("ddj.party", stored=gm.stored).do(f"present/{boris}", **{f"here-{boris}": ""})
    seen.append(figures())
    assert len(set(seen)) == 3
    assert "Boris" not in gm.text


def test_an_encounter_reaches_another_gm_with_its_enemies_and_nothing_else(gm):
    cellar = gm.table.encounters[1]
    gm.do(f"show/{cellar.id}").do(gm.offered("send/"))
    other = Sitting("table.backup").do("preview", link=gm.link).accept()
    assert other.table.encounters == (cellar,)
    assert {npc.name for npc in other.table.bestiary} == {"Wolf", "Goblin"}
    assert other.table.characters == ()


def test_an_npc_deceives_a_hero_with_its_own_charisma(gm):
    lada, chief = named(gm.table.characters, "Lada"), named(gm.table.bestiary, "chief")
    gm.open("ddj.party").do(f"against/{lada.id}/deception/{chief.id}", [9, 9], they_start="on")
    throws = [(throw["who"], throw["formula"]) for throw in gm.rolls[-1]["throws"]]
    assert throws == [("Goblin chief", "d20+2"), ("Lada", "d20+3")]


def test_the_party_and_the_group_take_typed_totals(gm):
    mira, boris, *_ = gm.table.characters
    gm.open("ddj.party").do(f"as/{mira.id}/dexterity", real_dice="on", thrown=17)
    assert "14 + 3 = 17" in gm.result
    typed = {f"{mira.id}_thrown": 12, f"{boris.id}_thrown": "20+"}
    gm.open("ddj.group").do("roll", [3, 4], real_dice="on", **typed)
    assert [roll["throws"][0]["faces"] for roll in gm.rolls[-4:]] == [[11], [20], [3], [4]]
