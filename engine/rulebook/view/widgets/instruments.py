"""Small parts of the play screens: the bar, HP and AP, the stage, and a pop-up."""

from functools import lru_cache

import htpy as h
from htpy import Attribute, Node
from markupsafe import Markup

from rulebook.stored.campaign import T
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon

_BAR = Markup('<span class="hp-bar %s" aria-hidden="true"><i style="width:%d%%"></i></span>')


@lru_cache(maxsize=512)
def hp_bar(hp: int, max_hp: int) -> Markup:
    """Only a picture: write the numbers beside it."""
    percent = min(100, -(-100 * hp // max(max_hp, 1)))
    state = "over" if hp > max_hp else "low" if percent <= 25 else "hurt" if percent <= 50 else ""
    return _BAR % (state, percent)


def result_slot(call: Call[T], hint: str, standing: Node = None, *, lasts: bool = False) -> Node:
    """The stage: the tool's output at a fixed height. The hint shows while it is empty."""
    return h.div(".slot", tabindex=0, data_hint=hint)[parts.output(call, standing, lasts=lasts)]


def popup(
    uid: str,
    title: Node,
    *content: Node,
    style: str = "",
    stays_open: bool = False,
    **attributes: Attribute,
) -> Node:
    """Opens over the screen without the engine. A tap outside closes it, or one on an action."""
    return h.details(class_=["popup", style], id=uid, data_closes_on_tap=not stays_open)[
        h.summary(".button", **attributes)[title], h.div(".popup-body")[content]
    ]


def menu(call: Call[T], *items: Node) -> Node:
    """The rarer actions, each in words."""
    title = icons.named(Icon.MORE, call.words("sheet.menu"))
    return popup(f"{call.uid}-menu", title, h.div(".choices")[items])


def bar(call: Call[T], title: str, about: str, *controls: Node) -> Node:
    """A screen's one bar, which takes the place of the book's header."""
    below = h.small(class_={"is-live": call.campaign.live})[h.bdi[about]]
    return h.div(".bar.derived")[h.p[h.b[h.bdi[title]], " ", below], controls]


def shield(armour: int) -> Node:
    return h.span(".shield")["AP ", h.b[armour]]
