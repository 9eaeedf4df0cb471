"""The GM's notes for a campaign."""

from htpy import Node

from rulebook.stored.campaign import NOTES, Table
from rulebook.stored.journal.commands import WriteCampaignNotes
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.game import Tool
from rulebook.view.widgets import saved_fields
from rulebook.view.widgets.saved_fields import Saved

_NOTES = Text("notes", "campaigns.notes", longest=NOTES, lines=4, wide=True)


def saved(call: Call[Table]) -> Saved:
    return saved_fields.prose("edit", _NOTES, call.notes, WriteCampaignNotes)


def edit(call: Call[Table], _: str) -> Node:
    return saved_fields.edit(call, [saved(call)])


def draw(call: Call[Table]) -> Node:
    return [parts.derived(saved_fields.show_all(call, [saved(call)])), parts.output(call)]


TOOL = Tool("table.notes", draw, {"edit": takes(edit, str)}, at_table=True)
