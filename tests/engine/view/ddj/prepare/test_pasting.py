"""Pasting enemies: what is previewed, what is saved, and what a second paste does."""

from base64 import b64encode

import pytest

from tests.support.sitting import Sitting

FIVE = """Enemies
3 goblins (7 hp, AP 12), knife d6
Ogre king: 40 HP; AP 13; Str +4; club 2d6; thrown rock d10 (ranged). Hates fire.
Wolf HP 10 AP 11 bite d6, speed 40
Bat, HP 1
Foma, Charisma +2"""
ROWS = "Имя;ХП;AP;Атака\r\nЁж;4;9;иглы к4\r\n"


class Gm(Sitting):
    def paste(self, text):
        return self.do("paste").do(pasted=text)

    def field(self, ending):
        return next(name for name in self.values if name.endswith(ending))


@pytest.fixture
def gm():
    return Gm("ddj.prepare")


def numbers(gm):
    return [
        (npc.name, npc.max_hp, npc.armour, [(w.name, w.dice) for w in npc.weapons], npc.notes)
        for npc in gm.table.bestiary
    ]


def test_five_enemies_take_one_paste_and_one_tap_and_one_undo(gm):
    gm.paste(FIVE)
    assert gm.table.bestiary == ()
    for marked in ("kept in the notes: speed 40", "No AP given", "Line 1 Enemies"):
        assert marked in gm.text
    assert numbers(gm.accept()) == [
        ("Goblin", 7, 12, [("knife", "d6")], ""),
        ("Ogre king", 40, 13, [("club", "2d6"), ("thrown rock", "d10")], "Hates fire."),
        ("Wolf", 10, 11, [("bite", "d6")], "speed 40"),
        ("Bat", 1, 0, [], ""),
        ("Foma", 0, 0, [], ""),
    ]
    assert [weapon.kind for weapon in gm.table.bestiary[1].weapons] == ["melee", "ranged"]
    assert [pack.count for pack in gm.table.encounters[0].packs] == [3, 1, 1, 1]
    assert gm.undo().table.bestiary == gm.table.encounters == ()


def test_pasting_again_updates_and_keeps_what_the_text_does_not_say(gm):
    first = gm.paste(FIVE).accept().table
    assert gm.paste(FIVE).accept().table == first
    gm.type(f"npc/{first.bestiary[0].id}/luck", "2")
    gm.paste(FIVE.replace("3 goblins (7", "5 goblins (8").replace("knife d6", "Knife d8, bow d6"))
    assert gm.text.count("will be updated") == 1
    goblin, *others = gm.accept().table.bestiary
    assert numbers(gm)[0] == ("Goblin", 8, 12, [("Knife", "d8"), ("bow", "d6")], "")
    assert (goblin.luck, tuple(others)) == (2, first.bestiary[1:])
    assert [encounter.packs[0].count for encounter in gm.table.encounters] == [5]


def test_namesakes_with_other_numbers_both_stay(gm):
    for _ in range(2):
        gm.paste("2 guards HP 7\nGuard HP 9\n3 guards").accept()
        assert [(p.name, p.count) for p in gm.table.encounters[0].packs] == [
            ("Guard", 5),
            ("Guard 2", 1),
        ]
    assert [npc.max_hp for npc in gm.table.bestiary] == [7, 9]


def test_the_preview_is_corrected_before_anything_is_saved(gm):
    gm.paste("1d6 rats HP 2, tail d4 (magic)\nWolf HP 10\n\nThe miller")
    assert "Can’t tell how many “1d6 rats”" in gm.text
    assert gm.accept().table.bestiary == ()
    gm.do(**{gm.field("-name"): "4 rats", gm.field("-armour"): "9"})
    gm.do([action for action in gm.actions if action.startswith("leave_out")][1])
    gm.do(gm.offered("as_name")).accept(with_encounter="")
    assert numbers(gm) == [("Rat", 2, 9, [("tail", "d4")], ""), ("The miller", 0, 0, [], "")]
    assert (gm.table.bestiary[0].weapons[0].kind, gm.table.encounters) == ("magic", ())


def test_columns_with_no_headings_are_asked_about(gm):
    gm.paste("Гоблин\t7\t11\tнож\tк6\nОрк\t9\t12\tтопор\tк8")
    assert [gm.values[gm.field(f"-{n}")] for n in (1, 2)] == ["max_hp", "armour"]
    gm.accept(**{gm.field("-1"): "armour", gm.field("-2"): "max_hp"})
    assert [each[:3] for each in numbers(gm)] == [("Гоблин", 11, 7), ("Орк", 12, 9)]


