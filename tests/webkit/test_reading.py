"""The main paths in the engine that every iPhone browser uses."""

AT_THE_TABLE = {
    "3d6": [("clock", "clock", "[value=combat]")],
    "ddj": [("xp", "award", "[value=give]"), ("fight", "encounter", "[value='panel/add']")],
}


def test_every_tool_a_reload_offline_use_and_search(webkit, server):
    webkit.open(server.url + "tools/")
    assert server.asked_for("/cdn/pyodide.asm.wasm")
    script = "return [...document.querySelectorAll(arguments[0])].map((t) => t.dataset.name)"
    names = webkit.run(script, "article rule-tool:has([value=roll], [data-number])")
    assert {"ui.roll", "3d6.check", "ddj.attack", "ddj.xp"} <= set(names)
    for tool in (f"article [data-name='{name}']" for name in names):
        before = webkit.text(tool)
        if webkit.run("return document.querySelector(arguments[0])", f"{tool} [value=roll]"):
            webkit.tap(f"{tool} [value=roll]")
            webkit.element(f"{tool} output .total")
        else:
            webkit.type(f"{tool} [data-number]", "7")
        webkit.wait_for_change(f"{tool}:not([data-stale], [aria-busy])", before)

    for game in ("3d6", "ddj"):
        webkit.open(f"{server.url}{game}/table/#group")
        webkit.tap(f"[data-name='{game}.party'] [value=sample]")
        webkit.tap(f"[data-name='{game}.group'] [value=roll]")
        webkit.element(f"[data-name='{game}.group'] output .total")
        for anchor, name, action in AT_THE_TABLE[game]:
            webkit.run("location.hash = arguments[0]", anchor)
            tool = f"[data-name='{game}.{name}']"
            before = webkit.text(tool)
            webkit.tap(f"{tool} {action}")
            webkit.wait_for_change(f"{tool}:not([data-stale], [aria-busy])", before)
    webkit.element("[data-offline=ready]")

    server.faults["/"] = "refuse"
    webkit.open(server.url + "ddj/table/#group")
    webkit.tap("[data-name='ddj.group'] [value=roll]")  # of the party from before the reload
    webkit.element("[data-name='ddj.group'] output .total")
    webkit.open(server.url + "ru/ddj/checks/")
    webkit.tap("[data-opens=search]")
    webkit.type("#search input", "инициативой")
    webkit.element("#search li a[href$='ddj/combat/#initiative']")


def test_lines_are_drawn_and_a_closed_roll_leaves_nothing(webkit, server):
    webkit.open(server.url + "ddj/combat/")
    assert webkit.style("[data-term]", "text-decoration-style") == "dotted"
    assert webkit.style("article p > a:not([data-term])", "text-decoration-line") == "underline"
    webkit.tap("article [data-roll=d20]")
    assert 1 <= int(webkit.text("#toast.showing .total")) <= 20
    webkit.tap("#toast .close")
    assert webkit.style("#toast:not(.showing) .close", "display") == "none"
    webkit.tap(".menu-button")
    webkit.tap("#contents a[href$='/tools/']")
    roller = "article [data-name='ui.roll']"
    webkit.type(f"{roller} [name=formula]", "4d6kh3")
    webkit.tap(f"{roller} [value=roll]")
    assert webkit.style(f"{roller} s.die", "text-decoration-line") == "line-through"
    webkit.type(f"{roller} [name=formula]", "2d6?")
    webkit.tap(f"{roller} [value=roll]")
    assert webkit.style(f"{roller} .refusal mark", "text-decoration-line") == "underline"
