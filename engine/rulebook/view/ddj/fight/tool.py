"""The fight: the order, the open panel or chosen fighter, the last result, and the main buttons."""

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.fight_commands import RollInitiative, SetInitiative
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.view import live_hooks, parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import house
from rulebook.view.ddj.fight import (
    due,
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
from rulebook.view.widgets.icons import Icon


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


def _in_focus(call: Call[Table], target: Fighter | None) -> Fighter | None:
    """Whoever was tapped, or else the NPC among the attacker and the target."""
    chosen = panels.chosen(call)
    is_heros_turn = isinstance(chosen, Character) and not call.state(FightScreen).chosen
    return target if is_heros_turn and target else chosen


def _at_rest(call: Call[Table], target: Fighter | None) -> Node:
    """With no panel open. A phone has room for this only while nobody fights."""
    words, table = call.words, call.table
    if table.fight.order:
        shown = _in_focus(call, target)
        return [shown is not None and fighter.card(call, shown), menu.notes(table)]
    if table.fight.spoils:
        return spoils.draw(call, table.fight.spoils)
    link, to = (
        ("fight.to_prepare", "#prepare") if table.characters else ("fight.to_party", "#party")
    )
    onward = h.a(".button.primary", href=to)[words(link)]
    return joining.encounters(call, "primary") or parts.buttons(onward)


def _side(call: Call[Table], panel: Panel, chosen: Fighter | None, target: Fighter | None) -> Node:
    match panel:
        case Panel.NONE:
            return _at_rest(call, target)
        case Panel.FIGHTER:
            return chosen is not None and fighter.panel(call, chosen)
        case Panel.MENU:
            return menu.panel(call, target)
        case Panel.ADD:
            return joining.panel(call)
        case Panel.INITIATIVE:
            return parts.note(call.words("fight.initiative_hint"))
    return health.panel(call, panel)


def _side_buttons(words: Words, panel: Panel) -> Node:
    """They stay in place while the panel scrolls."""
    own: Node = panel.ticks_fighters and health.modes(words, panel)
    if panel is Panel.INITIATIVE:
        own = parts.button(words("fight.use_initiative"), "initiative", "primary")
    name, action = words("fight.close"), f"panel/{Panel.NONE}"
    caption, label = ("", name) if own else (name, None)
    close = parts.button(caption, action, data_icon=Icon.CLOSE, aria_label=label, **key("x"))
    return [own, close]


def _before_initiative(call: Call[Table]) -> Node:
    words = call.words
    add = panels.button(call, words("fight.add"), Panel.ADD)
    start = parts.button(words("ddj.roll_initiative"), "start", "primary", **key("a"))
    typing = panels.button(call, words("fight.type_initiative"), Panel.INITIATIVE)
    return [
        h.div(".extras.spanning")[joining.party_button(call), add, panels.more(call)],
        bool(call.table.fight.order) and h.div(".steps.spanning")[start, typing],
    ]


def _controls(call: Call[Table], panel: Panel, target: Fighter | None) -> Node:
    if panel is Panel.INITIATIVE:
        return None  # moving on would drop what is typed
    return turn.controls(call, target) if call.table.fight.round else _before_initiative(call)


def _stage(call: Call[Table]) -> Node:
    """The page keeps a result until the table changes; after that the table speaks for itself."""
    words, table = call.words, call.table
    shown = call.result
    if table.fight.round and not shown:
        shown = strike.so_far(words, table) or turn.reminders(words, table)
    is_new = bool(call.result)
    output = h.output(data_keep=not is_new, data_new=is_new, data_after=call.last_step)
    hint = "ddj.mark_ambushers" if table.fight.order else "ddj.no_fight"
    if not table.fight.round and live_hooks.awaits(call, "ddj.initiative"):
        hint = "live.awaits_initiative"
    return h.div(".slot", tabindex=0, data_hint=words(hint))[output[shown]]


def draw(call: Call[Table]) -> Node:
    words, table, panel = call.words, call.table, panels.opened(call)
    fight, chosen, target = table.fight, panels.chosen(call), turn.aimed_at(table)
    call.documents.need(open_rolls.document(call))  # so that an attack has it at hand
    has_form = panel.ticks_fighters or panel is Panel.ADD
    state = "running" if fight.round else "gathering" if fight.order else "empty"
    marked = health.guessed(call) if panel.ticks_fighters else target.id if target else ""
    return h.div(".fight.derived", data_panel=panel, data_state=state)[
        h.p(".headline.unseen")[bool(fight.round) and turn.headline(words, table)],
        order.draw(call, panel, marked, chosen.id if chosen else ""),
        h.div(".side", id=f"{call.uid}-side-{panel}", tabindex=0, data_takes_typing=has_form)[
            _side(call, panel, chosen, target)
        ],
        h.div(".side-buttons.spanning")[panel is not Panel.NONE and _side_buttons(words, panel)],
        _stage(call),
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
        "due": takes(due.take, str, str),
        "enter": takes(turn.enter, str, str, str),
        "target": takes(strike.tap_row, str),
        "aim": takes(strike.aim, str, str, str),
        "attack": takes(strike.attack, str, str, str),
        "step": takes(strike.take_step, Step),
        "part": takes(turn.mark, Part, int),
        "swap": takes(turn.swap, str),
        "downed": menu.save_downed,
        "house": takes(house.save_one, HouseRule),
    },
    at_table=True,
    ahead=True,
)
