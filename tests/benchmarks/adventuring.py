"""A long adventure: taking it in, opening its scenes, and what it costs a fight."""

import time
from statistics import median

from tests.benchmarks.tapping import MEASURE
from tests.support.reader import Reader

PARAGRAPH = (
    "The goblin chief has been through room {n} before you. Investigation 12 finds his tracks, "
    "and whoever slips on the wet stairs falls for 2d6. Nobody has swept here for **years**.\n\n"
)
QUOTATION = "> Water drips somewhere ahead, and the torch leans towards an unseen door.\n\n"
TURN = [[".steps > button:last-child"]]
PASTE = """(text) => {
    const field = document.querySelector("textarea[name=pasted]");
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def adventure(scenes):
    """A thousand characters to a scene."""
    # A scene that names a score is searched for stat lines, which is the slow part.
    openings = (
        f"# Room {n}\n\n{QUOTATION}{'It takes Strength 14. ' * (n % 2)}" for n in range(scenes)
    )
    texts = (opening + PARAGRAPH.format(n=n) * 6 for n, opening in enumerate(openings))
    return "".join(f"{text[:998]}\n\n" for text in texts)


def _gm(browser, server):
    gm = Reader(browser.new_context(viewport={"width": 1366, "height": 768}), server)
    gm.open("ddj/table/#party").tap_on(gm.page.locator(".party-pane [value=sample]"))
    gm.show_pane("prepare")
    return gm


def _taken_in(gm, text):
    gm.tap_on(gm.page.locator("[data-paste]"))
    start = time.perf_counter()
    gm.page.evaluate(PASTE, text)
    gm.page.locator("[data-accept]").evaluate("button => button.click()")
    gm.page.locator("[data-scene]").nth(text.count("# ")).wait_for()
    return time.perf_counter() - start


def _fight_tap(gm):
    gm.tap_on(gm.page.locator("[value^='begin/']:visible").first)
    return median(gm.page.evaluate(MEASURE, ["[data-tool=encounter]", TURN, 30]))


def long_adventure(browser, server):
    for scenes in (100, 200):
        gm = _gm(browser, server)
        seconds = _taken_in(gm, adventure(scenes))
        yield f"Taking in {scenes},000 characters", f"{seconds:.2f} s", "under 2 s", seconds < 2
    steps = [[f"[data-scene='{n}']"] for n in range(10, 200, 10)]
    opening = median(gm.page.evaluate(MEASURE, [".prepare-pane", steps, len(steps)]))
    yield "Opening one of 200 scenes", f"{opening:.0f} ms", "under 100 ms", opening < 100
    long, bare = _fight_tap(gm), _gm(browser, server)
    bare.put_documents({"notes/ddj/first": ""})
    bare.reload()
    none = _fight_tap(bare)
    result = f"{long:.0f} ms, against {none:.0f} ms with none"
    yield "A fight's tap beside that adventure", result, "at most 10% more", long <= 1.1 * none
