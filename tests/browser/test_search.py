"""Finding a rule."""

from playwright.sync_api import expect

SEARCHES = {
    "ru": {
        "инициативой": "ddj/combat/#initiative",
        "очередность": "ddj/combat/#initiative",
        "уровни": "ddj/characters/#levels",
        "уровень": "ddj/characters/#xp",
        "засаду": "ddj/combat/#initiative",
        "табуретка": "ddj/combat/#improvised",
    },
    "en": {"ambushes": "ddj/combat/#initiative", "phases": "3d6/time/#scale"},
}


def test_search_knows_word_forms(either):
    page = either.open().page
    page.locator("[data-opens=search]").click()
    for query, place in SEARCHES[either.words.language].items():
        page.locator("#search input").fill("")
        expect(page.locator(".found a")).to_have_count(0)
        page.locator("#search input").fill(query)
        link = page.locator(
            f".found a[href$='{either.address(place).removeprefix(either.server.origin)}']"
        )
        expect(link).to_be_visible()
    link.click()
    expect(page).to_have_url(either.address(place))
    expect(page.locator("#search")).to_be_hidden()
