"""Loot as people write it."""

import random

import pytest

from rulebook.stored.codec import load, plain
from rulebook.systems.ddj.entries import Entry
from rulebook.view.ddj.things import loot_text

CASES = {
    "The cellar key and 6 copper coins": ["1 The cellar key", "6 copper"],
    "Ключ от подвала и 6 медных монет": ["1 Ключ от подвала", "6 copper"],
    "Two healing potions, 2d4+2 HP each": ["2 Healing potion 2d4+2 heals spent"],
    "Два лечебных зелья, по 2d4+2 HP": ["2 Лечебное зелье 2d4+2 heals spent"],
    "The chief’s axe (d10) and the miller’s reward, 30 silver coins": [
        "1 The chief’s axe d10",
        "30 silver",
    ],
    "Топор вожака (d10) и награда от мельника: 30 серебряных монет": [
        "1 Топор вожака d10",
        "30 silver",
    ],
    "bow and arrows": ["1 Bow and arrows"],
    "rope, torch x3 and flint; 1,200 gp": ["1 Rope", "3 Torch", "1 Flint", "1200 gold"],
    "3 silver rings\r\n\r\n50 ft rope": ["3 Silver rings", "1 50 ft rope"],
    "a ring worth 50 gold, a purse with 12 coins": ["1 Ring worth 50 gold", "12 coins"],
    "- Ring (cursed, don’t tell), old\n- стрелы 20 шт.": ["1 Ring", "20 Стрелы"],
    "Fire scroll (3d6 damage)": ["1 Fire scroll 3d6 harms spent"],
    "зелье лечения ×2 (лечит 5 HP), 1 000 золотых": ["2 Зелье лечения 5 heals spent", "1000 gold"],
    "Wand of sparks (3 charges, d6 damage)": ["1 Wand of sparks d6 harms uses=3"],
    "жезл (3 заряда, урон к6), нож": ["1 Жезл к6 harms uses=3", "1 Нож"],
    "wand, 3 charges, ring +2 to Investigation": ["1 Wand uses=3", "1 Ring investigation=2"],
    "кольцо (+2 к Исследованию); броня (AP 12)": ["1 Кольцо investigation=2", "1 Броня AP=12"],
    "shield (AP 2), belt (+1 Strength), sword +1": ["1 Shield", "1 Belt", "1 Sword +1"],
    "Fire flask x3 (2d6 damage), silver flask": ["3 Fire flask 2d6 harms spent", "1 Silver flask"],
    "ring (−2 to Persuasion, don’t tell)": ["1 Ring"],
    "potion (actually poison, 2d6 damage)": ["1 Potion spent"],
    "1d4 x 10 gold and d4 dried fish": ["1d4*10 gold", "d4 Dried fish"],
    " ,;\n": [],
}


def told(piece):
    item = piece.item
    if item is None:
        return f"{piece.dice or piece.amount} {piece.money}"
    facts = item.name, item.formula, item.does.replace("nothing", ""), "spent" * item.single_use
    numbers = {"uses": item.uses, item.check: item.bonus, "AP": item.rating}
    more = (f"{name}={number}" for name, number in numbers.items() if number)
    return " ".join(filter(None, (piece.dice or str(piece.amount), *facts, *more)))


@pytest.mark.parametrize("text", CASES)
def test_loot_is_read_as_a_list(text):
    assert [told(piece) for piece in loot_text.read(text)] == CASES[text]


def test_any_text_gives_things_that_can_be_stored():
    dice = random.Random(20)
    bits = [
        *" ".join(CASES).split(),
        *"(),;:×-\n0",
        "d0",
        "999d999",
        "9" * 40,
        "ſix",
        "٣",
        "ß" * 70,
    ]
    for _ in range(1500):
        text = dice.choice(["", " "]).join(dice.choices(bits, k=dice.randint(1, 7)))
        for piece in loot_text.read(text):
            assert piece.amount > 0 or piece.dice, text
            assert piece.money or load(Entry, plain(piece.item)).name, text
