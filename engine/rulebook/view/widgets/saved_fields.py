"""Fields that save themselves on every keystroke. Text that is not saved stays, as a draft."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import htpy as h
from htpy import Node

from rulebook import typed
from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import T
from rulebook.stored.journal import door
from rulebook.systems.prose import Edit
from rulebook.view import suggestions
from rulebook.view.call import Call
from rulebook.view.fields import Field, Number, Text

V = TypeVar("V")


class Saved(NamedTuple):
    """A field, with the command that saves what is typed into it."""

    name: str  # of its control, and also its action
    field: Field[Any]
    text: str
    command: Callable[[Any], object]
    command_for_sum: Callable[[Any], object] | None = None  # if `+50` means more


def saved(path: str, field: Field[V], value: V, command: Callable[[V], object]) -> Saved:
    """`path` is the action's verb and arguments; the field's name is its last argument."""
    text = ("on" if value else "") if isinstance(value, bool) else str(value)
    return Saved(f"{path}/{field.name}", field, "" if value is None else text, command)


def total(path: str, field: Number, value: int, command: Callable[[int], object]) -> Saved:
    """Its command is given the difference, so that it adds up with another device's."""
    return saved(path, field, value, lambda new: command(new - value))


def prose(path: str, field: Text, value: str, command: Callable[[Edit], object]) -> Saved:
    """Its command is given the lines that changed, so that another device's stay."""
    return saved(path, field, value, lambda new: command(Edit.between(value, new)))


def _number(base: str, saved: Saved, field: Number) -> int:
    """`base` is the number that the page last heard of, then each text typed since, a line each."""
    heard, *typed_since = base.split("\n")
    try:
        number = int(heard)
    except ValueError:
        return int(saved.text)
    for text in typed_since:
        with suppress(RulesError):  # it was refused, and changed nothing
            number = typed.sum_of(text, number, field.allowed, field.unit)
    return number


def _command(saved: Saved, text: str, base: str) -> object:
    """`base` is what the field held before the typing, which `+5` adds to."""
    field = saved.field
    if not isinstance(field, Number):
        return saved.command(field.read(text))
    command = (typed.is_sum(text, field.allowed) and saved.command_for_sum) or saved.command
    return command(typed.sum_of(text, _number(base, saved, field), field.allowed, field.unit))


def edit(call: Call[T], fields: Iterable[Saved], subject: str = "") -> Node:
    """Save the one of these fields that sent the action."""
    saved = next((each for each in fields if each.name == call.action), None)
    if saved is None or saved.name not in call.values:
        raise RulesError("gone")
    try:
        with saved.field.at_fault():
            base = call.values.get("base", saved.text)
            call.do(_command(saved, call.values[saved.name], base), subject)
    except RulesError as error:
        call.refusal = error
        # A refused 2d must not leave behind the 2 that it passed through. Prose keeps what fitted.
        if isinstance(saved.field, Text) and saved.field.lines > 1:
            call.documents.written.clear()
    else:
        call.effects.accepted = True
    return None


def _draft(call: Call[T], saved: Saved, document: str) -> tuple[str, RulesError | None]:
    """The text to show, and why it is not saved."""
    if call.action == saved.name and saved.name in call.values:
        return call.values[saved.name], call.refusal
    stored = call.documents.folder(f"drafts/{call.key}/").get(document)
    with suppress(ValueError, LookupError, TypeError):  # a damaged draft is no draft
        draft = json.loads(stored or "")
        try:
            with saved.field.at_fault():
                door.attempt(call.library, call.key, _command(saved, draft["text"], draft["base"]))
        except RulesError as error:
            return draft["text"], error
        # What stood in its way has gone, or lay outside the field. It is still not saved.
        is_unsaved = draft.get("refused") and draft["text"] != saved.text
        return draft["text"], DataError("type_again") if is_unsaved else None
    return saved.text, None


def show(call: Call[T], saved: Saved, *, autofocus: bool = False) -> Node:
    words, field = call.words, saved.field
    document = f"drafts/{call.key}/{saved.name}"
    text, refused = _draft(call, saved, document)
    is_sum = isinstance(field, Number) and not refused and typed.is_sum(text, field.allowed)
    attributes = {
        "name": saved.name,
        "data-action": saved.name,
        "data-draft": document,
        "data-saved": isinstance(field, Number) and saved.text,
        "aria-invalid": "true" if refused else None,
        "autofocus": autofocus,
        **({"data-number": saved.text} if is_sum else {}),
    }
    note = [
        is_sum and h.b(".comes-to", role="status")[f"= {words.number(int(saved.text))}"],
        refused is not None
        and h.div(".mistake", role="alert")[
            h.p[refused.message(words.language), " ", words("table.not_saved")],
            suggestions.button(words, refused, saved.name),
            h.button(".quiet", type="button", data_drop=document)[words("table.drop_draft")],
        ],
    ]
    return field.draw(words, f"{call.uid}-{saved.name.replace('/', '-')}", text, attributes, note)


def show_all(call: Call[T], fields: Iterable[Saved], *more: Node, style: str = "") -> Node:
    return h.div(class_=f"fields {style}".strip())[[show(call, saved) for saved in fields], more]
