"""A check that the text names. Its tap asks who rolls it, and whether in secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.actions import Action, WithArguments, takes
from rulebook.view.call import Call
from rulebook.view.party import group_check

C = TypeVar("C", bound=Named)


@dataclass(frozen=True)
class Asking:
    check: str = ""  # in the game's own terms; empty if the text names only a difficulty
    difficulty: int | None = None
    hero: str = ""  # of a contest
    is_secret: bool = False  # it has been rolled, and waits to be revealed


def _tick(hero: Named) -> str:
    return f"rolls-{hero.id}"


def chosen(call: Call[T], heroes: Sequence[C]) -> Sequence[C]:
    return [hero for hero in heroes if call.values.get(_tick(hero)) == "on"] or heroes


def who_rolls(call: Call[T], heroes: Sequence[Named], *more: Node) -> Node:
    words, asking = call.words, call.state(Asking)
    action, caption = f"roll/{asking.check}/{asking.difficulty}", words("adventure.who_rolls")
    boxes = [
        h.label(".switch")[
            h.input(type="checkbox", name=_tick(c), checked=call.values.get(_tick(c)) == "on"),
            c.name,
        ]
        for c in heroes
    ]
    return [
        parts.note(caption),
        h.div(".ticks", role="group", aria_label=caption)[boxes],
        h.div(".evenly")[
            parts.button(words("table.roll_openly"), f"{action}/0", "primary"),
            parts.button(words("table.roll_hidden"), f"{action}/1"),
        ],
        more,
    ]


def drawn(call: Call[T], panel: Callable[[Call[T], Asking], Node]) -> Node:
    """As on the Party tab, a secret is settled before the next check."""
    asking = call.state(Asking)
    if asking == Asking():
        return None
    if secret := call.campaign.secret:
        title = h.p(".heading")[call.words("adventure.secret_waits")]
        return h.div(".asking")[title, group_check.secret_controls(call, secret)]
    return not asking.is_secret and h.div(".asking")[panel(call, asking)]


def closing(action: WithArguments[T]) -> WithArguments[T]:
    """The result takes the panel's place."""

    def perform(call: Call[T], *arguments: object) -> Node:
        call.set_state(Asking())
        return action.perform(call, *arguments)

    return WithArguments(perform, action.readers)


def actions(judge: Callable[[Call[T], str, int], list[Record]]) -> dict[str, Action[T]]:
    """`judge` rolls a check against a difficulty, for those who are `chosen`."""

    def ask(call: Call[T], check: str, difficulty: str) -> None:
        call.set_state(Asking(check, int(difficulty) if difficulty.isdecimal() else None))

    def roll(call: Call[T], check: str, difficulty: int, is_secret: int) -> Node:
        records = [call.marked(record) for record in judge(call, check, difficulty)]
        call.set_state(Asking(is_secret=bool(is_secret)))
        return (group_check.kept_secret if is_secret else group_check.logged)(call, records)

    return {
        "ask": takes(ask, str, str),
        "roll": takes(roll, str, int, int),
        **group_check.secret_actions(),
    }
