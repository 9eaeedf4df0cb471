"""Each screen of a 3d6 player's sheet in turn."""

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
