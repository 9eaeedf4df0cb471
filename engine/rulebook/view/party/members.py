"""What every game's party tool does with its members."""

from collections.abc import Callable
from dataclasses import replace

from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets.saved_fields import Saved

_SHEET = "sheet"
_SAMPLE = "sample"  # begins the id of a sample character, so that it stays labelled


def sample_id(call: Call[T]) -> str:
    return _SAMPLE + call.new_id()


def is_sample(record_id: str) -> bool:
    return record_id.startswith(_SAMPLE)


def new_name(call: Call[T]) -> str:
    return call.words("table.new_name", number=len(call.table.characters) + 1)


def add_samples(call: Call[T], command: Command[T]) -> None:
    """The command adds the sample party. The reader then plays the first of them."""
    count = len(call.table.characters)
    call.choose(call.do(command, what="table.sample_loaded").characters[count].id)


def add_blank(call: Call[T], command: Command[T], character: Named) -> None:
    """The command adds this new character, whose sheet then opens."""
    call.do(command, character.name)
    call.choose(character.id)
    call.fill(_SHEET, "on")


def remove(call: Call[T], command: Command[T], character_id: str) -> Node:
    name = roster.find(call.table.characters, character_id).name
    call.do(command, name)
    return parts.note(call.words("table.removed", name=name))


def sheet_fold(call: Call[T], character: Named, content: Callable[[], Node]) -> Node:
    return parts.lazy_fold(call, _SHEET, call.words("table.sheet", name=character.name), content)


def remove_button(call: Call[T], character: Named) -> Node:
    caption = call.words("table.remove", name=character.name)
    return parts.buttons(parts.button(caption, f"remove/{character.id}", "quiet"))


def as_notes(call: Call[T], notes: Saved) -> Saved:
    """A GM must not take a sheet's notes for a place to keep secrets."""
    if not call.tool.is_gms:
        return notes
    return notes._replace(field=replace(notes.field, label="fields.players_notes"))
