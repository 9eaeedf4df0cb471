"""From a fight's loot to a drunk potion, on a phone."""

from playwright.sync_api import expect

from tests.support.sitting import Sitting


def test_a_potion_is_given_in_two_taps_drunk_in_two_and_undone_in_one(reader):
    gm = Sitting("ddj.party").do("sample")
    mira, encounter = gm.table.characters[0].id, gm.table.encounters[0].id
    gm.do(f"choose/{mira}").do(f"wound/{mira}/10").open("ddj.prepare").do(f"show/{encounter}")
    gm.type(f"encounter/{encounter}/loot", "a healing potion (2d4+2), 30 silver coins")
    gm.open("ddj.encounter").do(f"begin/{encounter}/0").do("end")
    reader.open("ddj/sheet/")
    reader.put_documents(gm.stored)

    reader.open("ddj/table/#fight")
    loot = reader.tool("ddj.encounter").locator(".loot")
    reader.tap_on(loot.locator("summary"))
    reader.tap_on(loot.get_by_role("button", name="Mira"))
    reader.tap(loot, "things.split")
    expect(loot).to_contain_text("2 left")

    reader.open("ddj/sheet/")
    sheet = reader.tool("ddj.character")
    reader.load_dice((2, 4), (3, 4))
    reader.tap_on(sheet.locator(".usable summary"))
    reader.tap(sheet, "things.on_self")
    expect(sheet.locator("[data-hp='11']")).to_be_visible()
    expect(sheet.locator(".usable")).to_have_count(0)
    reader.tap_on(sheet.locator("[value^=undo]"))
    expect(sheet.locator("[data-hp='4']")).to_be_visible()
    expect(sheet.locator(".usable summary")).to_contain_text("×1")
