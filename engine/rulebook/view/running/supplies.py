"""Fields that the table fills in: who is playing, their numbers, and what was typed over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view import state
from rulebook.view.call import Call
from rulebook.view.fields import Choice, verbatim

WHO = "who"


@dataclass(frozen=True)
class Supplied:
    """What the table last put into the fields, so that edits made after it stay."""

    texts: Mapping[str, str] = field(default_factory=dict)


def choose(call: Call[T]) -> None:
    wanted = call.values.get(WHO)
    call.choose(next((c.id for c in call.table.characters if c.id == wanted), ""))


def settle(call: Call[T], pinned: Mapping[str, str]) -> None:
    """`pinned` values, from a link or typed while the engine loaded, beat the supplied ones."""
    pinned = {name: text for name, text in pinned.items() if name != state.FIELD}
    call.values = {**call.values, **pinned}
    call.pinned |= frozenset(pinned)
    if call.tool.supplies is None or call.is_example:
        return
    try:
        call.supplied, call.sheet_problem = call.tool.supplies(call), None
    except RulesError as error:
        call.sheet_problem = error
        return
    character = call.character
    now = {WHO: character.id if character else "", **call.supplied}
    before = call.state(Supplied).texts
    fields = {own.name: own for own in call.tool.fields}
    for name in before.keys() - now.keys() & fields.keys() - pinned.keys():
        call.fill(name, call.opening_text(fields[name]))  # it was someone's number
    for name, text in call.supplied.items():
        is_news = (before.get(WHO), before.get(name)) != (now[WHO], text)
        if name not in fields or (is_news and name not in pinned):
            call.fill(name, text)
    if not call.is_building:
        call.set_state(Supplied(now))


def restore(call: Call[T], names: list[str]) -> None:
    for name in call.supplied.keys() & names:
        call.fill(name, call.supplied[name])


def who(call: Call[T]) -> Node:
    if call.tool.supplies is None or call.is_example:
        return None
    names = {c.id: verbatim(c.name) for c in call.table.characters}
    choice = Choice(WHO, "table.who", options={"": "table.nobody", **names})
    chosen = call.character.id if call.character else ""
    attributes = {"name": WHO, "data-action": WHO}
    shown = bool(names) and not call.tool.at_table
    return h.div(".who", hidden=not shown)[
        shown and choice.draw(call.words, f"{call.uid}-who", chosen, attributes),
    ]
