"""A character goes from a player to the GM and back, on the real pages."""

import re

from playwright.sync_api import expect

from hooks.pins import NODE_MODULES

# An independent decoder reads the code as it is on the screen.
SCAN = """async (png) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(picture, 0, 0);
    return jsQR(context.getImageData(0, 0, width, height).data, width, height)?.data;
}"""


def scanned(reader):
    code = reader.page.locator("rule-qr canvas")
    expect(code).to_have_attribute("width", re.compile(r"\d+"))
    picture = code.screenshot()
    camera = reader.context.new_page()
    camera.add_script_tag(path=NODE_MODULES / "jsqr/dist/jsQR.js")
    return camera.evaluate(SCAN, list(picture))


def send(reader):
    sheet = reader.page.locator("[data-tool=character]")
    sheet.locator(".bar summary").click()
    reader.tap_on(sheet.locator("[data-send]"))
    return sheet.locator("input[data-link]").input_value()


def test_a_3d6_character_is_played_scanned_offline_and_pasted_back(new_reader):
    player = new_reader("ru", viewport={"width": 390, "height": 844}).open("3d6/sheet/")
    page, sheet = player.page, player.tool("3d6.character")
    player.tap(sheet, "sheet.try_sample")
    player.load_dice((1, 6), (2, 6), (3, 6))
    player.tap(sheet, "3d6.sample_hide")
    expect(sheet.locator("output .total")).to_have_text("12")
    assert sheet.locator(".leaf").evaluate("leaf => leaf.scrollHeight <= leaf.clientHeight")
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 1

    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    player.context.set_offline(True)
    player.reload()
    assert not page.evaluate("performance.getEntries().some(({name}) => name.includes('lean-qr'))")
    link = send(player)
    assert scanned(player) == link

    gm = new_reader("ru", service_workers="block")
    gm.page.goto(link)
    theirs = gm.tool("3d6.character")
    expect(theirs.locator(".preview")).to_contain_text("Уход в тень", timeout=60_000)
    assert gm.documents() == {}
    gm.tap_on(theirs.get_by_label(gm.words("sending.plays")))
    gm.tap_on(theirs.locator("[data-accept]"))
    assert "#" not in gm.page.url
    theirs.locator("[name$='/hide/value']").fill("5")
    gm.tap(theirs, "sending.send_back")
    reply = theirs.locator("input[data-link]").input_value()

    page.bring_to_front()
    sheet.locator("[data-pasted]").fill(f"Готово: {reply}")
    expect(sheet.locator(".changes")).to_contain_text(re.compile("Уход в тень.* → .?5"))
    player.tap_on(sheet.locator("[data-accept]"))
    expect(sheet.locator("[value$='/hide/com']")).to_contain_text("AV 8")
