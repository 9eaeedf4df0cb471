"""A whole fight: who is in it, initiative, and the order of turns."""

from collections.abc import Callable
from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.dice import ScriptedFaces
from rulebook.stored.record import Record, Throw
from rulebook.systems import roster
from rulebook.systems.ddj.checks import roll_check
from rulebook.systems.ddj.fight import Fight
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import enemies, exchange, order, sheet, strike, turn
from rulebook.view.game import Tool
from rulebook.view.running import follow_ups
from rulebook.view.table import tabletop

_ENEMY_FORM = "enemy_form"


def _commit(call: Call, table: Table, what: str) -> Node:
    """Save the change, and log any initiative that it rolled."""
    rolled_before = {place.id for place in call.table.fight.order if place.initiative}
    call.change(table, what)
    for place, fighter in zip(table.fight.order, table.combatants, strict=True):
        if place.initiative and place.id not in rolled_before:
            rolled = roll_check(0, source=ScriptedFaces([place.initiative]))
            call.log(Record((Throw.of(rolled, fighter.name),), "ddj.initiative"))
    if not table.fight.round:
        return h.p(".unseen")[call.words(what)]
    return [
        h.p(".unseen")[turn.headline(call.words, table)],
        strike.so_far(call.words, table),
    ]


def _on_fight(what: str, change: Callable[[Fight, str], Fight]) -> Callable[[Call, str], Node]:
    def action(call: Call, fighter_id: str) -> Node:
        table: Table = call.table
        return _commit(call, replace(table, fight=change(table.fight, fighter_id)), what)

    return action


def _ambush_toggled(fight: Fight, fighter_id: str) -> Fight:
    return fight.with_ambush(fighter_id, ambush=not roster.find(fight.order, fighter_id).ambush)


def add_party(call: Call) -> Node:
    if not call.table.enemies:
        call.values[_ENEMY_FORM] = "on"  # they come next
    return _commit(call, call.table.party_joined(call.source), "ddj.party_added")


def add_enemies(call: Call) -> Node:
    pack = enemies.from_form(call)
    table = call.table.enemies_joined(pack, call.source, ambush=call[enemies.AMBUSH])
    call.values[_ENEMY_FORM] = ""
    return _commit(call, table, "ddj.enemies_added")


def start(call: Call) -> Node:
    table: Table = call.table
    return _commit(call, replace(table, fight=table.fight.started(call.source)), "ddj.initiative")


def next_turn(call: Call) -> Node:
    table: Table = call.table
    return _commit(call, replace(table, fight=table.fight.next_turn()), "ddj.next_turn")


def leave(call: Call, fighter_id: str) -> Node:
    return _commit(call, call.table.without_combatant(fighter_id), "ddj.left_fight")


def undo(call: Call) -> Node:
    return [tabletop.undo(call), strike.so_far(call.words, call.table)]


def _joining(call: Call, table: Table) -> Node:
    words = call.words
    absent = {character.id for character in table.characters} - set(table.fight.ids)
    return [
        h.div(".buttons")[bool(absent) and parts.button(words("ddj.add_party"), "party")],
        tabletop.lazy_fold(call, _ENEMY_FORM, words("ddj.enemies"), lambda: enemies.form(call)),
    ]


def draw(call: Call) -> Node:
    words, table = call.words, call.table
    fighting, gathered = bool(table.fight.round), bool(table.fight.order)
    result = call.result or strike.so_far(words, table)
    hint = parts.note(words("ddj.mark_ambushers" if gathered else "ddj.no_fight"))
    begin = follow_ups.follow_up(words("ddj.roll_initiative"), "start", style="primary")
    undo_ = tabletop.undo_button(call)
    return [
        tabletop.enter_does_nothing(),
        h.div(".odds", data_show=call.action in ("start", "next", "end"))[
            turn.controls(call, table) if fighting else hint
        ],
        h.output(data_new=bool(call.effects.rolls or call.refusal))[result],
        h.div(".odds")[
            h.div[fighting and turn.extras(call, table, undo_)],
            order.draw(call, table),
            _joining(call, table),
            h.div(".buttons", data_show=call.action == "enemies")[
                gathered and not fighting and begin
            ],
        ],
        exchange.house_switches(call),
        parts.buttons(
            not fighting and undo_,
            gathered and parts.button(words("ddj.end_fight"), "end", "quiet"),
        ),
    ]


TOOL = Tool(
    "ddj.encounter",
    draw,
    {
        "party": add_party,
        "enemies": add_enemies,
        "start": start,
        "next": next_turn,
        "leave": leave,
        "end": lambda call: _commit(call, call.table.fight_ended(), "ddj.fight_ended"),
        "ambush": _on_fight("ddj.ambush_marked", _ambush_toggled),
        "earlier": _on_fight("ddj.reordered", lambda fight, who: fight.moved(who, -1)),
        "later": _on_fight("ddj.reordered", lambda fight, who: fight.moved(who, 1)),
        "turn": _on_fight("ddj.turn_given", Fight.turn_given_to),
        "open": order.toggle_row,
        "edit": sheet.edit,
        "attack": strike.attack,
        "step": strike.take_step,
        "part": turn.toggle,
        "swap": turn.swap,
        "undo": undo,
    },
    at_table=True,
)
