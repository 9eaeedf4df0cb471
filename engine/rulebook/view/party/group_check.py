"""One check for several characters, openly or with its purpose and difficulty kept back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored import log
from rulebook.stored.campaign import Secret, T
from rulebook.stored.journal.commands import KeepSecret, SettleSecret
from rulebook.stored.record import LABEL, Record
from rulebook.systems.roster import Named
from rulebook.view import audience, parts
from rulebook.view.actions import Action
from rulebook.view.call import Call
from rulebook.view.cards import card
from rulebook.view.fields import Field, Text
from rulebook.view.game import Tool
from rulebook.view.party.secret import concealed, rollers, write_to_log

C = TypeVar("C", bound=Named)

# Never remembered: it would still be on the screen when the phone goes round the table.
PURPOSE = Text("purpose", "table.purpose", longest=LABEL, remembered=False, wide=True)
_UNCOVERED = "uncovered"


def group_tool(
    game: str,
    fields: Callable[[Call[T]], list[Field[Any] | None]],
    judge: Callable[[Call[T]], list[Record]],
    *,
    among: Callable[[T], Sequence[Named]] = lambda table: table.characters,
    more: Callable[[Call[T]], Node] = lambda _: None,
) -> Tool[T]:
    """`judge` rolls for everyone who is `ticked`."""

    def records(call: Call[T]) -> list[Record]:
        purpose = call[PURPOSE]
        return [
            replace(record, label=" · ".join(filter(None, [purpose, record.label]))[: LABEL.limit])
            for record in map(call.marked, judge(call))  # now: a secret is kept before it is logged
        ]

    def roll(call: Call[T]) -> Node:
        return logged(call, records(call))

    def roll_hidden(call: Call[T]) -> Node:
        return kept_secret(call, records(call))

    def draw(call: Call[T]) -> Node:
        words, secret = call.words, call.campaign.secret
        if secret:
            controls = secret_controls(call, secret)
        elif call.table.characters:
            controls = [
                tick_boxes(call, among(call.table)),
                parts.fields(call, *fields(call), PURPOSE),
                more(call),
                parts.buttons(
                    parts.button(words("table.roll_hidden"), "hidden", "primary"),
                    parts.button(words("table.roll_openly"), "roll"),
                ),
            ]
        else:
            controls = parts.note(words("table.needs_party"))
        waiting = None
        if secret:
            waiting = call.result or [card(words, concealed(record)) for record in secret.records]
        return [parts.derived(controls), parts.output(call, waiting)]

    actions: dict[str, Action[T]] = {"roll": roll, "hidden": roll_hidden, **secret_actions()}
    return Tool(f"{game}.group", draw, actions, at_table=True)


def logged(call: Call[T], records: Iterable[Record]) -> Node:
    return [call.log(record, rollers(call, record)) for record in records]


def kept_secret(call: Call[T], records: Iterable[Record]) -> Node:
    if call.campaign.secret:
        raise RulesError("wrong_moment")
    secret = Secret(call.tap, tuple(records))
    call.do(KeepSecret(secret))
    return logged(call, map(concealed, secret.records))


def secret_controls(call: Call[T], secret: Secret) -> Node:
    words = call.words
    call.documents.expect(log.folder(call.key, secret.tap), log.SHOWN + call.key)
    return parts.buttons(
        parts.button(words("table.reveal"), "reveal", "primary"),
        parts.button(words("table.hide_again"), "cover")
        if call.focus_on == _UNCOVERED
        else parts.button(words("table.look"), "look"),
        parts.button(words("table.never_reveal"), "forget", "quiet"),
    )


def secret_actions() -> dict[str, Action[T]]:
    return {"look": _look, "cover": lambda _: None, "reveal": _reveal, "forget": _forget}


def _waiting(call: Call[T]) -> Secret:
    secret = call.campaign.secret
    if secret is None:
        raise RulesError("wrong_moment")
    return secret


def _look(call: Call[T]) -> Node:
    """Nothing is stored, so the next drawing covers the results again."""
    call.focus_on = _UNCOVERED
    cards = [card(call.words, record) for record in _waiting(call).records]
    return [parts.note(call.words("table.for_your_eyes")), cards]


def _reveal(call: Call[T]) -> Node:
    records = write_to_log(call, _waiting(call), revealed=True)  # first: it may need more documents
    call.do(SettleSecret(_waiting(call).tap))
    audience.publish(call, records)
    return [card(call.words, record) for record in records]


def _forget(call: Call[T]) -> None:
    call.do(SettleSecret(_waiting(call).tap), what="table.never_reveal")


def _is_ticked(call: Call[T], character: Named) -> bool:
    name = f"in-{character.id}"
    return call.values.get(name, call.remembered.get(name, "on")) == "on"


def ticked(call: Call[T], characters: Sequence[C]) -> list[C]:
    found = [character for character in characters if _is_ticked(call, character)]
    if not found:
        raise RulesError("nobody_ticked")
    return found


@lru_cache(maxsize=256)
def _tick_box(scope: str, character_id: str, name: str, checked: bool) -> Markup:
    box = h.input(
        type="checkbox",
        name=f"in-{character_id}",
        data_remember=f"{scope}/in-{character_id}",
        checked=checked,
    )
    return Markup(h.label(".switch")[box, name])


def tick_boxes(call: Call[T], characters: Sequence[Named]) -> Node:
    """Everyone, until the GM unticks someone."""
    scope = call.scope
    boxes = Markup().join(_tick_box(scope, c.id, c.name, _is_ticked(call, c)) for c in characters)
    title = call.words("table.for_whom")
    return [parts.note(title), h.div(".ticks", role="group", aria_label=title)[boxes]]
