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
    # Brackets of any kind stay with the GM.
    "a cursed ring [GM: cursed]": ["1 Cursed ring"],
    "кольцо {мастеру: проклято, не снять}, нож": ["1 Кольцо", "1 Нож"],
    "ring [a mimic (big, and rude), bites], rope <!-- frayed, old -->": ["1 Ring", "1 Rope"],
    "ring (a mimic (big), bites); rope *(frayed)*": ["1 Ring", "1 Rope"],
    "ring [a mimic :), bites; 50 gold\nrope (frayed, old": ["1 Ring", "1 Rope"],
    "ring [a mimic,\nand it bites]": ["1 Ring", "text"],
    "[GM: a mimic] a chest, (под полом) 2 ножа": ["1 Chest", "2 Ножа"],
    "[GM: nothing here]": ["text"],
    "ring +2 to Investigation, [DM: it lies]": ["1 Ring"],
    "ring [GM: x3 damage, 2d6], arrows [20], potion [heals 2d4]": [
        "1 Ring",
        "20 Arrows",
        "1 Potion 2d4 heals spent",
    ],
    "50 gold [GM: fake], 5 зм (в сундуке)": ["50 gold", "5 gold"],
    "a ring GM: cursed, 5 gp, [GM: fake], 200 ОП": ["1 Ring", "5 gold", "text", "text"],
    "a ring. It bites; sword -1 cursed": ["1 Ring", "1 Sword"],
    # A plus may be part of a name.
    "a +1 sword (1d8+1), a ring of +2 protection, +1 shield": [
        "1 +1 sword 1d8+1",
        "1 Ring of +2 protection",
        "1 +1 shield",
    ],
    "a magic +1 axe and +1 armour, 3 +2 arrows": ["1 Magic +1 axe", "1 +1 armour", "3 +2 arrows"],
    "меч +1 (1к8+1), +1 щит, кольцо +2 защиты": [
        "1 Меч +1 1к8+1",
        "1 +1 щит",
        "1 Кольцо +2 защиты",
    ],
    "ring, +2 Investigation, axe, +1 damage": ["1 Ring investigation=2", "1 Axe"],
    "ring with +2 to Investigation; кольцо, +2 к Исследованию": [
        "1 Ring investigation=2",
        "1 Кольцо investigation=2",
    ],
    "a 2d6 sword, 50 gp gem": ["1 2d6 sword", "1 50 gp gem"],
    # XP is never an item, and nor are coins.
    "100 XP": ["text"],
    "10 gp each, 100 XP each": ["10 gold each", "text"],
    "10 gp and 100 XP each": ["10 gold each", "text"],
    "a sword, 5 gp and 3 sp per hero": ["1 Sword", "5 gold each", "3 silver each"],
    "по 5 зм и 3 см; 100 опыта и 2 мм каждому": [
        "5 gold each",
        "3 silver each",
        "text",
        "2 copper each",
    ],
    "5 gp each and 30 sp; 40 зм и по 100 опыта каждому": [
        "5 gold each",
        "30 silver",
        "40 gold",
        "text",
    ],
    "100 опыта каждому": ["text"],
    "по 10 золотых каждому": ["10 gold each"],
    "a sword and 50xp, XP: 100, 2d6 experience points": ["1 Sword", "text", "text", "text"],
    "меч, по 100 очков опыта, опыт: 50, зелье опыта": [
        "1 Меч",
        "text",
        "text",
        "1 Зелье опыта spent",
    ],
    "меч, каждому по 2к6 зм; 5 sp per hero; 3 cp (each)": [
        "1 Меч",
        "2d6 gold each",
        "5 silver each",
        "3 copper each",
    ],
    "a sword, 10 gp, each": ["1 Sword", "10 gold each"],
    "3 gems, 10 gp each; 2 камня, по 10 зм": ["3 Gems", "2 Камня"],
    "a potion each, по 2 факела каждому": ["text", "text"],
    "50 gold if he lives; 10 зм за голову; 1,5 золотых; 10-20 gp": ["text"] * 4,
    # A comma may be inside one thing.
    "меч +1 (1к8+1), 1,5 кг соли": ["1 Меч +1 1к8+1", "1 1,5 кг соли"],
    "Rope, 50 ft, 10 ft of chain": ["1 Rope, 50 ft", "1 10 ft of chain"],
    "соль, 1,5 кг (сырая), стрелы, 20 шт.": ["1 Соль, 1,5 кг", "20 Стрелы"],
    "torch x3,2 flasks": ["3 Torch", "2 Flasks"],
    "- Rope, hemp\n- a torch, 2 flasks": ["1 Rope", "1 Torch", "2 Flasks"],
    # A remark reaches a sheet whole, or not at all.
    "Potion of healing (1d4 poison damage, really)": ["1 Potion of healing spent"],
    "Potion of healing, 1d4 poison damage, really": ["1 Potion of healing spent"],
    "Зелье лечения (1к4 урона); вино (1к4 урона ядом)": ["1 Зелье лечения spent", "1 Вино"],
    "wand (3 charges, stolen); ring (bites for 1d4)": ["1 Wand", "1 Ring"],
    "ring — bites the wearer (1d4 damage)": ["1 Ring"],
    "wand (stolen) (3 charges); potion (heals 2d4, 50 gp)": [
        "1 Wand uses=3",
        "1 Potion 2d4 heals spent",
    ],
    "poison vial (1d4 poison damage), axe (d8 slashing)": [
        "1 Poison vial 1d4 harms spent",
        "1 Axe d8",
    ],
    # Emphasis after a name is a remark, and so is a comment.
    "amulet *secretly a phylactery*": ["1 Amulet"],
    "амулет _филактерия, старая_, нож **тупой": ["1 Амулет", "1 Нож"],
    "*amulet* *a phylactery*, **Sword of Dawn** (1d8)": ["1 Amulet", "1 Sword of Dawn 1d8"],
    "a *magic* axe, **2 torches**, ring of *fire*": ["1 Magic axe", "2 Torches", "1 Ring of fire"],
    "Boots // GM: they squeak": ["1 Boots"],
    "Boots//loud, 1d4 damage\n5 gp // fake": ["1 Boots", "5 gold"],
    "boots /* loud */, rope ~~old~~, axe -- dull, hat—wet, key # bent": [
        "1 Boots",
        "1 Rope",
        "1 Axe",
        "1 Hat",
        "1 Key",
    ],
    # Words about a thing are no thing.
    "a sword, secretly cursed": ["1 Sword"],
    "амулет, на самом деле проклят": ["1 Амулет"],
    "a sword secretly cursed; меч, украден у герцога": ["1 Sword", "1 Меч"],
    "a sword, but it is cursed and bites, rope": ["1 Sword", "1 Rope"],
    "a sword and it is cursed; an axe; stolen": ["1 Sword", "1 Axe"],
    "5 gp, actually fake": ["5 gold", "text"],
    "rope, cursed dagger, тайное письмо": ["1 Rope", "1 Cursed dagger", "1 Тайное письмо"],
    "last will and testament, tin can of oil": ["1 Last will and testament", "1 Tin can of oil"],
    # A sentence lists more, or is about what came before.
    "30 gp. A wand (3 charges). The wand is stolen and the duke wants it back.": [
        "30 gold",
        "1 Wand uses=3",
    ],
    "30 зм. Жезл (3 заряда). Жезл украден, и герцог хочет его вернуть.": [
        "30 gold",
        "1 Жезл uses=3",
    ],
    "A wand. A goblin watches the chest, armed. 30 gp. a rope": ["1 Wand", "30 gold", "1 Rope"],
    "30 gp. The duke wants it back, and soon": ["30 gold", "text"],
    "St. Cuthbert’s mace, 50 ft. of rope": ["1 St. Cuthbert’s mace", "1 50 ft. of rope"],
    # The price of one is a remark.
    "3 рубина по 50 зм": ["3 Рубина"],
    "3 rubies at 50 gp each": ["3 Rubies"],
    "2 gems worth 25 gp each": ["2 Gems"],
    "3 gems (10 gp each), 2d4 pearls each worth 5 gp": ["3 Gems", "2d4 Pearls"],
    "a gem worth 5 gp each; 2 камня по 5 зм каждому": ["text", "text"],
    "2 x 50 gp gems; 2×50 gp gems; two 50 gp gems": ["2 50 gp gems"] * 3,
    "10 x 10 ft tarp, 2x 50 ft rope": ["1 10 x 10 ft tarp", "2 50 ft rope"],
    # Coins of any metal, in any amount, are no item.
    "12 pp, 3 платиновых, 5 ep": ["12 platinum", "3 platinum", "5 electrum"],
    "a platinum ring, 3 платиновых кольца": ["1 Platinum ring", "3 Платиновых кольца"],
    "1.5k gold; 2 тыс. золотых; сто золотых; ~50 gp; 50g; gold x50; 2 x 50 gp": ["text"] * 7,
}


