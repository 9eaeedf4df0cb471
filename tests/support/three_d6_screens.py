"""Each screen of a 3d6 sheet in turn, as its player and as the GM sees it."""

from tests.support.sitting import Sitting


def three_d6_screens(language):
    yield Sitting("3d6.character", language).do(name="Ann")
    player = Sitting("3d6.character", language).do("sample")
    who = player.table.characters[0].id
    player.do(f"add_counter/{who}", counter="Picks")
    player.do(f"add_effect/{who}", effect="Limping", countdown=2)
    for screen in ("play", "sheet", "tracking", "notes", "edit", "switch", "print"):
        yield player.do(f"view/{screen}")
    link = player.do(f"send/character+{who}").link
    yield player
    yield Sitting("3d6.character", language).do("preview", link=link)
    gm = Sitting("3d6.party", language, dict(player.stored))
    yield gm.do(f"choose/{who}").do(sheet="on")
