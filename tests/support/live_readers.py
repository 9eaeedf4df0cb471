"""A GM and players at a live table, each in a browser profile of their own."""

from playwright.sync_api import expect


def listen_in(reader):
    """Every frame that the reader's sockets send or receive, from now on."""
    frames = []

    def watch(socket):
        socket.on("framesent", frames.append)
        socket.on("framereceived", frames.append)

    reader.page.on("websocket", watch)
    return frames


def expect_state(reader, state):
    expect(reader.page.locator("html")).to_have_attribute("data-live", state, timeout=60_000)


def go_live(gm, game="ddj"):
    """Gives the invitation."""
    gm.open(f"{game}/table/#party")
    gm.tap_on(gm.tool(f"{game}.party").locator("[value=sample]"))
    gm.tap_on(gm.page.locator("[data-go-live]"))
    gm.tap_on(gm.page.locator("[data-accept]"))
    expect_state(gm, "live")
    link = gm.page.locator("input[data-link]").input_value()
    gm.tap_on(gm.tool("table.live").locator("[value=close]"))
    return link


def knock(player, link):
    player.page.goto(player.address("") + link.removeprefix(player.url).removeprefix("ru/"))
    player.wait_for_engine()
    player.tap_on(player.page.locator("[data-accept]"))


def seat(player, gm, link, name):
    knock(player, link)
    player.tap_on(player.page.locator("[data-claim]").filter(has_text=name))
    gm.tap_on(gm.page.locator("[data-admit]"))
    expect(player.page.locator(".bar")).to_contain_text(name)
    return player


def press(reader, prefix):
    reader.tap_on(reader.page.locator(f"button[value^='{prefix}']").locator("visible=true").first)
