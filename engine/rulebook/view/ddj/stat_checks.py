"""A check of one modifier in one tap, for anyone whom the GM has at hand."""

from dataclasses import replace

from htpy import Node

from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.ddj import check
from rulebook.view.game import Cast


def roll(call: Call[Table], who: Character | Npc, stat: Stat) -> Node:
    rolled = check.thrown(call, stat, who.name, modifier_for(who, stat))
    record = replace(check.record(rolled), verdict="")  # there is nobody to tell the total to
    return call.log(record, Cast((who.id,)))
