"""Fields of a sheet, which save themselves on every keystroke."""

from collections.abc import Callable, Sequence
from typing import Any

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Field, Number


def show(call: Call, field: Field[Any], path: str, saved: object) -> Node:
    """A field that saves itself on every keystroke. `path` is its action's verb and arguments."""
    name = f"{path}/{field.name}"
    text = ("on" if saved else "") if isinstance(saved, bool) else str(saved)
    typing_here = call.action == name and name in call.values
    refused = typing_here and call.refusal
    attributes = {
        "name": name,
        "data-action": name,
        "aria-invalid": "true" if refused else None,
        "autofocus": call.action == "add" and field.name == "name",
    }
    uid = f"{call.uid}-{name.replace('/', '-')}"
    note = h.p(".mistake")[refused.message(call.words.language)] if refused else None
    return field.draw(call.words, uid, call.values[name] if typing_here else text, attributes, note)


def edit(call: Call, fields: Sequence[Field[Any]], change: Callable[[Any, str, Any], Any]) -> Node:
    """Apply the field that sent this action: `change(table, field's name, value)`."""
    name = call.action
    field = next((f for f in fields if f.name == name.rpartition("/")[2]), None)
    if field is None or name not in call.values:
        raise RulesError("unknown_choice")
    typing = f"{name}@{call.values.get('run', '')}"  # the page names each visit to a field
    save = call.save.before_typing_in(typing)
    try:
        table = change(save.table, field.name, field.read(call.values[name]))
    except RulesError as error:
        error.field = call.words(field.label)
        if not isinstance(field, Number):
            raise
        # A refused 1500 must not leave behind the 150 that it passed through.
        call.keep(save)
        call.refusal = error
        return parts.refusal(call.words, error)
    call.keep(save.changed(table, "table.sheet_edited", call.tap, typing))
    return None
