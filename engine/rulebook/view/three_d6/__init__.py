"""The 3d6 game's tools, tables and diagrams."""

from rulebook.systems.three_d6.table import Table
from rulebook.view.game import Game
from rulebook.view.three_d6 import check, clock, difficulty, figures, group, opposed, party, time

GAME = Game(
    "3d6",
    accent=("#0f625c", "#7fd4c8"),
    tools=tuple(module.TOOL for module in (check, opposed, difficulty, time, party, group, clock)),
    figures=figures.FIGURES,
    facts=figures.FACTS,
    table=Table,
)
