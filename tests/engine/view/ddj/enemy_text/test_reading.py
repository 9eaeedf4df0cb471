"""Stat lines, stat blocks and rows, as people type them and as spreadsheets copy them."""

import json
import random
import re
from pathlib import Path

import pytest

from rulebook.view.ddj.enemy_text import counts, reading
from rulebook.view.ddj.enemy_text.labels import Column

CASES = json.loads((Path(__file__).parents[4] / "cases/typed-enemies.json").read_text("utf-8"))


def told(enemy):
    counted = counts.read(enemy.called)
    facts = {
        "name": counted.singular,
        "count": counted.size,
        **{score.value.removeprefix("max_"): value for score, value in enemy.scores.items()},
        "attacks": {attack.name: attack.dice for attack in enemy.attacks},
        "notes": " ".join(enemy.notes),
    }
    return {key: value for key, value in facts.items() if value or value == 0}


@pytest.mark.parametrize("case", [case for case in CASES["lines"] if "gives" in case])
def test_a_line_gives_what_it_says_and_no_more(case):
    found = [told(enemy) for enemy in reading.read(case["text"]).enemies]
    assert found == [{"name": "Goblin", **wanted} for wanted in case["gives"]]


GOBLIN = {"name": "Goblin", "hp": 7, "armour": 12, "attacks": {"knife": "d6"}}
IN_RUSSIAN = {"name": "Гоблин", "hp": 7, "armour": 12, "attacks": {"нож": "1к6"}}


@pytest.mark.parametrize(
    "text",
    [
        "Goblin HP 7 AP 12 knife d6",
        "Goblin 7hp 12ap knife d6",
        "Goblin — HP: 7 | AC: 12 | Attack: knife (d6)",
        "- **Goblin** (HP 7/7, AP 12): knife d6 damage",
        "1. Goblin: knife d6, armor 12, hit points 7",
        "HP 7, AP 12, Goblin, d6 knife",
        "Goblin\tHP 7\tAP 12\tknife d6",
        "Goblin HP=7 / AP=12 / knife: d6",
        "### Goblin\n\n- **HP:** 7\n- **AP:** 12\n- knife d6\n",
        "Name: Goblin\r\nHP - 7\r\nAP - 12\r\nWeapon: knife d6",
        "| Monster | HP | AC | Weapon | Damage |\n|---|--:|--:|---|---|\n|Goblin|7|12|knife|d6|",
        'sep=,\n"Name","HP","AP","Attack",\n"Goblin","7.0","12","knife d6",\n,,,,\n',
        "\tAP\tHP\tAttack 1\tAttack 2\nGoblin\t12\t7\tknife d6\t-",
        "Goblin,7,12,knife d6",
        "Fight: Goblin (7 HP each, AP 12, knife d6)",
        "Name     HP  AP  Attack\nGoblin   7   12  knife d6",
    ],
)
def test_one_goblin_in_many_hands(text):
    found = reading.read(text)
    assert ([told(enemy) for enemy in found.enemies], found.skipped) == ([GOBLIN], {})


@pytest.mark.parametrize(
    "text",
    [
        "Гоблин: 7 хп, КД 12, нож 1к6",
        "Гоблин (НР 7, АР 12) нож — 1к6",
        "Гоблин. Здоровье — 7. Броня — 12. Атака: нож 1к6.",
        "Гоблин: по 7 жизней, 12 брони, нож 1к6",
        "Гоблин ХП-7 АП-12 нож 1к6 урона",
        "Гоблин:\nхиты\u00a07\nзащита 12\nнож (1к6)",
        "\ufeffНазвание;Хиты;Броня;Оружие;Урон\r\nГоблин;7,00;12;нож;1к6\r\n;;;;\r\n",
    ],
)
def test_one_goblin_in_russian(text):
    assert [told(enemy) for enemy in reading.read(text).enemies] == [IN_RUSSIAN]


def test_rows_with_no_header_get_a_guess_that_can_be_corrected():
    (case,) = [case for case in CASES["lines"] if "gives" not in case]
    guessed = [column for _, column in reading.read(case["text"]).guessed]
    assert guessed == [Column.NAME, Column.HP, Column.AP, Column.ATTACK, Column.DICE]
    (enemy,) = reading.read(case["text"], {1: Column.AP, 2: Column.HP}).enemies
    assert told(enemy) == {"name": "Гоблин", "hp": 11, "armour": 7, "attacks": {"нож": "к6"}}


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Troll, AP 12, HP 2d8", "HP 2d8"),
        ("Troll, AP 12, HP 7-9", "HP 7-9"),
        ("Troll, AP 12, HP 7,5", "HP 7,5"),
        ("Troll, AP 12, HP 99999", "HP 99999"),
        ("Troll, AP 12, Wisdom +2", "Wisdom +2"),
        ("Troll, AP 12, club d0", "club d0"),
        ("Troll, AP 12, AP 14", "AP 14"),
        ("Name\tHP\tAP\nTroll\t07.янв\t12", "HP 07.янв"),
        ("Name\tAP\tAttack\nTroll\t12\tclub", "club"),
    ],
)
def test_what_is_not_understood_is_marked_and_kept(text, unread):
    (enemy,) = reading.read(text).enemies
    assert told(enemy) == {"name": "Troll", "armour": 12, "notes": unread}
    assert enemy.unread == [unread]


