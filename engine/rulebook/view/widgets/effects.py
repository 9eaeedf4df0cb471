"""Effects as chips, the form that adds one, and the actions that both send."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Generic, NamedTuple, Protocol

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import NAME, Range
from rulebook.stored.campaign import T
from rulebook.strings import MINUS, Words
from rulebook.systems import roster, tracking
from rulebook.systems.commands import Command
from rulebook.systems.tracking import Effect
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Field, OptionalNumber, Text
from rulebook.view.widgets.names import in_brief, in_line

_NAME = Text(
    "effect", "tracking.effect", longest=NAME, hint="tracking.effect_hint", remembered=False
)
_COUNTDOWN = OptionalNumber(
    "countdown",
    "tracking.countdown",
    allowed=Range(0, tracking.COUNTDOWN.high),
    clearable=False,
    remembered=False,
)
_TAG = Markup('<span class="effect"><bdi>%s</bdi>%s</span>')


def each_turn(effect: Effect) -> str:
    amount = effect.each_turn if effect.each_turn.isalnum() else f"({effect.each_turn})"
    return f"{'+' if effect.heals else MINUS}{amount} HP" if effect.each_turn else ""


def tag(effect: Effect, left: str = "") -> Markup:
    """`left` is its countdown in words, where the bare number won't do."""
    return _TAG % (effect.name, f" · {left or effect.countdown}" if effect.countdown else "")


@lru_cache(maxsize=512)
def tags(effects: tuple[Effect, ...]) -> Markup:
    """To read only, as in a row of the order."""
    return Markup(" ").join(map(tag, effects))


def chips(
    words: Words, owner: str, effects: Iterable[Effect], tagged: Callable[[Effect], Markup] = tag
) -> Node:
    """Each with its buttons: count down, and drop."""

    def chip(effect: Effect) -> Node:
        path, name = f"{owner}/{effect.id}", effect.name
        less, drop = words("tracking.count_down", name=name), words("table.remove", name=name)
        return h.div(".effect-chip.line", id=f"effect-{owner}-{effect.id}")[
            tagged(effect),
            each_turn(effect),
            bool(effect.countdown)
            and parts.button(f"{MINUS}1", f"count_down/{path}", aria_label=f"{MINUS}1: {less}"),
            parts.button("✕", f"drop_effect/{path}", aria_label=drop),
        ]

    return h.div(".effect-chips")[map(chip, effects)]


def form(
    call: Call[T], owner: str, label: str = _COUNTDOWN.label, more: Field[str] | None = None
) -> Node:
    """A countdown that need not count rounds has its own `label`. A game may ask for `more`."""
    action = f"add_effect/{owner}"
    return h.div(".effect-form", data_enter=action)[
        parts.fields(call, _NAME, replace(_COUNTDOWN, label=label), more),
        parts.buttons(parts.button(call.words("tracking.add_effect"), action)),
    ]


class Owner(roster.Named, Protocol):
    @property
    def effects(self) -> tuple[Effect, ...]: ...


class Actions(NamedTuple, Generic[T]):
    """A game says how to find an owner by id, and which of its commands do the work."""

    owner: Callable[[T, str], Owner]
    adding: Callable[[Call[T], tuple[str, ...], Effect], Command[T]]
    counting_down: Callable[[str, str], Command[T]]
    dropping: Callable[[str, str], Command[T]]
    emptied: tuple[str, ...] = ()  # the game's own fields that describe just one effect

    @property
    def by_verb(self) -> dict[str, Action[T]]:
        return {
            "add_effect": takes(self.add, str),
            "count_down": self._on_one(self.counting_down),
            "drop_effect": self._on_one(self.dropping),
        }

    def add(self, call: Call[T], *owners: str) -> None:
        """The effect that the form describes. The form is emptied for the next one."""
        name, countdown = call[_NAME], call[_COUNTDOWN] or None
        more = (call.values.get(each, "").strip() for each in self.emptied)
        own = tracking.id_from(name, str(countdown), *more)
        is_second = any(roster.get(self.owner(call.table, who).effects, own) for who in owners)
        effect = Effect(call.new_id() if is_second else own, name, countdown)
        self._save(call, self.adding(call, owners, effect), effect, owners)
        for each in (_NAME.name, _COUNTDOWN.name, *self.emptied):
            call.fill(each, "")

    def _on_one(self, command: Callable[[str, str], Command[T]]) -> Action[T]:
        def action(call: Call[T], owner: str, effect_id: str) -> None:
            effect = roster.find(self.owner(call.table, owner).effects, effect_id)
            self._save(call, command(owner, effect_id), effect, [owner])

        return takes(action, str, str)

    def _save(
        self, call: Call[T], command: Command[T], effect: Effect, owners: Iterable[str]
    ) -> None:
        table = call.table
        names = in_brief(self.owner(table, owner).name for owner in owners)
        call.do(command, f"{in_line(effect.name)} · {names}")
