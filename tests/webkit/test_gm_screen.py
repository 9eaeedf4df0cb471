"""The GM's screen fills the viewport, which WebKit works out in its own way."""

IN_VIEW = """const { top, bottom, height } = arguments[0].getBoundingClientRect();
    const tabs = document.querySelector(".tabs").getBoundingClientRect();
    return height > 40 && top >= 0 && bottom <= tabs.top"""


def test_an_encounter_is_forecast_run_and_shown_to_the_players(webkit, server):
    webkit.open(server.url + "ddj/table/")
    webkit.tap("[data-name='ddj.party'] [value=sample]")
    webkit.tap(".notice button:last-child")  # Safari's warning about its storage
    webkit.tap(".tabs [href$='#prepare']")
    assert "%" in webkit.text(".forecast-line:not([data-continues])")
    webkit.tap("[data-encounter] [value^=begin]")
    webkit.tap("[value='panel/wound']")
    webkit.tap("[value='wound/20']")
    for part in ("[data-combatant].down", ".fight .slot", ".fight .steps", ".fight .extras"):
        assert webkit.run(IN_VIEW, webkit.element(part)), part
    webkit.open(server.url + "ddj/screen/")
    webkit.element(".seen .down")
