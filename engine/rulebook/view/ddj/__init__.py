"""DDJ's tools, tables and diagrams."""

from rulebook.systems.ddj.checks import DICE
from rulebook.systems.ddj.table import Table
from rulebook.view.ddj import events, figures
from rulebook.view.ddj.fight.title import under_way
from rulebook.view.ddj.players import open_rolls
from rulebook.view.ddj.players.filter import for_players
from rulebook.view.game import Game

_TOOLS = ("check", "opposed", "attack", "difficulty", "xp", "party", "group", "award", "adventure")
_SCREENS = {"character": "sheet", "encounter": "fight", "prepare": "prepare", "screen": "players"}

GAME = Game(
    "ddj",
    accent=("#9c2a20", "#ffa593"),
    figures=figures.FIGURES,
    facts=figures.FACTS,
    table=Table,
    dice=DICE,
    seating=f"{__name__}.live",
    teller=f"{__name__}.news",
    for_players=for_players,
    under_way=under_way,
    publish=open_rolls.publish,
    withdraw=open_rolls.withdraw,
    links=events.links,
    gist=events.gist,
    is_enemy=events.is_enemy,
    tool_modules={
        **{kind: f"{__name__}.{kind}" for kind in _TOOLS},
        **{kind: f"{__name__}.{package}.tool" for kind, package in _SCREENS.items()},
    },
)
