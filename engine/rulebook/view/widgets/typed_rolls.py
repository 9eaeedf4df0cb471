"""Real dice in the GM's tools, where the tap on a check uses what is typed."""

from collections.abc import Iterable

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets import real_dice


def for_one(call: Call[T], *beside: Node, other_side: str = "", dice: str = "") -> Node:
    """The switch, in one line with what goes `beside` it. `other_side` titles a second field."""
    return [
        h.div(".told.roll-options")[beside, real_dice.switch(call)],
        real_dice.are_out(call)
        and h.div[
            real_dice.row(call, "", dice=dice),
            other_side and real_dice.row(call, "", real_dice.OTHER, other_side, dice=dice),
            parts.note(call.words("prepare.type_then_tap")),
        ],
    ]


def for_each(call: Call[T], characters: Iterable[Named], *, dice: str = "") -> Node:
    """A character's slot is their id."""

    def rows() -> Node:
        note = parts.note(call.words("prepare.empty_is_rolled"))
        return [note, [real_dice.row(call, "", c.id, c.name, dice=dice) for c in characters]]

    return parts.lazy_fold(call, "real_dice", call.words("ui.real_dice"), rows)
