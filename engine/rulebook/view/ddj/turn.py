"""The turn under way: what is spent, the gear swap, and what to tap next."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import exchange, strike
from rulebook.view.running import follow_ups


def toggle(call: Call, part: str) -> None:
    if part not in list(Part):
        raise RulesError("unknown_choice")
    table: Table = call.table
    fight = replace(table.fight, turn=table.fight.turn.toggled(Part(part)))
    call.change(replace(table, fight=fight), "ddj.turn_marked")


def swap(call: Call, weapon_id: str) -> Node:
    table: Table = call.table
    call.change(table.gear_swapped(weapon_id or None), "ddj.gear_swapped")
    overriding = not table.fight.turn.allows_swap and parts.note(call.words("ddj.overridden"))
    return [h.p[call.words("ddj.swap_done", name=table.actor.name)], overriding]


def _main_buttons(words: Words, table: Table) -> Node:
    """The likeliest next tap is the filled one."""
    fight = table.fight
    if fight.strike and (steps := exchange.next_steps(words, fight.strike.exchange)):
        return steps
    fresh = fight.turn.allows(Part.ACTION) and table.actor.hp > 0 and bool(table.standing_targets)
    attack_ = follow_ups.follow_up(
        words("ddj.attack_now"), f"attack/{fight.current}", style="primary" if fresh else ""
    )
    next_ = follow_ups.follow_up(words("ddj.next_turn"), "next", style="" if fresh else "primary")
    return [len(fight.order) > 1 and attack_, next_]


def controls(call: Call, table: Table) -> Node:
    words, fight = call.words, table.fight
    return [
        h.p(".headline")[headline(words, table)],
        h.div(".aim")[strike.aiming(call, table)],
        h.div(".buttons.steps")[_main_buttons(words, table)],
        fight.turn.swapped_gear and parts.note(words("ddj.turn_swapped")),
        table.actor.hp == 0 and parts.note(words("ddj.at_zero", name=table.actor.name)),
    ]


def headline(words: Words, table: Table) -> str:
    return words("ddj.whose_turn", round=table.fight.round, name=table.actor.name)


def extras(call: Call, table: Table, undo: Node) -> Node:
    words, made = call.words, table.fight.strike
    spent = [
        parts.button(
            words(f"ddj.part_{part}"),
            f"part/{part}",
            "tick",
            aria_pressed=str(part in table.fight.turn.spent).lower(),
        )
        for part in Part
    ]
    swaps = [
        parts.button(words("ddj.swap_to", name=stowed.name), f"swap/{stowed.id}", "quiet")
        for stowed in table.actor.weapons
        if not stowed.in_hand
    ]
    return [
        h.div(".chips.pairs", role="group", aria_label=words("ddj.spent"))[spent],
        h.div(".buttons")[
            undo,
            exchange.reroll_button(words, made.exchange) if made else None,
            swaps,
            parts.button(words("ddj.swap_other"), "swap/", "quiet"),
        ],
        strike.drop_fold(call, table),
    ]
