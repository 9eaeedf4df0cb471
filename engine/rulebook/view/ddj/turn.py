"""The turn under way: what is spent, the gear swap, and what to tap next."""

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.systems.ddj.turn_commands import SwapGear, TogglePart
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import exchange, strike


def toggle(call: Call[Table], part: Part) -> None:
    table = call.table.apply(TogglePart(part))
    call.change(table, "ddj.turn_marked", call.words(f"ddj.part_{part}"))


def swap(call: Call[Table], weapon_id: str) -> Node:
    words, before = call.words, call.table
    call.change(before.apply(SwapGear(weapon_id)), "ddj.gear_swapped", before.actor.name)
    overriding = not before.fight.turn.allows_swap and parts.note(words("ddj.overridden"))
    return [h.p[words("ddj.swap_done", name=before.actor.name)], overriding]


def _main_buttons(words: Words, table: Table, target: Fighter | None) -> Node:
    """The likeliest next tap is the filled one."""
    fight = table.fight
    if fight.strike and (steps := exchange.next_steps(words, fight.strike.exchange)):
        return steps
    fresh = target is not None and table.expects_attack_on(target)
    attack = parts.button(words("ddj.attack_now"), f"attack/{fight.current}", "primary" * fresh)
    return [
        target is not None and attack,
        parts.button(words("ddj.next_turn"), "next", "primary" * (not fresh)),
    ]


def controls(call: Call[Table], table: Table, target: Fighter | None) -> Node:
    words, actor = call.words, table.actor
    return [
        h.p(".headline")[headline(words, table)],
        h.div(".aim")[target is not None and strike.aiming(call, table, target)],
        h.div(".buttons.steps")[_main_buttons(words, table, target)],
        table.fight.turn.swapped_gear and parts.note(words("ddj.turn_swapped")),
        actor.hp == 0 and parts.note(words("ddj.at_zero", name=actor.name)),
    ]


def headline(words: Words, table: Table) -> str:
    return words("ddj.whose_turn", round=table.fight.round, name=table.actor.name)


def extras(call: Call[Table], table: Table, target: Fighter | None) -> Node:
    words = call.words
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
        parts.buttons(swaps, parts.button(words("ddj.swap_other"), "swap/", "quiet")),
        target is not None and strike.drop_fold(call, table, target),
    ]
