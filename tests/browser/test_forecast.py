"""The forecast on the GM's screen, worked out in slices by the real worker."""

from playwright.sync_api import expect

from tests.support.sitting import Sitting, text_of


def test_it_follows_the_encounter_and_shows_what_cpython_works_out(reader):
    gm = Sitting("ddj.party").do("sample").open("ddj.prepare")
    encounter = gm.table.encounters[0]
    reader.open("ddj/table/#prepare").put_documents(gm.stored)
    reader.reload()
    prepare = reader.tool("ddj.prepare")
    for action in (f"show/{encounter.id}", f"enlist/{encounter.id}/{gm.table.bestiary[1].id}"):
        reader.tap_on(prepare.locator(f"[value='{action}']"))
        gm.do(action)
        while "data-continues" in gm.html:
            gm.do()
        expected = text_of(
            gm.html.partition('<dl class="forecast-main evenly">')[2].partition("</dl>")[0]
        )
        assert "%" in expected
        expect(prepare.locator(".forecast-main")).to_have_text(expected, timeout=60_000)
    expect(prepare.locator("[data-continues]")).to_have_count(0, timeout=60_000)
