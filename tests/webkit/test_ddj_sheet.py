"""A DDJ player's sheet in the engine that every iPhone browser uses."""


def test_a_roll_and_damage_from_the_pad(webkit, server):
    webkit.open(server.url + "ddj/sheet/")
    webkit.tap("[value=sample]")
    webkit.tap("[data-hit]")
    assert 4 <= int(webkit.text(".slot .total")) <= 23
    assert (
        webkit.run("return getComputedStyle(document.querySelector('.slot'), '::after').content")
        == "none"
    )
    webkit.tap("[data-wound]")
    webkit.tap("[open] [data-amount='9']")
    webkit.element("[data-hp='5']")