def told(piece):
    item = piece.item
    if piece.is_plain:
        return "text"
    if item is None:
        return f"{piece.dice or piece.amount} {piece.money}" + " each" * piece.is_for_each
    facts = item.name, item.formula, item.does.replace("nothing", ""), "spent" * item.single_use
    numbers = {"uses": item.uses, item.check: item.bonus, "AP": item.rating}
    more = (f"{name}={number}" for name, number in numbers.items() if number)
    return " ".join(filter(None, (piece.dice or str(piece.amount), *facts, *more)))


@pytest.mark.parametrize("text", CASES)
def test_loot_is_read_as_a_list(text):
    assert [told(piece) for piece in loot_text.read(text)] == CASES[text]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Potion of healing (1d4 poison damage, really)", ("1d4 poison damage", "really")),
        ("amulet *secretly a phylactery*", ("secretly a phylactery",)),
        ("Boots // GM: they squeak", ("GM: they squeak",)),
        ("амулет, на самом деле проклят", ("на самом деле проклят",)),
        ("A wand (3 charges). The wand is stolen.", ("The wand is stolen",)),
        ("3 rubies at 50 gp each", ("at 50 gp each",)),
    ],
)
def test_the_gm_is_told_what_stays_off_the_sheet(text, kept):
    assert [piece.kept for piece in loot_text.read(text)] == [kept]


def test_any_text_gives_things_that_can_be_stored():
    dice = random.Random(20)
    bits = [
        *" ".join(CASES).split(),
        *"()[]{}<>,;:×-\n0",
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
            assert bool(piece.amount > 0 or piece.dice) != piece.is_plain, text
            assert not piece.item or load(Entry, plain(piece.item)).name, text


def test_nothing_in_brackets_reaches_a_name():
    dice, bits = random.Random(20), [b for b in " ".join(CASES).split() if b.isalnum()]
    for _ in range(1500):
        before, inside, after = (" ".join(dice.choices(bits, k=dice.randint(0, 3))) for _ in "abc")
        opening, closing = dice.choice(["()", "[]", "{}", ("[", ""), ("([", "] hush)")])
        text = f"{before} {opening}{inside}{dice.choice(',;:')} hush{closing} {after}"
        assert not any(p.item and "hush" in p.item.name.lower() for p in loot_text.read(text)), text
