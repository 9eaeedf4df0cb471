"""The fight: the order, the open panel or chosen fighter, the last result, and the main buttons."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight_commands import RollInitiative, SetInitiative
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import house
from rulebook.view.ddj.fight import (
    fighter,
    health,
    joining,
    menu,
    order,
    panels,
    spoils,
    starting,
    strike,
    turn,
)
from rulebook.view.ddj.fight.panels import FightScreen, Panel, key
from rulebook.view.ddj.players import open_rolls
from rulebook.view.game import Tool
from rulebook.view.widgets import instruments


def _open(call: Call[Table], panel: Panel) -> None:
    if panel.ticks_fighters:
        health.prepare(call, panel)
    panels.show(call, panel)
    call.focus_on = panel


def _roll_initiative(call: Call[Table]) -> None:
    starting.do(call, RollInitiative())
    panels.follow_turn(call)


def _type_initiative(call: Call[Table]) -> None:
    faces = order.typed_initiative(call)
    if call.table.fight.round and not faces:
        raise RulesError("number_missing")
    starting.do(call, SetInitiative(faces))
    panels.follow_turn(call)


def _at_rest(call: Call[Table], chosen: Fighter | None) -> Node:
    """With no panel open. A phone has room for this only while nobody fights."""
    words, table = call.words, call.table
    if table.fight.order:
        return [chosen is not None and fighter.card(call, chosen), menu.notes(table)]
    if table.fight.spoils:
        return spoils.draw(call, table.fight.spoils)
    link, to = (
        ("fight.to_prepare", "#prepare") if table.characters else ("fight.to_party", "#party")
    )
    return joining.encounters(call) or parts.buttons(h.a(".button", href=to)[words(link)])


def _side(call: Call[Table], panel: Panel, chosen: Fighter | None, target: Fighter | None) -> Node:
    match panel:
        case Panel.NONE:
            return _at_rest(call, chosen)
        case Panel.FIGHTER:
            return chosen is not None and fighter.panel(call, chosen)
        case Panel.TURN:
            return turn.panel(call, target)
        case Panel.MENU:
            return menu.panel(call)
        case Panel.ADD:
            return joining.panel(call)
        case Panel.INITIATIVE:
            use = parts.button(call.words("fight.use_initiative"), "initiative", "primary")
            return [parts.note(call.words("fight.initiative_hint")), parts.buttons(use)]
    return health.panel(call, panel)


def _before_initiative(call: Call[Table]) -> Node:
    words, gathered = call.words, bool(call.table.fight.order)
    add = panels.button(call, words("fight.add"), Panel.ADD)
    start = parts.button(words("ddj.roll_initiative"), "start", "primary", **key("a"))
    typing = panels.button(call, words("fight.type_initiative"), Panel.INITIATIVE)
    return parts.buttons(joining.party_button(call), add, gathered and [typing, start])


def _controls(call: Call[Table], panel: Panel, target: Fighter | None) -> Node:
    if panel is Panel.INITIATIVE:
        return None  # moving on would drop what is typed
    return turn.controls(call, target) if call.table.fight.round else _before_initiative(call)


def _result(call: Call[Table]) -> Node:
    """A result stays until the table changes; after that the table speaks for itself."""
    words, table, step = call.words, call.table, call.last_step
    screen = call.state(FightScreen)
    stays = not call.refusal and bool(call.result or screen.result_of == step)
    call.set_state(replace(screen, result_of=step if stays else ""))
    standing: Node = ""
    if table.fight.round and not stays:
        standing = strike.so_far(words, table) or turn.reminders(words, table)
    shown = replace(call, result=call.result or None)
    hint = words("ddj.mark_ambushers" if table.fight.order else "ddj.no_fight")
    return instruments.result_slot(shown, hint, None if stays else standing)


def draw(call: Call[Table]) -> Node:
    words, table, panel = call.words, call.table, panels.opened(call)
    panels.show(call, panel)  # one that has closed by itself stays closed
    fight, chosen = table.fight, panels.chosen(call)
    target = table.target if fight.round else None
    call.documents.need(open_rolls.document(call))  # so that an attack has it at hand
    headline = turn.headline(words, table) if fight.round else words("ddj.encounter_title")
    corner = (
        panels.button(call, "⋯", Panel.MENU, aria_label=words("fight.menu"))
        if panel is Panel.NONE
        else parts.button("✕", f"panel/{Panel.NONE}", aria_label=words("fight.close"), **key("x"))
    )
    has_form = panel.ticks_fighters or panel is Panel.ADD
    state = "running" if fight.round else "gathering" if fight.order else "empty"
    marked = health.guessed(call) if panel.ticks_fighters else target.id if target else ""
    return h.div(".fight.derived", data_panel=panel, data_state=state)[
        h.div(".fight-head")[h.p(".headline")[headline], corner],
        order.draw(call, panel, marked, chosen.id if chosen else ""),
        h.div(".side", id=f"{call.uid}-side-{panel}", tabindex=0, data_takes_typing=has_form)[
            _side(call, panel, chosen, target)
        ],
        _result(call),
        h.div(".controls")[_controls(call, panel, target)],
    ]


TOOL: Tool[Table] = Tool(
    "ddj.encounter",
    draw,
    {
        **joining.ACTIONS,
        **fighter.ACTIONS,
        **health.ACTIONS,
        **spoils.ACTIONS,
        "panel": takes(_open, Panel),
        "start": _roll_initiative,
        "initiative": _type_initiative,
        "next": turn.end,
        "enter": takes(turn.enter, str),
        "target": takes(strike.tap_row, str),
        "aim": takes(strike.aim, str),
        "attack": takes(strike.attack, str),
        "step": takes(strike.take_step, Step),
        "part": takes(turn.mark, Part, int),
        "swap": takes(turn.swap, str),
        "downed": menu.save_downed,
        "house": takes(house.save_one, HouseRule),
    },
    at_table=True,
    ahead=True,
)
