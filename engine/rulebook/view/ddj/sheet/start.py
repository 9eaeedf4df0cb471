"""The numbers that a campaign's new characters start with."""

from dataclasses import replace
from typing import Any

from htpy import Node

from rulebook.systems.ddj.attack import ARMOUR
from rulebook.systems.ddj.character import HP, SLOTS
from rulebook.systems.ddj.making_commands import SetStart
from rulebook.systems.ddj.start import POINTS, SAMPLE_START
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Number
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved

POINTS_FIELD = Number("points", "fields.points", allowed=POINTS)
_FIELDS = (
    POINTS_FIELD,
    Number("hp", "ddj.max_hp", allowed=HP),
    Number("armour", "ddj.ap", allowed=ARMOUR),
    Number("inventory_slots", "ddj.inventory_slots", allowed=SLOTS),
    Number("weapon_slots", "ddj.weapon_slots", allowed=SLOTS),
)


def saved(table: Table, field: Number) -> Saved[Table]:
    def written(before: Table, value: int) -> Table:
        change: dict[str, Any] = {field.name: value}
        return before.apply(SetStart(replace(before.start, **change)))

    return sheet_fields.on_table("starting", field, getattr(table.start, field.name), written)


def _edit(call: Call[Table], _: str) -> Node:
    return sheet_fields.edit(call, [saved(call.table, field) for field in _FIELDS], "fields.start")


def draw(call: Call[Table]) -> Node:
    table = call.table
    return [
        sheet_fields.show_all(call, [saved(table, field) for field in _FIELDS]),
        table.start == SAMPLE_START and parts.note(call.words("sheet.start_samples")),
    ]


ACTIONS: dict[str, Action[Table]] = {"starting": takes(_edit, str)}
