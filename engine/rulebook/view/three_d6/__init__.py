"""The 3d6 game's tools, tables and diagrams."""

from rulebook.systems.three_d6.table import Table
from rulebook.view import live_hooks
from rulebook.view.game import Game
from rulebook.view.three_d6 import events, figures
from rulebook.view.three_d6.filter import for_players

_TOOLS = (
    "check",
    "opposed",
    "difficulty",
    "time",
    "party",
    "group",
    "clock",
    "npcs",
    "rolls",
    "adventure",
)

GAME = Game(
    "3d6",
    accent=("#0f625c", "#7fd4c8"),
    figures=figures.FIGURES,
    facts=figures.FACTS,
    table=Table,
    gist=events.gist,
    seating=f"{__name__}.live",
    publish=live_hooks.publish,
    teller=f"{__name__}.news",
    for_players=for_players,
    tool_modules={kind: f"{__name__}.{kind}" for kind in _TOOLS}
    | {"character": f"{__name__}.sheet.tool"},
)
