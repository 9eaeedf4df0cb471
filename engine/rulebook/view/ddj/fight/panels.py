"""What the fight's screen has open. It lives in hidden fields, so only that much is drawn."""

from enum import StrEnum
from typing import Any

import htpy as h
from htpy import Node

from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call

_PANEL, CHOSEN = "panel", "chosen"


class Panel(StrEnum):
    NONE = "none"
    FIGHTER = "fighter"
    TURN = "turn"
    MENU = "menu"
    ADD = "add"
    INITIATIVE = "initiative"
    WOUND = "wound"
    HEAL = "heal"
    EFFECT = "effect"

    @property
    def ticks_fighters(self) -> bool:
        return self in (Panel.WOUND, Panel.HEAL, Panel.EFFECT)


def opened(call: Call[Table]) -> Panel:
    """A panel closes by itself when what it is about has gone."""
    panel = next((p for p in Panel if p == call.values.get(_PANEL)), Panel.NONE)
    fight = call.table.fight
    has_subject = {
        Panel.FIGHTER: call.values.get(CHOSEN) in fight.ids,
        Panel.TURN: fight.round,
        Panel.MENU: True,
        Panel.ADD: True,
    }
    return panel if has_subject.get(panel, fight.order) else Panel.NONE


def show(call: Call[Table], panel: Panel = Panel.NONE) -> None:
    call.fill(_PANEL, panel)


def chosen(call: Call[Table]) -> Fighter | None:
    """Whoever was tapped last in this turn, or else whose turn it is."""
    fight, wanted = call.table.fight, call.values.get(CHOSEN, "")
    who = wanted if wanted in fight.ids else fight.current
    return call.table.fighter(who) if who else None


def choose(call: Call[Table], fighter_id: str, panel: Panel = Panel.NONE) -> None:
    call.fill(CHOSEN, fighter_id)
    show(call, panel)


def button(call: Call[Table], caption: str, panel: Panel, **attributes: Any) -> Node:
    """Opens the panel, or closes it."""
    is_open = opened(call) is panel
    action = f"panel/{Panel.NONE if is_open else panel}"
    return parts.button(caption, action, aria_expanded=str(is_open).lower(), **attributes)


def key(letter: str) -> dict[str, Any]:
    return {"data_key": letter, "aria_keyshortcuts": letter}


def fields(call: Call[Table]) -> Node:
    return [
        h.input(type="hidden", name=_PANEL, value=opened(call)),
        h.input(type="hidden", name=CHOSEN, value=call.values.get(CHOSEN, "")),
    ]
