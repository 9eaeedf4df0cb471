"""What the fight's screen has open. Only that much is drawn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from htpy import Node

from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.widgets.icons import Icon


class Panel(StrEnum):
    NONE = "none"
    FIGHTER = "fighter"
    MENU = "menu"
    ADD = "add"
    INITIATIVE = "initiative"
    WOUND = "wound"
    HEAL = "heal"
    EFFECT = "effect"

    @property
    def ticks_fighters(self) -> bool:
        return self in (Panel.WOUND, Panel.HEAL, Panel.EFFECT)


@dataclass(frozen=True)
class FightScreen:
    panel: Panel = Panel.NONE
    chosen: str = ""  # the fighter who was tapped last in this turn
    guessed: str = ""  # whom damage, healing or an effect reaches while nobody is ticked
    fight: str = ""  # in which the panel was opened


def opened(call: Call[Table]) -> Panel:
    """A panel is closed once what it is about has gone."""
    screen, fight = call.state(FightScreen), call.table.fight
    has_subject = {Panel.FIGHTER: screen.chosen in fight.ids, Panel.MENU: True, Panel.ADD: True}
    is_open = screen.fight == fight.id and has_subject.get(screen.panel, bool(fight.order))
    return screen.panel if is_open else Panel.NONE


def show(call: Call[Table], panel: Panel = Panel.NONE) -> None:
    call.set_state(replace(call.state(FightScreen), panel=panel, fight=call.table.fight.id))


def chosen(call: Call[Table]) -> Fighter | None:
    """Whoever was tapped last in this turn, or else whose turn it is."""
    fight, wanted = call.table.fight, call.state(FightScreen).chosen
    who = wanted if wanted in fight.ids else fight.current
    return call.table.fighter(who) if who else None


def choose(call: Call[Table], fighter_id: str, panel: Panel = Panel.NONE) -> None:
    call.set_state(replace(call.state(FightScreen), chosen=fighter_id))
    show(call, panel)


def follow_turn(call: Call[Table]) -> None:
    """Close everything, and bring whoever now acts into view."""
    choose(call, "")
    call.scroll_to = call.table.fight.current


def button(
    call: Call[Table], caption: str, panel: Panel, style: str = "", **attributes: Any
) -> Node:
    """Opens the panel, or closes it."""
    is_open = opened(call) is panel
    action = f"panel/{Panel.NONE if is_open else panel}"
    return parts.button(caption, action, style, aria_expanded=str(is_open).lower(), **attributes)


def key(letter: str) -> dict[str, Any]:
    return {"data_key": letter, "aria_keyshortcuts": letter}


def more(call: Call[Table]) -> Node:
    name = call.words("fight.more")
    named = {"title": name, "aria_label": name, "data_icon": Icon.MORE}
    return button(call, "", Panel.MENU, id=f"{call.uid}-more", **named, **key("m"))
