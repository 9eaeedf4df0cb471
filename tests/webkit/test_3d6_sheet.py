"""A 3d6 player's sheet and its link in the engine that every iPhone browser uses."""

from tests.webkit.conftest import eventually


def test_a_roll_a_qr_code_and_the_link_opened(webkit, server):
    webkit.open(server.url + "3d6/sheet/")
    webkit.tap("[value=sample]")
    webkit.tap(".notice button:last-child")  # how to keep data on an iPhone
    webkit.tap("[value$='/hide/com']")
    assert 9 <= int(webkit.text(".slot .total")) <= 24
    webkit.tap(".bar summary")
    webkit.tap("[data-send]")
    is_drawn = "return arguments[0].shadowRoot.firstChild.hasAttribute('width')"
    eventually(lambda: webkit.run(is_drawn, webkit.element("rule-qr")), "the code")
    webkit.run("location.href = arguments[0].value", webkit.element("input[data-link]"))
    assert "Nothing new" in webkit.text(".preview")