def test_cells_of_several_lines_and_unknown_columns():
    text = 'Name\tHP\tSpeed\tAttacks\tNotes\n"Big" Tom\t9\t30\t\t\n'
    text += 'Wolf\t10\t\t"bite d6\nhowl d4 (magic)"\t"Says ""woof"".\nHungry"\nRat\t1'
    tom, wolf, rat = reading.read(text).enemies
    assert told(tom) == {"name": '"Big" Tom', "hp": 9, "notes": "Speed: 30"}
    assert wolf.attacks == [("bite", "d6", None), ("howl", "d4", "magic")]
    assert (wolf.notes, wolf.line, rat.line) == (['Says "woof".\nHungry'], 3, 6)


@pytest.mark.parametrize(
    "text",
    [
        "Zombie: HP 22 (5d8), AC 8",
        "Zombie, 22 (3d8 + 9) HP, AC 8",
        "Zombie: HP 5d8 (22), AC 8",
        "Zombie: 22 HP (5к8), AC 8",
        "Name;HP;AC\nZombie;22 (5d8);8 (rags)",
        "Zombie\t5d8 (22)\t8",
    ],
)
def test_hp_beside_its_dice_is_the_number(text):
    (enemy,) = reading.read(text).enemies
    assert (enemy.scores, enemy.attacks, enemy.unread) == ({"max_hp": 22, "armour": 8}, [], [])
    assert re.search("[dк]8", enemy.notes[0])


@pytest.mark.parametrize(
    "attack",
    [
        "scimitar +3, 1d6+1",
        "scimitar +3 (1d6+1)",
        "Atk scimitar +3 (1d6+1 slashing)",
        "scimitar 1d6+1 slashing damage",
        "2 x scimitar 1d6+1",
        "scimitar 4 (1d6+1)",
    ],
)
def test_an_attack_that_says_more_is_taken_and_noted(attack):
    (enemy,) = reading.read(f"Bandit: HP 11, {attack}, AP 12").enemies
    assert (enemy.attacks, enemy.notes) == ([("scimitar", "1d6+1", None)], [attack])


def test_another_games_printed_stat_block():
    found = reading.read("""Imp of the well
Small fiend, sulky
Armor Class 15 (scales)
Hit Points 7 (2d6)
Speed 30 ft.
STR DEX CON
8 (−1) 14 (+2) 10 (+0)
Actions
Pebble. Ranged Weapon Attack: +4 to hit, range 30 ft., one target. Hit: 4 (1d4 + 2) damage.""")
    (enemy,) = found.enemies
    assert (enemy.called, found.skipped) == ("Imp of the well", {})
    assert enemy.scores == {"armour": 15, "max_hp": 7, "strength": -1, "dexterity": 2}
    assert (enemy.attacks, enemy.unread) == ([("Pebble", "1d4 + 2", "ranged")], ["CON 10 (+0)"])


def test_small_numbers_between_commas_are_no_header():
    assert told(*reading.read("Rat, HP 4, AP 9").enemies) == {"name": "Rat", "hp": 4, "armour": 9}


def test_a_spreadsheets_total_is_no_enemy():
    found = reading.read("Имя;HP\nВолк;10\nИтого:;10")
    assert ([each.called for each in found.enemies], found.skipped) == (["Волк"], {3: "Итого:;10"})


def test_two_enemies_on_one_line_and_a_number_in_a_name():
    found = reading.read("Guard 2 HP 7 AP 12 STR 16 (+3); Wolf HP 10, bite d6 or claw d4").enemies
    assert [told(enemy) for enemy in found] == [
        {"name": "Guard 2", "hp": 7, "armour": 12, "strength": 3},
        {"name": "Wolf", "hp": 10, "attacks": {"bite": "d6", "claw": "d4"}},
    ]


def test_an_adventure_gives_its_stat_lines_and_none_of_its_sentences():
    text = """# The mill
The potion heals 5 HP.
Climbing: Strength 12, or fall for 2d6.
Trap: spikes 2d6

3 goblins (7 hp, AP 12)

> On 12.05.1402 it cost 3, 4, or 5 coins.

Староста Фома, Харизма +2

## Wolf
HP 10, bite d6
"""
    found = [(enemy.line, enemy.called) for enemy in reading.find(text)]
    assert found == [(6, "3 goblins"), (10, "Староста Фома"), (12, "Wolf")]


def test_any_jumble_is_read_with_no_number_made_up_and_no_word_lost():
    chance = random.Random(20)
    bits = [*' ,;:.()|\t\n"-+*/#', " ", " ", ", ", "\n", "HP", "ап", "Str", "name", "attack"]
    bits += ["7", "12", "0", "d6", "2к8+1", "(ranged)", "x3", "шт", "notes: ", "\0", "İ"]
    for _ in range(1500):
        words = [f" w{letter}w " for letter in "abcde"]
        pieces = [*chance.choices(bits, k=chance.randrange(30)), *words]
        chance.shuffle(pieces)
        text = "".join(pieces)
        found = reading.read(text)
        numbers = {int(digits) for digits in re.findall("[0-9]+", text)}
        assert {abs(n) for each in found.enemies for n in each.scores.values()} <= numbers, text
        has_header = re.search("[,;|\t]", text) and re.search("name|HP|ап|Str", text)
        assert has_header or all(word.strip() in repr(found) for word in words), text


@pytest.mark.parametrize(
    "text",
    [
        'Name,HP,AP\n"Ogre\nking",40,13',
        'Name\tHP\tAP\n"Ogre\r\nking"\t40\t13',
        "Og\u00adre king HP 40",
    ],
)
def test_a_name_that_a_page_or_a_cell_has_wrapped_stays_whole(text):
    found = reading.read(text)
    assert ([enemy.called for enemy in found.enemies], found.skipped) == (["Ogre king"], {})
