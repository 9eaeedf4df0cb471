"""The way back to one's own character, for the home page and the dice drawer."""

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.game import Tool, games


def _link(call: Call[Table], game: str) -> Node:
    library = call.library
    try:
        campaign = library.read(library.open_key(game))
    except RulesError:
        return None
    name = next((c.name for c in campaign.table.characters if c.id == campaign.chosen), None)
    if name is None:
        return None
    about = " · ".join(filter(None, [call.words(f"{game}.name"), campaign.name]))
    return h.a(".button.primary", data_path=f"{game}/sheet/", data_game=game)[
        h.span[call.words("table.play_as"), " ", h.bdi[name or "?"]], " ", h.small[h.bdi[about]]
    ]


def draw(call: Call[Table]) -> Node:
    with_sheets = [game.id for game in games().values() if "character" in game.tool_modules]
    return [
        parts.derived(parts.buttons(*(_link(call, g) for g in with_sheets))),
        parts.output(call),
    ]


TOOL = Tool("table.mine", draw, at_table=True, ahead=True)
