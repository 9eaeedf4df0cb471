"""The GM's screens with each of their panels open in turn."""

from tests.support.sitting import Sitting


def gm_screens(language):
    gm = Sitting("ddj.party", language).do("sample")
    yield gm.do(invitation="on").do("send/invitation+start+house")
    yield gm.open("ddj.party").do(gm.offered("choose/")).do("contest/deception")
    gm.open("ddj.prepare")
    yield gm.do(f"show/{gm.table.encounters[0].id}")
    yield gm.do(f"show/{gm.table.bestiary[0].id}").do(gm.offered("send/"))
    pasted = "3 rats HP 2, bite d4, speed 30\nOrc\t7\t11\n\nThe miller"
    yield gm.open("ddj.prepare").do("paste").do(pasted=pasted)
    yield gm.open("ddj.encounter").do("panel/add")
    yield gm.do("party").do("panel/none")
    gm.do(f"begin/{gm.table.encounters[0].id}/0", [20, 6, 5, 4, 3, 2, 1])
    yield gm.do("panel/effect").do("add_effect/ticked", effect="Dazed", countdown=2)
    yield gm.do(f"open/{gm.table.target.id}")
    gm.do(gm.offered("attack"), [15])
    for panel in ("wound", "heal", "effect", "initiative", "menu"):
        yield gm.do(f"panel/{panel}")
    poisoned = Sitting("ddj.party", language, dict(gm.stored))
    poisoned.do(f"add_effect/{gm.table.characters[1].id}", effect="Poison", each_turn="d4")
    yield poisoned.open("ddj.encounter").do("next").do("next")
    model = gm.table.fight.npcs[0].copy_of
    preparing = Sitting("ddj.prepare", language, dict(gm.stored)).do(f"show/{model}")
    yield preparing.type(f"npc/{model}/armour", "19")
    yield gm.do("end")

    gm = Sitting("3d6.rolls", language).do("sample").do("extra", extra="Rat")
    woody, rat = gm.table.characters[0].id, gm.table.npcs[0].id
    gm.open("3d6.clock")
    for owner in (woody, rat):
        gm.do(f"add_effect/{owner}", effect="Dazed", countdown=2)
        gm.do(f"add_counter/{owner}", counter="Wounds")
    stored = dict(gm.stored)
    for tool, action in (("clock", f"open/{woody}"), ("npcs", f"open/{rat}"), ("party", "")):
        yield Sitting(f"3d6.{tool}", language, dict(stored)).do(action)