def test_a_text_that_changed_after_its_preview_is_not_taken(gm):
    gm.paste("Wolf HP 10").do(gm.offered("accept"), pasted="Wolf HP 1")
    assert "changed" in gm.result
    assert gm.table.bestiary == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_picked_file_fills_the_text(gm, encoding):
    gm.do("paste").do("preview", file=b64encode(ROWS.encode(encoding)).decode())
    assert "Имя;ХП;AP;Атака\nЁж;4;9;иглы к4\n</textarea>" in gm.html
    assert "4 HP · AP 9" in gm.text


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("en", "cp1252", "Name;HP;AP;Attack\nDoppelgänger;14;9;épée d6\nRené;3;3;"),
        ("en", "utf-8", "# Gate ⚔️\n\nA → B ✅"),
        ("ru", "cp1251", "Name;HP;AP;Attack\nВожак;19;11;укус d6"),
        ("ru", "cp1251", "Зомби;7;11;лук к6\nЁж;23;11;нож к6\nБандит;7;11;дубина к6"),
    ],
)
def test_a_file_keeps_its_letters(language, encoding, text):
    gm = Sitting("ddj.prepare", language).do("paste")
    assert text in gm.do("preview", file=b64encode(text.encode(encoding)).decode()).html


def test_what_is_no_text_or_past_a_limit_is_refused(gm):
    workbook = b64encode(b"PK\3\4\0\0" + bytes(range(256))).decode()
    assert "CSV" in gm.do("paste").do("preview", file=workbook).result
    assert "1 MB" in gm.do("preview", file_size=2**21).result
    for text, limit in (("x" * 250_001, "250,000 characters"), ("Rat HP 1\n" * 201, "200 enemies")):
        assert limit in gm.do(pasted=text).text
        assert not gm.offered("accept")


def test_an_npc_with_no_hp_is_kept_out_of_a_fight(gm):
    gm.open("ddj.party").do("sample").open("ddj.prepare").paste("Foma, Charisma +2").accept()
    assert "Foma doesn’t fight" in gm.text
    gm.do("new_encounter", who="Foma")
    assert "Foma has no HP" in gm.do(f"begin/{gm.table.encounters[-1].id}/0").result


def test_every_bullet_under_a_name_is_about_that_enemy(gm):
    block = "### Ghoul\n- HP 20\n- Undead\n- AP 12\n- Regenerates 2 HP a turn\n- Immune to fire"
    notes = "Undead\nRegenerates 2 HP a turn\nImmune to fire"
    assert numbers(gm.paste(f"# Crypt\n\n{block}").accept()) == [("Ghoul", 20, 12, [], notes)]


def test_a_bow_is_ranged_unless_it_says_otherwise(gm):
    gm.paste("Elf HP 7, longbow d8, Лук к6, арбалет к8, sling d4, elbow d4, bow d4 (melee)")
    assert [w.kind for w in gm.accept().table.bestiary[0].weapons] == ["ranged"] * 4 + ["melee"] * 2


@pytest.mark.parametrize(
    ("text", "mark", "is_marked"),
    [
        ("Orc HP 9, Str 10 Dex 14", "taken as modifiers", True),
        ("Orc HP 9, STR 16 (+3)", "taken as modifiers", False),
        ("2 ящера HP 6", "kept as typed", True),
        ("2 пса HP 6", "kept as typed", False),
        ("2 пса HP 6", "Пёс × 2", True),
    ],
)
def test_a_guess_is_marked(gm, text, mark, is_marked):
    assert (mark in gm.paste(text).text) is is_marked


@pytest.mark.parametrize(
    ("first", "second", "notes"),
    [
        ("Orc: HP 22 (3d8+9). Rude.", "Orc: HP 25 (3d8+9)", "Rude.\nHP 25 (3d8+9)"),
        ("Орк: ХП 22 (3к8+9)", "Орк: ХП 22 (4к8+4)", "ХП 22 (4к8+4)"),
        ("Orc: HP 22 (3d8+9)", "Orc: HP 25", ""),
        ("Orc: HP 22 (3d8+9)", "Orc: HP 22, AP 13", "HP 22 (3d8+9)"),
        ("Orc: HP 9, axe +5 (1d12+3)", "Orc: HP 9, axe +6 (1d12+4)", "axe +6 (1d12+4)"),
    ],
)
def test_a_changed_stat_line_leaves_no_note_of_its_old_numbers(gm, first, second, notes):
    before = gm.paste(first).accept().table.bestiary
    assert [npc.notes for npc in gm.paste(second).accept().table.bestiary] == [notes]
    assert gm.undo().table.bestiary == before


@pytest.mark.parametrize(
    "treasure",
    [
        "Treasure: {} gp, a sword (1d8)",
        "- **Добыча:** {} зм, броня (AP 12, 5 HP)",
        "Loot:\n- {} gp\n- a sword (1d8)",
        "### Treasure\n- {} gp\n- a sword (1d8)",
    ],
)
def test_treasure_under_a_stat_line_belongs_to_the_scene_only(gm, treasure):
    for coins in (30, 40):
        gm.paste(f"# Camp\n\nBandit captain: 30 HP, AP 15, axe d8\n{treasure.format(coins)}")
        assert "Not understood" not in gm.text
        assert numbers(gm.accept()) == [("Bandit captain", 30, 15, [("axe", "d8")], "")]


def test_with_no_scene_to_keep_it_treasure_is_one_note(gm):
    for loot in ("Loot: 30 gp, a sword (1d8)", "Loot: 40 gp, a sword (1d8)"):
        assert "Not understood" not in gm.paste(f"Bandit: 30 HP, AP 15\n{loot}").text
        assert numbers(gm.accept()) == [("Bandit", 30, 15, [], loot)]
