"""The 3d6 GM's screen in the engine that every iPhone browser uses."""


def test_an_opposed_roll_and_a_phase(webkit, server):
    webkit.open(server.url + "ru/3d6/table/")
    webkit.tap("[data-tool=rolls] [value=sample]")
    webkit.tap(".notice button:last-child")
    for trait in ("hide", "perception"):
        webkit.tap(f"[value$='/{trait}']")
        webkit.element(f"[value$='/{trait}'][aria-pressed=true]")
    webkit.tap("[value='roll/2']")
    webkit.element("[data-tool=rolls] output .throw ~ .throw .total")
    for control in (".tabs [href$='#clock']", "[value=combat]", ".tick"):
        webkit.tap(control)
    webkit.element(".tick[aria-pressed=true]")
