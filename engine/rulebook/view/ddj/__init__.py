"""DDJ's tools, tables and diagrams."""

from rulebook.systems.ddj.table import Table
from rulebook.view.ddj import (
    attack,
    award,
    check,
    difficulty,
    encounter,
    figures,
    group,
    opposed,
    party,
    xp,
)
from rulebook.view.game import Game

_TOOLS = (check, opposed, attack, difficulty, xp, party, group, award, encounter)

GAME = Game(
    "ddj",
    accent=("#9c2a20", "#ffa593"),
    tools=tuple(module.TOOL for module in _TOOLS),
    figures=figures.FIGURES,
    facts=figures.FACTS,
    table=Table,
)
