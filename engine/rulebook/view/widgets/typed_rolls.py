"""Folds for real dice in the GM's tools, where the tap on a check uses what is typed."""

from collections.abc import Iterable

from htpy import Node

from rulebook.stored.campaign import T
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets import real_dice


def for_one(call: Call[T], other_side: str = "", *, dice: str = "") -> Node:
    """`other_side` is the title of an opposed roll's second row."""

    def rows() -> Node:
        other = other_side and real_dice.row(call, "", real_dice.OTHER, other_side, dice=dice)
        return [
            parts.note(call.words("prepare.type_then_tap")),
            real_dice.row(call, "", dice=dice),
            other,
        ]

    return parts.lazy_fold(call, "real_dice", call.words("ui.real_dice"), rows)


def for_each(call: Call[T], characters: Iterable[Named], *, dice: str = "") -> Node:
    """A character's slot is their id."""

    def rows() -> Node:
        note = parts.note(call.words("prepare.empty_is_rolled"))
        return [note, [real_dice.row(call, "", c.id, c.name, dice=dice) for c in characters]]

    return parts.lazy_fold(call, "real_dice", call.words("ui.real_dice"), rows)
