"""Fields that save themselves on every keystroke. Text that is not saved stays, as a draft."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

import htpy as h
from htpy import Node

from rulebook import typed
from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import Campaign, T
from rulebook.view.call import Call
from rulebook.view.fields import Field, Number, Text
from rulebook.view.widgets import suggestions

V = TypeVar("V")


class Saved(NamedTuple, Generic[T]):
    """A field, tied to its place in a campaign."""

    name: str  # of its control, and also its action
    field: Field[Any]
    text: str
    write: Callable[[Campaign[T], Any], Campaign[T]]
    write_sum: Callable[[Campaign[T], Any], Campaign[T]] | None = None  # if `+50` means more


def in_campaign(
    path: str, field: Field[V], value: V, write: Callable[[Campaign[T], V], Campaign[T]]
) -> Saved[T]:
    text = ("on" if value else "") if isinstance(value, bool) else str(value)
    return Saved(f"{path}/{field.name}", field, "" if value is None else text, write)


def on_table(path: str, field: Field[V], value: V, write: Callable[[T, V], T]) -> Saved[T]:
    """`path` is the action's verb and arguments; the field's name is its last argument."""
    return in_campaign(
        path,
        field,
        value,
        lambda campaign, new: replace(campaign, table=write(campaign.table, new)),
    )


def _number(base: str, saved: Saved[T], field: Number) -> int:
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


def _written(saved: Saved[T], campaign: Campaign[T], text: str, base: str) -> Campaign[T]:
    """`base` is what the field held before the typing, which `+5` adds to."""
    field = saved.field
    with field.at_fault():
        if isinstance(field, Number):
            is_sum = typed.is_sum(text, field.allowed)
            write = saved.write_sum if is_sum and saved.write_sum else saved.write
            return write(
                campaign, typed.sum_of(text, _number(base, saved, field), field.allowed, field.unit)
            )
        return saved.write(campaign, field.read(text))


def edit(call: Call[T], fields: Iterable[Saved[T]], what: str, subject: str = "") -> Node:
    """Save the one of these fields that sent the action."""
    saved = next((each for each in fields if each.name == call.action), None)
    if saved is None or saved.name not in call.values:
        raise RulesError("gone")
    # One visit to a field is one change: typing 150 never passes through 15.
    visit = f"{saved.name}@{call.values.get('visit', '')}"
    current = call.campaign
    continues = bool(current.history) and current.history[-1].visit == visit
    before = current.undone(call.now, was_seen=False) if continues else current
    if continues:
        subject = current.history[-1].subject  # not a name that is half typed
    step = replace(call.step(what, subject), visit=visit)
    try:
        after = _written(
            saved, before, call.values[saved.name], call.values.get("base", saved.text)
        )
        call.keep(before.changed(after, step))
    except RulesError as error:
        call.refusal = error
        # A refused 2d must not leave behind the 2 that it passed through. Prose keeps what fitted.
        if continues and not (isinstance(saved.field, Text) and saved.field.lines > 1):
            call.keep(before)
    else:
        call.effects.accepted = True
    return None


def _draft(call: Call[T], saved: Saved[T], document: str) -> tuple[str, RulesError | None]:
    """The text to show, and why it is not saved."""
    if call.action == saved.name and saved.name in call.values:
        return call.values[saved.name], call.refusal
    stored = call.documents.folder(f"drafts/{call.key}/").get(document)
    with suppress(ValueError, LookupError, TypeError):  # a damaged draft is no draft
        draft = json.loads(stored or "")
        try:
            _written(saved, call.campaign, draft["text"], draft["base"])
        except RulesError as error:
            return draft["text"], error
        # What stood in its way has gone, or lay outside the field. It is still not saved.
        is_unsaved = draft.get("refused") and draft["text"] != saved.text
        return draft["text"], DataError("type_again") if is_unsaved else None
    return saved.text, None


def show(call: Call[T], saved: Saved[T], *, autofocus: bool = False) -> Node:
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


def show_all(call: Call[T], fields: Iterable[Saved[T]], *more: Node, style: str = "") -> Node:
    return h.div(class_=f"fields {style}".strip())[[show(call, saved) for saved in fields], more]
