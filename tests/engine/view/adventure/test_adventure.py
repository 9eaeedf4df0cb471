"""The GM's adventure: its scenes, what can be tapped in them, and who gets to see it."""

import random
import re
from html.parser import HTMLParser

import pytest

from rulebook.stored.campaign import NOTES
from rulebook.view import scenes
from rulebook.view.adventure.mentions import Names
from tests.support.sitting import Sitting, text_of

TEXT = "# Gate\n\nA guard.\n\n> The gate is shut.\nThe key is under the mat.\n\n# Yard\n\nA well."


def holding(text, game="ddj", language="en"):
    gm = Sitting(f"{game}.party", language).do("sample")
    return gm.open("table.notes").type("edit/notes", text).open(f"{game}.adventure")


def story(gm):
    return re.search('<div class="story">(.*)<div class="scene-more"', gm.html, re.DOTALL)[1]


def tappable(text, game="ddj", language="en"):
    found = re.findall(
        'value="([^"]*)"[^>]*>([^<]*)</button>', story(holding(text, game, language))
    )
    return [action if action[:4] == "dice" else words for action, words in found]


def write(gm, text, action="write/"):
    field = re.search('name="(scene-[0-9]+)"', gm.do(gm.offered(action)).html)[1]
    return lambda: gm.do("save", **{field: text})


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Old notes\nof two lines", [""]),
        ("Before\n# One\ntext\n### **Two** ##\n#Three", ["", "One", "Two", "Three"]),
        ("One\n===\ntext\n\nTwo\n---\n", ["One", "Two"]),
        (
            "Scene 1: Gate\ntext\n\nСцена 2. Двор\n\nTHE WELL\n\nHP 7",
            ["Scene 1: Gate", "Сцена 2. Двор", "THE WELL"],
        ),
        ("# One\n```\n# code\n```\n#1 suspect\n\nRoom 5 is empty.", ["One"]),
    ],
)
def test_headings_make_scenes(text, titles):
    assert [scene.title for scene in scenes.of(text)] == titles


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Falls for 2d6 + 1, then d4-1 (or 3к6).", ["dice/2d6+1", "dice/d4-1", "dice/3d6"]),
        ("1d6×10 coins, 2d6 - 5 of them run", ["dice/1d6*10", "dice/2d6"]),
        ("On 12.03.2024, 3/4, $2d6, 10к рублей, 1к5, 5d, room D4, дом 5 к2, R2d2, 2d6h", []),
        ("Try Investigation 12 or a DC 15 Strength check.", ["Investigation 12", "DC 15 Strength"]),
        (
            "Исследование, сложность 12; проверка Ловкости (Сл 14)",
            ["Исследование, сложность 12", "Ловкости (Сл 14)"],
        ),
        ("Strength 3, Luck +12, Investigation 12.03, Lifting 20 gold, luck 12", []),
        ("The Goblin chief feeds his wolves, not a hobgoblin.", ["Goblin chief", "wolves"]),
        ("Persuasion, or a deception check. His deception is old.", ["Persuasion", "deception"]),
        ("Тут нужна проверка убеждения или Обман 14.", ["убеждения", "Обман 14"]),
        ("Проверка удачи 10, a strength check 12", ["удачи 10", "strength check 12"]),
        ("ул. Ленина д12, Садовая ул. д4. На улице темно, бросьте д6", ["dice/d6"]),
        ("[2d6 wolves](https://example.com/2d6)", []),
    ],
)
def test_what_a_ddj_scene_lets_one_tap(text, expected):
    assert tappable(text) == expected


def test_a_3d6_difficulty_rolls_the_trait_before_it_or_asks_which():
    text = "Perception 14, Lockpicking (Hard), difficulty 18. A hard floor, Climbing 3."
    assert tappable(text, "3d6") == ["Perception 14", "Lockpicking (Hard)", "difficulty 18"]
    assert tappable("Взлом, сложность 18", "3d6", "ru") == ["Взлом, сложность 18"]
    gm = holding(text, "3d6")
    gm.do(gm.offered("ask/")).do(gm.offered("roll/"), [4] * 6)
    assert [roll["throws"][0]["formula"] for roll in gm.rolls] == ["3d6", "3d6+4"]
    assert "Climbing" in gm.do("ask//18").text


