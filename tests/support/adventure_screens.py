"""The adventure's screens, for the tour."""

from tests.support.sitting import Sitting

TEXT = """# Gate

> The gate is **shut**.

Investigation 12, Perception 14, Восприятие 14, difficulty 18.
2d6 &amp; [a map](https://example.com/карта).

| d4 | Who |
|---|---|
| 1 | Wolf, Волк |

Fight: 2 wolves

Бой: 2 волка

Fight: 2 orcs

Loot: a ring, 3 gold

# Yard
"""


def adventure_screens(language):
    for game in ("ddj", "3d6"):
        for taps in ((), ("npc/",), ("ask/",), ("aloud/",), ("write/0",), ("send/",), ("whole/",)):
            gm = Sitting(f"{game}.party", language).do("sample").open("table.notes")
            gm.type("edit/notes", TEXT).open(f"{game}.adventure")
            for prefix in taps:
                gm.do(gm.offered(prefix))
            yield gm
        gm = Sitting(f"{game}.adventure", language, dict(gm.stored))
        yield gm.do(gm.offered("ask/")).do(gm.offered("roll/")[:-1] + "1")
    gm = Sitting("ddj.party", language).do("sample").open("ddj.adventure")
    yield gm.do("ask/persuasion/")
    yield gm.do("ask/persuasion/").do(gm.offered("by/"))
    yield gm.do("ask/persuasion/").do(gm.offered("by/")).do(gm.offered("against/"), [9, 9])
    for tool in ("ddj.prepare", "3d6.adventure"):
        gm = Sitting(tool, language).do("paste").do(pasted=TEXT)
        gm.values["pasted"] = TEXT
        yield gm
