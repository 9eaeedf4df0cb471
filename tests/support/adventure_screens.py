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

Loot: a ring, 3 gold, 2d6 silver

# Yard
"""


def _loot_screens(language):
    gm = Sitting("ddj.party", language).do("sample").open("ddj.prepare")
    hero, encounter = gm.table.characters[0].id, gm.table.encounters[0].id
    loot = "a healing potion (d4), 8 gold, 2d6 silver"
    gm.do(f"show/{encounter}").type(f"encounter/{encounter}/loot", loot)
    gm.open("ddj.encounter").do(f"begin/{encounter}/0").do("end")
    gm.do(gm.offered("give_loot/")).do(gm.offered("give_loot/"))
    stored = dict(gm.stored)
    yield gm
    yield Sitting("ddj.party", language, dict(stored)).do(f"choose/{hero}")
    yield Sitting("ddj.encounter", language, stored).do("party").do(f"open/{hero}")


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
    yield from _loot_screens(language)
    for tool in ("ddj.prepare", "3d6.adventure"):
        gm = Sitting(tool, language).do("paste").do(pasted=TEXT)
        gm.values["pasted"] = TEXT
        yield gm