def test_a_named_check_is_the_group_check_and_dice_stay_private():
    gm = holding("Investigation 12, then 2d6.")
    assert gm.do(gm.offered("ask/")).rolls == []
    gm.do(gm.offered("roll/"), [11, 11, 9, 1])
    group = holding("x").open("ddj.group").do("roll", [11, 11, 9, 1], difficulty=12)
    assert gm.rolls == group.rolls
    seen = gm.open("ddj.screen").text
    assert "= 11" in gm.open("ddj.adventure").do("dice/2d6", [5, 6]).result
    assert gm.open("ddj.screen").text == seen


def test_the_gm_picks_who_rolls_a_check_and_may_keep_it_secret():
    gm = holding("Investigation 17")
    lada = gm.table.characters[2].id
    gm.do(gm.offered("ask/")).do("roll/investigation/17/1", [14], **{f"rolls-{lada}": "on"})
    assert [(roll["title"], len(roll["throws"])) for roll in gm.rolls] == [
        ("table.hidden_check", 1)
    ]
    assert "Success" in gm.do("look").result
    assert not gm.do("ask/investigation/17").offered("roll/")
    assert "Investigation" not in Sitting("ddj.screen", stored=gm.stored).text
    assert gm.do("reveal").offered("roll/")
    assert "Lada" in gm.result
    assert "Investigation" in gm.open("ddj.screen").text


@pytest.mark.parametrize(("check", "other"), [("Persuasion", "d20+2"), ("Deception 15", "d20+1")])
def test_persuasion_and_deception_are_rolled_against_an_npc(check, other):
    gm = holding(check)
    tim, chief = gm.table.characters[3].id, gm.table.bestiary[2].id
    assert ("both sides roll" in gm.do(gm.offered("ask/")).text) == ("15" in check)
    gm.do(f"by/{tim}").do(next(a for a in gm.actions if a.endswith(chief)), [10, 10])
    assert [throw["formula"] for throw in gm.rolls[0]["throws"]] == ["d20+3", other]
    assert not gm.offered("against/")


def test_only_a_quotation_that_was_shown_reaches_the_players():
    gm = holding(TEXT)
    assert "gate" not in gm.open("ddj.screen").text
    gm.open("ddj.adventure").do(gm.offered("aloud/")).do("scene/1").open("ddj.screen")
    assert "The gate is shut." in gm.text
    assert "key" not in gm.text
    assert not [name for name in gm.reply["reads"] if name.startswith("notes/")]
    gm.open("ddj.adventure").do("scene/0").do(gm.offered("aloud/"))
    assert "gate" not in gm.open("ddj.screen").text


def test_a_quotation_that_has_changed_since_is_not_shown():
    gm = holding(TEXT)
    stale = gm.offered("aloud/")
    write(gm, "# Gate\n\n> The duke did it.")()
    assert "duke" not in gm.do(stale).open("ddj.screen").text


def test_a_line_up_starts_a_fight_and_a_name_opens_a_stat_block():
    gm = holding("The wolf waits.\n\nFight: 2 wolves and a toll-keeper\n\nLoot: a ring")
    assert "10/10 HP" in gm.do(gm.offered("npc/")).text
    gm.do(gm.offered("start/"))
    assert sorted(npc.name for npc in gm.table.fight.npcs) == ["Toll-keeper", "Wolf 1", "Wolf 2"]
    assert len(gm.undo().table.encounters) == 3


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sample_evening_holds_its_three_encounters(language):
    gm = Sitting("ddj.party", language).do("sample").open("ddj.adventure")
    assert gm.html.count("data-scene=") == 7
    starts = [action for action in gm.do("whole/1").actions if action.startswith("start/")]
    assert len(starts) == 3
    for action in starts:
        assert len(gm.open("ddj.adventure").do(action).table.encounters) == 3
        assert gm.table.is_fighting
        gm.undo()


