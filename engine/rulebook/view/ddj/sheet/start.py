"""The numbers that a campaign's new characters start with."""

from htpy import Node

from rulebook.systems.ddj.attack import ARMOUR
from rulebook.systems.ddj.character import HP, SLOTS
from rulebook.systems.ddj.making_commands import SetStart, StartingNumber
from rulebook.systems.ddj.start import POINTS, SAMPLE_START
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Number
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved

POINTS_FIELD = Number("points", "fields.points", allowed=POINTS)
_FIELDS = (
    POINTS_FIELD,
    Number("hp", "ddj.max_hp", allowed=HP),
    Number("armour", "ddj.ap", allowed=ARMOUR),
    Number("inventory_slots", "ddj.inventory_slots", allowed=SLOTS),
    Number("weapon_slots", "ddj.weapon_slots", allowed=SLOTS),
)


def saved(table: Table, field: Number) -> Saved:
    number = StartingNumber(field.name)
    value = getattr(table.start, number)
    return saved_fields.saved("starting", field, value, lambda new: SetStart(number, new))


def _edit(call: Call[Table], _: str) -> Node:
    return saved_fields.edit(call, [saved(call.table, field) for field in _FIELDS])


def draw(call: Call[Table]) -> Node:
    table = call.table
    return [
        saved_fields.show_all(call, [saved(table, field) for field in _FIELDS]),
        table.start == SAMPLE_START and parts.note(call.words("sheet.start_samples")),
    ]


ACTIONS: dict[str, Action[Table]] = {"starting": takes(_edit, str)}
