"""An enemy as a stat block: to read and roll from, or with every number edited in place."""

from collections.abc import Sequence
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook import bounds
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import BareNumber, Text
from rulebook.view.widgets import instruments, saved_fields
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved

# Each field is named after what it edits.
NAME = Text("name", "table.name", longest=bounds.NAME)
HP = BareNumber(Score.HP, "ddj.hp", allowed=Score.HP.allowed)
MAX_HP = BareNumber(Score.MAX_HP, "ddj.max_hp", allowed=Score.MAX_HP.allowed)
ARMOUR = BareNumber(Score.ARMOUR, "ddj.ap", allowed=Score.ARMOUR.allowed)
MODIFIERS = tuple(BareNumber(stat, f"ddj.{stat}", allowed=bounds.MODIFIER) for stat in Stat)
_UNITS = Markup('<b aria-hidden="true">HP · AP</b>')  # each field has a label of its own


def _check(words: Words, who: str, stat: Stat, modifier: str = "") -> Markup:
    caption, action = words(f"fight.short_{stat}"), f"check/{who}/{stat}"
    icon = None if modifier else Icon.D20
    return parts.button(caption, action, small=modifier, title=words(f"ddj.{stat}"), data_icon=icon)


@lru_cache(maxsize=64)
def _head(words: Words, who: Character | Npc, token: Markup) -> Markup:
    checks = [_check(words, who.id, s, words.signed(modifier_for(who, s))) for s in Stat]
    return parts.rendered(
        h.p(".line")[
            token, h.bdi(".name")[who.name], " ", h.b[f"{who.hp}/{who.max_hp} HP · AP {who.armour}"]
        ],
        instruments.hp_bar(who.hp, who.max_hp),
        h.div(".evenly.rolling")[checks],
    )


def to_read(words: Words, who: Character | Npc, token: Markup, *below: Node) -> Node:
    """A tap on a modifier sends `check/ID/STAT`."""
    return h.div(".plate.stat-block")[_head(words, who, token), below]


def to_edit(
    call: Call[Table],
    who: str,
    token: Markup,
    fields: Sequence[Saved],
    *below: Node,
    autofocus: bool = False,
) -> Node:
    """`fields` are made from `NAME`, then those for HP and AP, then `MODIFIERS`.

    The button under a modifier sends `check/ID/STAT`. The buttons come after all the numbers.
    """
    name, *numbers = fields
    *health, armour = (saved_fields.show(call, each) for each in numbers[: -len(Stat)])
    modifiers = [each._replace(text=f"{int(each.text):+}") for each in numbers[-len(Stat) :]]
    return h.div(".plate.stat-block")[
        h.div(".line")[
            token,
            saved_fields.show(call, name, autofocus=autofocus),
            h.div(".vitals")[health[0], [["/", each] for each in health[1:]], _UNITS, armour],
        ],
        h.div(".scores.checks")[
            [saved_fields.show(call, each) for each in modifiers],
            [_check(call.words, who, stat) for stat in Stat],
        ],
        below,
    ]