def test_an_unknown_enemy_is_named_and_can_be_added_on_the_spot():
    gm = holding("Fight: 2 orcs (asleep), a wolf. They flee at d4.\n\nFight: 1d6 goblins")
    assert "Not on your list of enemies: Orc." in gm.text
    assert "how many “1d6 goblins”" in gm.text
    add, field = gm.offered("enlist/"), re.search('name="(enemy-[0-9]+)"', gm.html)[1]
    assert "name and HP" in gm.do(add).result
    assert "(asleep). They flee at d4" in gm.do(add, **{field: "Orc: HP 15, AP 12, axe d8"}).text
    gm.do(gm.offered("start/"))
    assert sorted((n.name, n.hp) for n in gm.table.fight.npcs) == [
        ("Orc 1", 15),
        ("Orc 2", 15),
        ("Wolf", 10),
    ]
    assert "plate" not in story(holding("Fight: only if they insult his mother"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_3d6_sample_comes_with_a_party_that_can_roll_its_checks(language):
    gm = Sitting("3d6.adventure", language).do("sample").do("whole/1")
    checks = [action.split("/") for action in gm.actions if action.startswith("ask/")]
    assert [int(target) for _, trait, target in checks if trait] == [14, 14, 18, 18, 10, 14, 18]
    assert (gm.undo().notes, gm.table.characters) == ("", ())


def test_search_narrows_the_scenes():
    gm = holding(TEXT).do(find="WELL")
    assert re.findall('data-scene="(.)"', gm.html) == ["2"]


def test_two_tabs_editing_one_scene_keep_the_lines_of_both():
    gm = holding(TEXT).do("scene/1")
    other = Sitting("ddj.adventure", stored=gm.stored)
    mine = write(gm, "# Yard\n\nA well.\nA cat.")
    write(other, "# Road\n\nMud.\n\n# Yard\n\nA dog.\nA well.")()
    mine()
    assert gm.notes.endswith("mat.\n\n# Road\n\nMud.\n\n# Yard\n\nA dog.\nA well.\nA cat.")


def test_an_edit_of_a_long_adventure_stores_little_and_is_undone():
    text = "\n\n".join(
        f"# Scene {n}\n\n{random.Random(n).randbytes(500).hex()}" for n in range(200)
    )
    gm = holding(text).do("scene/100")
    write(gm, "# Scene 100\n\nShort.")()
    written = gm.reply["store"].items()
    assert sum(len(t) for name, t in written if name.startswith(("journal/", "undo/"))) < 2_000
    assert gm.undo().notes == text
    assert not [name for name in gm.open("ddj.encounter").reply["reads"] if "notes/" in name]
    write(gm.open("ddj.adventure"), "x" * NOTES.limit)()
    assert "500,000" in gm.result
    assert gm.notes == text


def test_it_reaches_another_gm_whole_with_its_enemies_and_without_the_party():
    gm = holding(TEXT)
    gm.do(gm.offered("send/"))
    other = Sitting("table.notes").type("edit/notes", "Mine\n\nA well.").open("table.backup")
    other.do("preview", link=gm.link).accept()
    assert other.notes == f"Mine\n\nA well.\n\n{TEXT}"
    assert (other.table.bestiary, other.table.characters) == (gm.table.bestiary, ())


def test_two_gms_who_loaded_the_sample_get_nothing_twice():
    gm, other = (Sitting("ddj.party").do("sample") for _ in range(2))
    before = other.table, other.notes
    gm.open("ddj.adventure").do(gm.offered("send/"))
    other.open("table.backup").do("preview", link=gm.link).accept()
    assert (other.table, other.notes) == before


def test_another_gms_encounter_takes_the_equal_enemies_that_are_here():
    gm, other = (Sitting("ddj.party").do("sample") for _ in range(2))
    tower, before = gm.table.encounters[0], other.table
    gm.open("ddj.prepare").do(f"show/{tower.id}").type(f"encounter/{tower.id}/name", "Mill")
    gm.do(gm.offered("send/"))
    for _ in range(2):
        other.open("table.backup").do("preview", link=gm.link).accept()
    *own, mill = other.table.encounters
    assert (other.table.bestiary, tuple(own)) == (before.bestiary, before.encounters)
    assert (mill.name, mill.packs) == ("Mill", own[0].packs)


@pytest.mark.parametrize(("take", "hp"), [(None, 7), ("theirs", 9)])
def test_another_gms_edited_enemy_is_a_choice_and_doubles_no_encounter(take, hp):
    gm, other = (Sitting("ddj.party").do("sample") for _ in range(2))
    goblin, before = gm.table.bestiary[0], other.table
    gm.open("ddj.prepare").do(f"show/{goblin.id}").type(f"npc/{goblin.id}/max_hp", "9")
    gm.open("ddj.adventure").do(gm.offered("send/"))
    assert "Maximum HP: 7 → 9" in other.open("table.backup").do("preview", link=gm.link).text
    picked = {f"choice-0-take-bestiary-{before.bestiary[0].id}": take} if take else {}
    after = other.do(**picked).accept().table
    assert (after.bestiary[0].max_hp, after.bestiary[1:]) == (hp, before.bestiary[1:])
    assert after.encounters == before.encounters


def test_the_preview_of_an_adventure_speaks_of_its_text_first():
    gm = holding(TEXT)
    gm.do(gm.offered("send/"))
    other = Sitting("table.notes").type("edit/notes", "# Mine\n\nA well.").open("table.backup")
    said = other.do("preview", link=gm.link).text
    assert said.index("scenes will be added") < said.index(gm.table.bestiary[0].name)


@pytest.mark.parametrize("sent", [TEXT, "Scene 1: Gate\n\nA guard.\n\nScene 2: Yard\n\nA well."])
@pytest.mark.parametrize(
    ("language", "promised", "untrue", "confirmed"),
    [
        ("en", "2 scenes will be added", "struck|in common", "The adventure is saved, with"),
        ("ru", "добавятся 2 сцены", "вычеркнуто|общей истории", "Приключение сохранено вместе"),
    ],
)
def test_a_gm_with_an_adventure_is_told_that_another_comes_after_it(
    sent, language, promised, untrue, confirmed
):
    gm, own = holding(sent), "# Mine\n\nA well.\n\nA rat."
    gm.do(gm.offered("send/"))
    other = Sitting("table.notes", language).type("edit/notes", own).open("table.backup")
    assert promised in other.do("preview", link=gm.link).text
    assert not re.search(untrue, other.text, re.IGNORECASE)
    assert confirmed in other.accept().text
    assert other.notes == f"{own}\n\n{sent}"


@pytest.mark.parametrize(("take", "said"), [("theirs", "replace yours"), ("mine", "be left out")])
def test_the_preview_of_an_adventure_follows_the_choice(take, said):
    gm = holding(TEXT)
    gm.do(gm.offered("send/"))
    other = Sitting("table.notes").type("edit/notes", "# Mine").open("table.backup")
    other.do("preview", link=gm.link).do(**{"choice-0-take-notes-": take})
    assert said in other.text


class Tags(HTMLParser):
    def handle_starttag(self, tag, attrs):
        assert tag not in ("script", "img", "iframe", "style", "svg")
        for name, value in attrs:
            assert not name.startswith("on")
            assert name != "href" or value.startswith(("http://", "https://", "mailto:"))


def test_raw_html_stays_text():
    assert text_of(story(holding("<b onclick=x>hi</b>"))) == "<b onclick=x>hi</b>"


PIECES = (
    *("\n", "\n\n", "# ", "> ", "- ", "1. ", "```", "---", "|a|b|\n|-|-|\n", "**", "_", "`", " "),
    *("<script>", "<img src=x onerror=y>", "[a](javascript:x)", "![a](https://e.com/a.png)"),
    *('[a](https://e.com/"onclick="x)', "<https://e.com>", "[a]: data:x", "[a]", "&#0;", "\ud83d"),
    *("2d6", "999d999", "0d0", "Investigation 12", "3 goblins", "Fight: ", "Loot: ", "«", "»", "İ"),
)


@pytest.mark.parametrize("game", ["ddj", "3d6"])
def test_any_text_loses_no_line_and_draws_nothing_unsafe(game):
    dice, gm = random.Random(20), holding("x", game)
    for _ in range(150):
        text = "x" + "".join(dice.choices(PIECES, k=dice.randint(1, 60)))
        assert "\n".join(scene.text for scene in scenes.of(text)) == text
        gm.stored[f"notes/{game}/first"] = text
        Tags().feed(gm.do("whole/1").html)


@pytest.mark.parametrize("tool", ["ddj.prepare", "3d6.adventure"])
def test_one_paste_takes_an_adventure_and_in_ddj_its_enemies(tool):
    text, gm = f"{TEXT}\n\nGuard: HP 9, AP 12, spear d6", Sitting(tool)
    for _ in range(2):
        assert "An adventure of 2 scenes" in gm.do("paste").do(pasted=text).text
        gm.do(gm.offered("accept/"), pasted=text)
        assert gm.notes == text
        assert gm.game == "3d6" or [(n.name, n.hp) for n in gm.table.bestiary] == [("Guard", 9)]
    assert gm.undo().notes == ""


@pytest.mark.parametrize(
    ("edited", "left"),
    [
        ("# Crypt\n\nBones.\n\nTreasure: an old ring, 40 gold", []),
        ("# Crypt\n\nDust.\n\nTreasure: 40 gold coins and a rusty ring (cursed)", []),
        ("# Tomb\n\nDust.\n\nLoot:\n- 40 gp\n- an old rign", []),
        (
            "# Crypt\n\nLoot: a new ring\n\nTreasure: an old ring, 48 gold",
            ["a new ring", "48 gold"],
        ),
        ("# Crypt\n\nTreasure: a sword, 40 silver", ["a sword", "40 silver"]),
        ("# Ship\n\nSalt.\n\nTreasure: 40 gold", ["40 gold"]),
    ],
)
def test_treasure_is_given_once_however_its_scene_is_edited(edited, left):
    gm = holding("# Crypt\n\nDust.\n\nTreasure: an old ring, 40 gold")
    gm.do(gm.offered("give_loot/")).do(gm.offered("give_loot/"))
    write(gm, edited)()
    lines = re.findall("<bdi>([^<]*)</bdi> <small>([^<]*)", story(gm))
    assert [thing for thing, state in lines if not state.startswith("given")] == left
    for _ in left:
        assert "→" in gm.do(gm.offered("give_loot/")).result
    assert not gm.offered("give_loot/")


def test_each_bullet_of_a_treasure_is_one_row():
    text = "# Crypt\n\nTreasure:\n- Rope, 50 ft\n- ring [GM: cursed\n- Cloak, torn\n\nLoot: a key"
    rows = re.findall('<span class="name"><bdi>([^<]*)</bdi> <small>', story(holding(text)))
    assert rows == ["Rope, 50 ft", "ring [GM: cursed", "Cloak, torn", "a key"]
    assert "Rope, 50 ft; ring [GM: cursed; Cloak, torn" in text_of(story(holding(text, "3d6")))


@pytest.mark.parametrize("line", ["10 gp each, 100 XP each", "по 10 зм каждому, 100 опыта"])
def test_coins_for_each_reach_every_hero_and_xp_stays_text(line):
    gm = holding(f"# Crypt\n\nReward: {line}")
    before = gm.table.characters
    gm.do(gm.offered("give_loot/"))
    for old, new in zip(before, gm.table.characters, strict=True):
        assert sum(c.value for c in new.counters) - sum(c.value for c in old.counters) == 10
    assert not gm.offered("give_loot/")
    assert line.partition(", ")[2] in text_of(story(gm))


def test_scenes_with_one_heading_each_have_their_treasure():
    gm = holding("# Room\n\nLoot: a ring\n\n# Room\n\nLoot: a ring\n\nLoot: 2d6 gold")
    assert gm.do(gm.offered("give_loot/")).do("scene/1").offered("give_loot/")
    assert gm.offered("roll_loot/")


def test_a_shown_quotation_can_be_taken_back_after_it_is_edited():
    gm = holding(TEXT)
    gm.do(gm.offered("aloud/")).open("table.notes").type("edit/notes", TEXT.replace("shut", "ajar"))
    assert "is shut" in gm.open("ddj.screen").text
    gm.open("ddj.adventure").do("aloud-none")
    assert "is shut" not in gm.open("ddj.screen").text


@pytest.mark.parametrize(
    "treasure",
    [
        "Добыча: нож, 12 см",
        "Сокровища:\n- нож\n- 12 см",
        "**Добыча:**\n\n* нож;\n* 12 см.",
        "Пыль.\n\n### Добыча\n- жезл (3 заряда, к6 урона)\n- 12 см",
        "Пыль.\n\nДОБЫЧА\n\n1. нож\n2. 12 см",
        "Добыча: 2д6 золотых, нож, 12 см",
    ],
)
def test_treasure_can_be_given_however_it_is_listed(treasure):
    text = text_of(story(holding(f"# Клад\n\n{treasure}", language="ru")))
    assert "Выдать" in text
    assert "Поделить" in text


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Утопец", "два утопца с утопцами", ["утопца", "утопцами"]),
        ("Голем", "големы за големом", ["големы", "големом"]),
        ("Змея", "у змеи 30 зм", ["змеи"]),
        ("Ёж", "ёж с ежом и ежами", ["ёж", "ежом", "ежами"]),
        ("Lizardman", "lizardmen", ["lizardmen"]),
    ],
)
def test_a_name_is_found_in_any_number_and_case(name, text, found):
    assert [text[start:end] for start, end, _ in Names([(name, "own")]).within(text)] == found


