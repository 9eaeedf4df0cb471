"""One check for several characters, openly or with its purpose and difficulty kept back."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.codec import dump
from rulebook.stored.record import LABEL, Record
from rulebook.stored.save import Secret
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Field, Text
from rulebook.view.game import Tool
from rulebook.view.table import tabletop
from rulebook.view.widgets.cards import card

# Never remembered: it would still be on the screen when the phone goes round the table.
PURPOSE = Text("purpose", "table.purpose", longest=LABEL, memory="", wide=True)


def group_tool(
    game: str,
    fields: Callable[[Call], list[Field[Any] | None]],
    judge: Callable[[Call, Any], Record],
) -> Tool:
    def records(call: Call) -> list[Record]:
        rolling = ticked(call)
        return [replace(judge(call, character), label=call[PURPOSE]) for character in rolling]

    def roll(call: Call) -> Node:
        return [call.log(record) for record in records(call)]

    def roll_hidden(call: Call) -> Node:
        if call.save.secret:
            raise RulesError("wrong_moment")
        secret = Secret(call.tap, tuple(records(call)))
        call.keep(replace(call.save, secret=secret))
        return [call.log(_concealed(record)) for record in secret.records]

    def draw(call: Call) -> Node:
        words, secret = call.words, call.save.secret
        if secret:
            call.result = call.result or [card(words, _concealed(r)) for r in secret.records]
            controls = parts.buttons(
                parts.button(words("table.reveal"), "reveal", "primary", data_once=True),
                parts.button(words("table.never_reveal"), "forget", "quiet", data_once=True),
            )
        elif call.saved_characters:
            controls = [
                tick_boxes(call),
                parts.fields(call, *fields(call), PURPOSE),
                parts.buttons(
                    parts.button(words("table.roll_hidden"), "hidden", "primary", data_once=True),
                    parts.button(words("table.roll_openly"), "roll", data_once=True),
                ),
            ]
        else:
            controls = parts.note(words("table.needs_party"))
        return [tabletop.enter_does_nothing(), h.div(".odds")[controls], parts.output(call)]

    actions = {"roll": roll, "hidden": roll_hidden, "reveal": _reveal, "forget": _forget}
    return Tool(f"{game}.group", draw, actions, at_table=True)


def _concealed(record: Record) -> Record:
    """The bare dice: a modifier would tell its owner what was being checked."""
    throws = [replace(throw, formula=str(throw.rolled.groups[0].dice)) for throw in record.throws]
    return Record(tuple(throws), title="table.hidden_check")


def _reveal(call: Call) -> Node:
    secret = call.save.secret
    if secret is None:
        raise RulesError("wrong_moment")
    _forget(call)
    call.effects.amend = {"tap": secret.tap, "records": dump(secret.records)}
    return [card(call.words, record) for record in secret.records]


def _forget(call: Call) -> None:
    call.keep(replace(call.save, secret=None))


def _is_ticked(call: Call, character: Any) -> bool:
    return call.values.get(f"in-{character.id}", "on") == "on"


def ticked(call: Call) -> list[Any]:
    characters = [c for c in call.saved_characters if _is_ticked(call, c)]
    if not characters:
        raise RulesError("nobody_ticked")
    return characters


@lru_cache(maxsize=128)
def _tick_box(scope: str, character_id: str, name: str, checked: bool) -> Markup:
    box = h.input(
        type="checkbox",
        name=f"in-{character_id}",
        data_remember=f"{scope}/in-{character_id}",
        checked=checked,
    )
    return Markup(h.label(".switch")[box, name])


def tick_boxes(call: Call) -> Node:
    """Everyone, until the GM unticks someone."""
    boxes = [
        _tick_box(call.scope, c.id, c.name, _is_ticked(call, c)) for c in call.saved_characters
    ]
    return h.div(".ticks", role="group", aria_label=call.words("table.for_whom"))[boxes]
