"""A whole fight: who is in it, initiative, and the order of turns."""

from collections.abc import Callable

import htpy as h
from htpy import Node

from rulebook.dice import ScriptedFaces
from rulebook.stored.record import Record, Throw
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.ddj.attack import Step
from rulebook.systems.ddj.checks import roll_check
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import (
    BringParty,
    EndFight,
    GiveTurn,
    Leave,
    MarkAmbush,
    MoveInOrder,
    NextTurn,
    RollInitiative,
)
from rulebook.systems.ddj.house_commands import HouseRule
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import enemies, house, order, strike, turn
from rulebook.view.game import Tool

_ENEMY_FORM = "enemy_form"


def _commit(call: Call[Table], command: Command[Table], what: str, subject: str = "") -> Node:
    """Apply and save the command, and log any initiative that it rolled."""
    before = call.table
    table = before.apply(command, call.source)
    rolled_before = {place.id for place in before.fight.order if place.initiative}
    for place in table.fight.order:
        if place.initiative and place.id not in rolled_before:
            rolled = roll_check(0, source=ScriptedFaces([place.initiative]))
            call.log(Record((Throw.of(rolled, table.fighter(place.id).name),), "ddj.initiative"))
    call.change(table, what, subject)
    if not table.fight.round:
        return h.p(".unseen")[call.words(what)]
    return [h.p(".unseen")[turn.headline(call.words, table)], strike.so_far(call.words, table)]


def _on_fighter(what: str, command: Callable[[str], Command[Table]]) -> Action[Table]:
    def action(call: Call[Table], fighter_id: str) -> Node:
        return _commit(call, command(fighter_id), what, call.table.fighter(fighter_id).name)

    return takes(action, str)


def toggle_ambush(call: Call[Table], fighter_id: str) -> Node:
    table = call.table
    marked = MarkAmbush(fighter_id, not roster.find(table.fight.order, fighter_id).ambush)
    return _commit(call, marked, "ddj.ambush_marked", table.fighter(fighter_id).name)


def add_party(call: Call[Table]) -> Node:
    if not call.table.fight.npcs:
        call.fill(_ENEMY_FORM, "on")  # they come next
    return _commit(call, BringParty(), "ddj.party_added")


def add_npcs(call: Call[Table]) -> Node:
    pack, title = enemies.from_form(call)
    call.fill(_ENEMY_FORM, "")
    what = "ddj.allies_added" if pack.side is Side.PARTY else "ddj.enemies_added"
    return _commit(call, pack, what, title)


def next_turn(call: Call[Table]) -> Node:
    return _commit(call, NextTurn(), "ddj.turn_ended", call.table.actor.name)


def _joining(call: Call[Table], table: Table) -> Node:
    words = call.words
    party = table.is_open(BringParty()) and parts.button(words("ddj.add_party"), "party")
    return [
        h.div(".buttons")[party],
        parts.lazy_fold(call, _ENEMY_FORM, words("ddj.enemies"), lambda: enemies.form(call)),
    ]


def draw(call: Call[Table]) -> Node:
    words, table = call.words, call.table
    fighting = bool(table.fight.round)
    target = table.target if fighting else None
    hint = parts.note(words("ddj.mark_ambushers" if table.fight.order else "ddj.no_fight"))
    begin = parts.button(words("ddj.roll_initiative"), "start", "primary")
    end = parts.button(words("ddj.end_fight"), "end", "quiet")
    return [
        parts.derived(
            turn.controls(call, table, target) if fighting else hint,
            data_show=call.action in ("start", "next", "end"),
        ),
        parts.output(call, strike.so_far(words, table)),
        parts.derived(
            h.div[fighting and turn.extras(call, table, target)],
            order.draw(call, table),
            _joining(call, table),
            h.div(".buttons", data_show=call.action == "enemies")[
                table.is_open(RollInitiative()) and begin
            ],
        ),
        house.table_switches(call),
        parts.buttons(table.is_open(EndFight()) and end),
    ]


TOOL: Tool[Table] = Tool(
    "ddj.encounter",
    draw,
    {
        "party": add_party,
        "enemies": add_npcs,
        "start": lambda call: _commit(call, RollInitiative(), "ddj.initiative"),
        "next": next_turn,
        "leave": _on_fighter("ddj.left_fight", Leave),
        "end": lambda call: _commit(call, EndFight(), "ddj.fight_ended"),
        "ambush": takes(toggle_ambush, str),
        "earlier": _on_fighter("ddj.reordered", lambda who: MoveInOrder(who, -1)),
        "later": _on_fighter("ddj.reordered", lambda who: MoveInOrder(who, 1)),
        "turn": _on_fighter("ddj.turn_given", GiveTurn),
        "open": takes(order.toggle_row, str),
        "edit": takes(order.edit, str, str),
        "aim": takes(strike.aim, str),
        "attack": takes(strike.attack, str),
        "step": takes(strike.take_step, Step),
        "part": takes(turn.toggle, Part),
        "swap": takes(turn.swap, str),
        "house": takes(house.save_one, HouseRule),
    },
    at_table=True,
)
