"""An NPC from a name and one number, made wherever the GM needs one."""

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME
from rulebook.systems import tracking
from rulebook.systems.three_d6.character import Character, Trait
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Number, Text

VERB = "extra"
_NAME = Text("extra", "table.name", longest=NAME, hint="3d6.npc_hint", remembered=False, wide=True)
_SKILL = Text("npc_skill", "3d6.npc_skill", longest=NAME, remembered=False)
_AV = Number("npc_av", "3d6.npc_av", "4", allowed=MODIFIER)


def typed(call: Call[Table]) -> Character:
    """The NPC that the form describes. The form is emptied for the next one."""
    with _NAME.at_fault():
        tracking.require_name(name := call[_NAME])
    skill = Trait(call.new_id(), call[_SKILL] or call.words("3d6.any_roll"), call[_AV])
    call.reset(_NAME, _SKILL)
    return Character(call.new_id(), name, skills=(skill,))


def form(call: Call[Table]) -> Node:
    return h.div(data_enter=VERB)[
        parts.fields(call, _NAME, _SKILL, _AV),
        parts.buttons(parts.button(call.words("3d6.add_npc"), VERB, "primary")),
    ]
