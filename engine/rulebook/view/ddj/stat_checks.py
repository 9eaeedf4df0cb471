"""A check of one modifier in one tap, for anyone whom the GM has at hand."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import MAIN_DIE, Stat, roll_check
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common
from rulebook.view.game import Cast
from rulebook.view.widgets import real_dice


def roll(call: Call[Table], who: Character | Npc, stat: Stat) -> Node:
    source = real_dice.source(call, MAIN_DIE, who.modifier(stat))
    rolled = roll_check(who.modifier(stat), source=source)
    notes = real_dice.notes(call, source) + common.critical_notes(rolled)
    record = Record((common.throw(rolled, who.name),), f"ddj.{stat}", notes=notes)
    return call.log(record, Cast((who.id,)))


@lru_cache(maxsize=64)
def buttons(words: Words, who: Character | Npc) -> Markup:
    """Their action is `check/ID/STAT`."""
    shown = [
        parts.button(
            words(f"fight.short_{stat}"),
            f"check/{who.id}/{stat}",
            small=words.signed(who.modifier(stat)),
            title=words(f"ddj.{stat}"),
        )
        for stat in Stat
    ]
    return Markup(h.div(".stat-checks.rolls")[shown])
