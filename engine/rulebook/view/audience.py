"""Who may know of a roll.

A roll in a book's tool or on a player's sheet is the reader's own, and anyone may have all of it.
One on a GM's screen is the GM's alone, unless its tool announces it. Then the players get what the
game's filter allows, on their view and in every copy alike.
"""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.view.call import Call
from rulebook.view.game import Cast, games


def filtered(call: Call[T], record: Record, cast: Cast) -> Record:
    """The record, with what the players may know of it as the table stands."""
    return replace(record, for_players=games()[call.game].for_players(call.table, record, cast))


def publish(call: Call[T], records: Sequence[Record]) -> None:
    told = [record.for_players for record in records if record.for_players]
    games()[call.game].publish(call, told)


def settle(call: Call[T]) -> None:
    """After the action, since it may have brought someone out of hiding."""
    if not (call.announced and call.tool.is_gms):
        return
    rolls = call.effects.rolls
    for place, cast in call.announced.items():
        rolls[place] = replace(rolls[place], record=filtered(call, rolls[place].record, cast))
    publish(call, [rolls[place].record for place in call.announced])