def test_rolled_coins_are_split_once():
    gm = holding("Loot: 2d6 gold")
    roll = gm.offered("roll_loot/")
    assert "2 each, 1 left over" in gm.do(roll, [4, 5]).text
    assert len(gm.do(roll).rolls) == 1
    assert "1 left" in gm.do(gm.offered("give_loot/")).text
    assert [hero.counters[-1].value for hero in gm.table.characters] == [2] * 4
    assert "1 left" in gm.open("ddj.adventure").text


def test_a_rolled_amount_outlasts_a_reload_until_it_is_undone():
    gm = holding("Loot: 2d6 gold")
    gm.do(gm.offered("roll_loot/"), [4, 5])
    assert "2 each, 1 left over" in gm.open("ddj.adventure").text
    assert gm.undo().open("ddj.adventure").offered("roll_loot/")


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ('Read aloud: "Halt!" He is "Bob", a spy.', '"Halt!"'),
        ("**Read aloud:** *It breathes.* A spy.", "It breathes."),
        ("Read aloud: It breathes. (A spy.)", "It breathes."),
        ("Зачитать игрокам: «Трактир «Гусь» пуст». A spy.", "«Трактир «Гусь» пуст»"),
    ],
)
def test_words_captioned_for_reading_aloud_are_shown_without_what_follows(line, spoken):
    gm = holding(f"Dusk.\n{line}\nA second spy.")
    assert gm.text.count("spy") == 2
    seen = gm.do(gm.offered("aloud/")).open("ddj.screen").text
    assert spoken in seen
    assert "spy" not in seen


