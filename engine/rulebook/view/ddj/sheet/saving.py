"""A field that saves itself by a command."""

from collections.abc import Callable
from typing import TypeVar

from rulebook.bounds import NAME
from rulebook.systems.commands import Command
from rulebook.systems.ddj.entries import ABOUT
from rulebook.systems.ddj.table import Table
from rulebook.view.fields import Field, Text
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved

V = TypeVar("V")

ENTRY_NAME = Text("name", "sheet.entry_name", longest=NAME, wide=True)
ENTRY_ABOUT = Text("about", "fields.about", longest=ABOUT, lines=2, wide=True)


def saved(
    path: str, field: Field[V], value: V, command: Callable[[V], Command[Table]]
) -> Saved[Table]:
    return sheet_fields.on_table(path, field, value, lambda table, new: table.apply(command(new)))
