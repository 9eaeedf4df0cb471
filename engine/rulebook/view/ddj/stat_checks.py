"""A check of one modifier in one tap, for anyone whom the GM has at hand."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import check
from rulebook.view.game import Cast


def roll(call: Call[Table], who: Character | Npc, stat: Stat) -> Node:
    rolled = check.thrown(call, stat, who.name, modifier_for(who, stat))
    record = replace(check.record(rolled), verdict="")  # there is nobody to tell the total to
    return call.log(record, Cast((who.id,)))


@lru_cache(maxsize=64)
def buttons(words: Words, who: Character | Npc) -> Markup:
    """Their action is `check/ID/STAT`."""
    shown = [
        parts.button(
            words(f"fight.short_{stat}"),
            f"check/{who.id}/{stat}",
            small=words.signed(modifier_for(who, stat)),
            title=words(f"ddj.{stat}"),
        )
        for stat in Stat
    ]
    return Markup(h.div(".stat-checks.rolls")[shown])