def test_a_3d6_number_that_is_no_difficulty_asks_for_one_of_the_eight():
    gm = holding("Perception, difficulty 12", "3d6")
    asked = gm.offered("ask/")
    assert not gm.do(asked).offered("roll/")
    assert "Perception 14" in gm.do(asked.removesuffix("12") + "14").text
    assert gm.offered("roll/")


@pytest.mark.parametrize(("game", "tool"), [("ddj", "ddj.prepare"), ("3d6", "3d6.adventure")])
def test_a_paste_can_replace_every_scene_and_one_undo_brings_them_back(game, tool):
    gm, mine = holding(TEXT, game).open(tool), "# Ship\n\nSalt."
    assert "will go" in gm.do("paste").do(pasted=mine, instead="on").text
    assert gm.do(gm.offered("accept/"), pasted=mine).notes == mine
    assert gm.undo().notes == TEXT


def test_a_scene_is_removed_in_its_editor():
    gm = holding(TEXT).do("write/0")
    assert gm.do(gm.offered("remove_scene")).notes == "# Yard\n\nA well."
    assert gm.undo().notes == TEXT


def test_the_list_follows_next_and_print_has_the_stat_blocks():
    gm = holding(TEXT).do("page/1")
    assert re.findall("data-show>.*?>([^<]*)", gm.html) == ["Yard"]
    assert "Wolf 10/10 HP" in gm.do("whole/1").text


@pytest.mark.parametrize("own", ["", "# Mine\n\nA well.\n\nA rat."])
def test_a_second_link_brings_the_senders_edit_into_its_scene_and_keeps_the_readers(own):
    first = "# Gate\n\nA bored guard.\n\nA lock.\n\n# Yard\n\nA cart.\n\nA dog."
    other = Sitting("table.notes").type("edit/notes", own)

    def send(text):
        gm = holding(text)
        gm.do(gm.offered("send/"))
        other.open("table.backup").do("preview", link=gm.link).accept()

    send(first)
    other.open("table.notes").do().type("edit/notes", other.notes.replace("A dog", "A wolf"))
    send(first.replace("bored", "sleepy"))
    both = first.replace("bored", "sleepy").replace("A dog", "A wolf")
    assert other.notes == f"{own}\n\n{both}".strip()


def test_another_gms_link_drops_no_line_that_the_reader_pasted():
    own = "# Gate\n\nA bored guard.\n\nA lock.\n\nA key."
    gm, other = holding("# Gate\n\nA bored guard.\n\nA lock."), holding(own)
    gm.do(gm.offered("send/"))
    other.open("table.backup").do("preview", link=gm.link).accept()
    assert other.notes.startswith(own)
