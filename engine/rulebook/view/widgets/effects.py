"""Effects as chips, and the form that adds one.

The tool takes the actions `add_effect/OWNER`, `count_down/OWNER/ID` and `drop_effect/OWNER/ID`.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import NAME, Range
from rulebook.stored.campaign import T
from rulebook.strings import MINUS, Words
from rulebook.systems import tracking
from rulebook.systems.tracking import Effect
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Choice, OptionalNumber, Text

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
        return h.div(".effect-chip", id=f"effect-{owner}-{effect.id}")[
            tagged(effect),
            bool(effect.countdown)
            and parts.button(f"{MINUS}1", f"count_down/{path}", aria_label=f"{MINUS}1: {less}"),
            parts.button("✕", f"drop_effect/{path}", aria_label=drop),
        ]

    return h.div(".effect-chips")[map(chip, effects)]


def form(
    call: Call[T], owner: str, label: str = _COUNTDOWN.label, unit: Choice | None = None
) -> Node:
    """Where a countdown need not count rounds, it has its own `label`, and a `unit` to pick."""
    action = f"add_effect/{owner}"
    return h.div(".effect-form", data_enter=action)[
        parts.fields(call, _NAME, replace(_COUNTDOWN, label=label), unit),
        parts.buttons(parts.button(call.words("tracking.add_effect"), action)),
    ]


def typed(call: Call[T]) -> Effect:
    """The effect that the form describes. The form is emptied for the next one."""
    effect = Effect(call.new_id(), call[_NAME], call[_COUNTDOWN] or None)
    call.fill(_NAME.name, "")
    call.fill(_COUNTDOWN.name, "")
    return effect
