"""Finding a rule."""

import re

import pytest
from playwright.sync_api import expect

# The start of the first result's address, and what players type to find it.
FIRST = {
    "en": {
        "ddj/combat/#gear": "armor, armour, swap weapons, spells, artifact",
        "ddj/combat/#attack": "dodge, dodging, evade, damage, How do I dodge?, saving throw, AP"
        ", dying, died, killed, unconscious",
        "ddj/combat/#initiative": "ambushes, initia, DDJ initiative, who goes first",
        "ddj/combat/#improvised": "punching, stool, bare hands",
        "ddj/checks/#named": "intimidate, Intimidation, threaten",
        "ddj/checks/#opposed": "persuade, lie, deceiving",
        "ddj/checks/#rerolls": "crit, reroll, re-roll, re rolls, nat 20, critical hit",
        "ddj/checks/#check": "d4, d8, D12, d100",
        "ddj/glossary/#die": "die",
        "ddj/characters/#levels": "level up, level-up, leveling, gain a level",
        "ddj/play/#covert": "stealth, sneaking",
        "ddj/play/#(flow|peace)": "role-play, non-combat",
        "ddj/glossary/#ap": "armor class",
        "ddj/glossary/#hp": "HP, hit points",
        "tools/$": "dice roller, advantage, exploding",
        "ddj/reference/": "ddj cheat sheet",
        "3d6/time/#scale": "phases",
        "3d6/rolls/#difficulty": "3d6 difficulty, pick a lock",
        "(3d6|ddj)/reference/$": "quick reference, print",
    },
    "ru": {
        "ddj/combat/#gear": "броня, доспехи, сменить оружие, заклинания",
        "ddj/combat/#attack": "урон, уворот, увернуться, как уклониться?, дамаг, спасбросок"
        ", умирает, убить",
        "ddj/combat/#initiative": "инициативой, очередность, засаду, иници, кто ходит первым",
        "ddj/combat/#improvised": "табуретка, кулаком",
        "ddj/checks/#named": "запугать, запугивать, угрожать",
        "ddj/checks/#check": "силой, ловкостью, d8, к8, д12",
        "ddj/checks/#opposed": "убедить, соврать, обман, обманул",
        "ddj/checks/#rerolls": "крит, криты, перебросить, ре-ролл",
        "ddj/characters/#levels": "уровни, уровень, лвл, прокачка, повысить уровень"
        ", как поднять уровень, новый уровень, левел-ап",
        "ddj/characters/#xp": "экспа, опыт",
        "ddj/glossary/#hp": "хп, хиты",
        "(ddj/combat/$|3d6/time/#combat)": "бой, боёвка",
        "tools/$": "преимущество, взрыв",
        "3d6/time/#scale": "фазы, турн",
        "(3d6|ddj)/reference/$": "памятка, шпаргалка, распечатать",
    },
}
ABSENT = {
    "en": ("aardvark", "turnip", "dodge aardvark", "theory", "?!", '"'),
    "ru": ("кольчуга", "вампир", "урон кольчуга", "искусство"),
}


def opened(reader, path=""):
    reader.open(path).page.locator("[data-opens=search]").click()
    return reader.page


def results(page, query):
    summary = page.locator("#search [role=status]")
    page.locator("#search input").fill("")
    expect(summary).to_be_empty()
    page.locator("#search input").fill(query)
    expect(summary).not_to_be_empty()
    return page.locator("#search li a")


def test_players_words_find_the_rule_first_and_absent_words_nothing(either):
    page, words = opened(either), either.words
    games = {words("3d6.name"), words("ddj.name"), words("page.more")}
    wrong = {}
    for place, queries in FIRST[words.language].items():
        for query in queries.split(", "):
            found = results(page, query)
            first = found.evaluate_all("links => links[0]?.href ?? ''")
            if not re.match(re.escape(either.address("")) + place, first):
                wrong[query] = first
            places = found.locator("small").all_text_contents()
            assert {place.split(" · ")[0] for place in places} <= games
    for query in ABSENT[words.language]:
        if results(page, query).count():
            wrong[query] = page.locator("#search li").first.text_content()
        else:
            expect(page.locator("#search .note")).to_have_text(words("search.search_none"))
    assert wrong == {}


@pytest.mark.parametrize(
    ("query", "form", "lookalikes"),
    [
        ("ничья", "ничьей", {"ничего", "ничто"}),
        ("ничего", "ничего", {"ничья", "ничьей"}),
        ("бой", "бою", {"больше", "бонус", "босые"}),
        ("тело", "теле", {"телефон"}),
        ("время", "времени", set()),
    ],
)
def test_a_word_finds_its_forms_and_not_their_lookalikes(new_reader, query, form, lookalikes):
    found = results(opened(new_reader("ru")), query)
    marked = set(re.findall(r"\w+", " ".join(found.locator("mark").all_text_contents()).lower()))
    assert form in marked
    assert not marked & lookalikes


def test_results_name_their_game_read_well_and_open_on_enter(reader):
    page = opened(reader, "ddj/play/")
    expect(results(page, "difficulty").first.locator("small")).to_have_text("DDJ · Checks")
    expect(results(page, "negative").locator("small")).to_have_text("DDJ · Our rulings")
    expect(results(page, "formulas against").first).to_contain_text("Roll · Against · ")
    expect(results(page, "stool").locator("mark")).to_have_text("stool.")
    expect(results(page, "punch")).not_to_contain_text("unarmed")
    box = page.locator("#search input")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(page.locator("#search")).to_be_visible()
    box.fill("dodge")
    box.press("Enter")
    expect(page).to_have_url(reader.address("ddj/combat/#attack"))
    expect(page.locator("#search")).to_be_hidden()


def test_a_query_in_the_other_alphabet_is_taken_to_the_other_book(reader):
    page = opened(reader, "ddj/combat/")
    offer = page.locator("#search [data-alphabet] a")
    results(page, "aardvark")
    expect(offer).to_be_hidden()
    for query, folder in (("уворот", "ru/"), ("dodge", "")):
        results(page, query)
        offer.click()
        expect(page.locator("#search li a").first).to_have_attribute(
            "href", re.compile(f"book/{folder}ddj/combat/#attack")
        )
        expect(page).to_have_url(reader.url + folder)
        reader.wait_for_engine()
