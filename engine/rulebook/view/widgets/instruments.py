"""Small parts of the play screens: the HP bar, the result slot, and a pop-up."""

from functools import lru_cache

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.call import Call

_BAR = Markup('<span class="hp-bar %s" aria-hidden="true"><i style="width:%d%%"></i></span>')


@lru_cache(maxsize=512)
def hp_bar(hp: int, max_hp: int) -> Markup:
    """Only a picture: write the numbers beside it."""
    percent = min(100, -(-100 * hp // max(max_hp, 1)))
    state = "over" if hp > max_hp else "low" if percent <= 25 else "hurt" if percent <= 50 else ""
    return _BAR % (state, percent)


def result_slot(call: Call[T], hint: str, standing: Node = None) -> Node:
    """The tool's output at a fixed height, so nothing moves. The hint shows while it is empty."""
    return h.div(".slot", tabindex=0, data_hint=hint)[parts.output(call, standing)]


def popup(uid: str, title: Node, *content: Node, **attributes: Attribute) -> Node:
    """Opens over the screen without the engine. A tap outside closes it, or one on an action."""
    return h.details(".popup", id=uid, data_closes_on_tap=True)[
        h.summary(".button", **attributes)[title], h.div(".popup-body")[content]
    ]
