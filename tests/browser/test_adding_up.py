"""A GM and a player, each in a browser of their own, who swap links and files."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.reader import DATABASE
from tests.support.released import FIXTURES, holds
from tests.support.server import SUB_PATH

TALL_PHONE = {"width": 390, "height": 844}
NOTE_PAGES_SENT = """window.pagesSent = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (request, ...more) {
    pagesSent.push(...(JSON.stringify(request).match(/(journal|undo)\\/ddj\\/[\\w/]+/g) ?? []));
    return post.call(this, request, ...more);
};"""


def sheet_of(reader):
    return reader.tool("ddj.character")


def sent(reader, tool, way):
    """From a panel that is open."""
    if way == "link":
        return tool.locator("input[data-link]").input_value()
    with reader.page.expect_download() as download:
        reader.tap(tool, "sending.save_file")
    return download.value.path()


def look_at(reader, message):
    if isinstance(message, str):
        reader.page.goto(message)
    else:
        if not reader.page.url.startswith(reader.address("ddj/sheet/")):
            reader.open("ddj/sheet/").settle()
        if not sheet_of(reader).locator("input[type=file]").count():
            from_menu(reader, "sheet.switch")
        sheet_of(reader).locator("input[type=file]").set_input_files(message)
    preview = reader.page.locator(".preview")
    expect(preview).to_be_visible(timeout=60_000)
    return preview


def accept(reader):
    reader.tap_on(reader.page.locator("[data-accept]"))


def from_menu(reader, key):
    reader.page.locator(".bar summary").click()
    reader.tap(reader.page.locator(".bar"), key)


def wound(reader, tool, amount):
    reader.tap_on(tool.locator("[id$=-wound] > summary"))
    reader.tap_on(tool.locator(f"[value^=wound][value$='/{amount}']"))


def hero(reader):
    return reader.campaign()["table"]["characters"][-1]


@pytest.mark.parametrize(("language", "way"), [("en", "file"), ("ru", "link")])
def test_a_player_is_invited_and_approved_and_their_evening_adds_up(new_reader, language, way):
    gm, player = (
        new_reader(language, viewport=TALL_PHONE, service_workers="block") for _ in range(2)
    )
    words, party, sheet = gm.words, gm.tool("ddj.party"), sheet_of(player)
    player.context.add_init_script(NOTE_PAGES_SENT)
    gm.open("ddj/table/").tap(party, "table.load_sample")
    played_by_the_gm = gm.campaign()["chosen"]
    gm.tap_on(party.locator("[name=invitation]"))
    gm.tap(party, "sending.send_invitation")
    look_at(player, sent(gm, party, "link"))
    accept(player)
    scene = sheet.get_by_role("link", name=words("sheet.first_scene"))
    expect(scene).to_have_attribute("href", player.address("ddj/"))

    sheet.get_by_label(words("table.name"), exact=True).fill("Ann")
    player.tap(sheet, "sheet.next")
    sheet.get_by_label(words("ddj.dexterity"), exact=True).fill("8")
    player.tap(sheet, "sheet.next")
    player.tap_on(sheet.locator("[value^=propose][value$=weapon]"))
    player.page.keyboard.type("Bow")
    expect(sheet.locator("[value^=drop_entry]")).to_contain_text("Bow")
    player.tap(sheet, "sheet.next")
    player.tap_on(sheet.locator("[data-send]"))

    look_at(gm, sent(player, sheet, way))
    accept(gm)
    needs = sheet_of(gm).locator(".needs")
    expect(needs.locator(".over")).to_have_text(words("sheet.points_over", count=2))
    expect(needs.locator("[value^=approve]")).to_have_count(0)
    needs.get_by_label(words("ddj.weapon_dice")).fill("d8")
    gm.tap_on(needs.locator("[value^=arm][value$=ranged]"))
    gm.tap(sheet_of(gm), "sending.send_back")
    assert gm.campaign()["chosen"] == played_by_the_gm
    expect(look_at(player, sent(gm, sheet_of(gm), way))).to_contain_text(words("news.ready"))
    accept(player)
    expect(sheet.locator("[data-damage]")).to_contain_text("d8")

    # Apart: 300 XP against 5, and a wound that both note.
    gm.open("ddj/table/#party")
    gm.tap_on(party.locator("[data-character]").last)
    wound(gm, party, 3)
    gm.page.locator("#xp > summary").click()
    award = gm.tool("ddj.award")
    gm.fill(award, amount=300)
    gm.tap_on(award.locator("[value=give]"))
    wound(player, sheet, 3)
    player.page.evaluate("pagesSent.length = 0")
    player.tap_on(sheet.locator(".tabs [value=level]"))
    player.fill(sheet, amount=5)
    player.tap(sheet, "sheet.gain")
    assert player.page.evaluate("pagesSent") == []
    gm.tap_on(party.locator("[data-send]"))
    message, before = sent(gm, party, way), hero(player)
    news = look_at(player, message)
    expect(news).to_contain_text(words("news.xp", amount="+300"))
    expect(news.locator("li.once")).to_contain_text(words("news.damage", count=3))
    expect(news).not_to_contain_text(re.compile(r"\d\d:\d\d|\w_\w"))
    accept(player)
    taken = hero(player)
    assert (taken["ledger"]["xp"], taken["max_hp"] - taken["hp"]) == (305, 3)
    player.tap_on(player.page.locator(".bar [value^=undo]"))
    assert hero(player) == before
    look_at(player, message)
    accept(player)

    # Apart again: 7 damage against a pick of more HP.
    gm.tap(party, "sending.close")
    wound(gm, party, 7)
    player.tap_on(sheet.locator(".tabs [value=level]"))
    player.tap_on(sheet.locator("[value^=pick][value$='/hp']").first)
    from_menu(player, "sending.send_character")
    look_at(gm, sent(player, sheet, way))
    accept(gm)
    now = hero(gm)
    assert (now["ledger"]["xp"], now["max_hp"] - now["hp"]) == (305, 10)
    assert now["max_hp"] == taken["max_hp"] + 5


def test_a_released_database_opens_and_its_fight_ends_once_on_two_devices(new_reader):
    released = json.loads((FIXTURES / "v2/documents.json").read_bytes())
    old = json.loads(released["campaign/ddj/first"])
    laptop = new_reader(viewport=TALL_PHONE, service_workers="block")
    laptop.open("credits/", ready=False).put_documents(released)
    laptop.open("ddj/table/#fight").settle()
    fight, backup = laptop.tool("ddj.encounter"), laptop.tool("table.backup")
    expect(fight.locator("[data-combatant]")).to_have_count(len(old["table"]["fight"]["order"]))
    assert holds(laptop.campaign()["table"]["characters"], old["table"]["characters"])

    phone = new_reader("ru", viewport=TALL_PHONE, service_workers="block")
    phone.open("ddj/table/#backup").upload(laptop.export())
    accept(phone)
    phone.show_pane("fight")
    phone.tap_on(phone.tool("ddj.encounter").locator("[value^=next]"))
    laptop.show_pane("fight")
    for action in ("panel/menu", "end"):
        laptop.tap_on(fight.locator(f"[value^='{action}']:visible").first)
    from_phone, from_laptop = phone.export(), laptop.export()
    expect(phone.upload(from_laptop)).to_contain_text(phone.words("news.fight_over"))
    expect(laptop.upload(from_phone).locator(".preview")).to_be_visible()
    for device in (phone, laptop):
        accept(device)
        assert not device.campaign()["table"]["fight"]["order"]
    assert phone.campaign()["table"] == laptop.campaign()["table"]

    # A tab on the released edition saves, and tells the others as that edition does.
    old["table"]["characters"][0]["name"] = "Mirabel"
    written = {"campaign/ddj/first": json.dumps(old)}
    laptop.put_documents(written)
    laptop.page.evaluate(
        "([name, texts]) => new BroadcastChannel(name).postMessage(new Map(Object.entries(texts)))",
        [f"rulebook:{SUB_PATH}", written],
    )
    laptop.tap(backup, "sending.look")
    expect(backup.locator(".preview")).to_contain_text("Mirabel")
    laptop.tap(backup, "sending.decline")

    campaigns = laptop.tool("table.campaigns")
    laptop.page.on("dialog", lambda dialog: dialog.accept())
    laptop.tap_on(campaigns.locator("[name=campaigns]"))
    laptop.tap(campaigns, "campaigns.delete")
    laptop.tap_on(campaigns.locator("[value='erase/first']"))
    names = laptop.page.evaluate(f"async () => [...(await ({DATABASE}).read([''])).keys()]")
    assert [name for name in names if "ddj/first" in name] == []
