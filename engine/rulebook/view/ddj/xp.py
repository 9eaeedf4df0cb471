"""The XP lookup."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import Range
from rulebook.strings import Words
from rulebook.systems.ddj.ledger import Ledger
from rulebook.systems.ddj.levels import XP, level_for, levels_crossed, xp_after
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, rewards
from rulebook.view.ddj.common import XP_UNIT
from rulebook.view.fields import Number, OptionalNumber
from rulebook.view.game import Tool

TOTAL = Number("xp", "ddj.xp", "400", allowed=XP, step=10, unit=XP_UNIT, personal=True, wide=True)
CHANGE = OptionalNumber(
    "change",
    "ddj.xp_change",
    allowed=Range(-XP.high, XP.high),
    step=10,
    clearable=False,
    remembered=False,  # it would be added to the total typed on another day
    unit=XP_UNIT,
    wide=True,
)


def crossings(words: Words, before: int, after: int) -> Node:
    key = "ddj.level_gained" if after > before else "ddj.level_lost"
    return [
        [h.p[h.strong[words(key, number=level.number)]], rewards.of_level(words, level)]
        for level in levels_crossed(before, after)
    ]


@lru_cache(maxsize=4)
def _so_far(words: Words, level_xp: int) -> Markup:
    earned = Ledger(level_xp)
    choices = [
        h.li[words("ddj.level", number=line.level), ": ", rewards.either(words, line.options)]
        for line in earned.open_picks
    ]
    return parts.rendered(
        h.p[rewards.listed(words, earned.totals()) or words("ddj.nothing_yet")],
        bool(choices) and [h.p[words("ddj.and_picks")], h.ul[choices]],
    )


def _lookup(call: Call[Table]) -> Node:
    words, before, change = call.words, call[TOTAL], call[CHANGE] or 0
    after = xp_after(before, change)
    level = level_for(after)
    sum_ = f"{words.number(before)} {words.signed(change)} → {words.number(after)} XP"
    return [
        bool(change)
        and h.div(".card")[
            h.p[h.b[sum_]],
            before + change != after and parts.note(words("ddj.xp_floor")),
            crossings(words, before, after) or parts.note(words("ddj.same_level")),
        ],
        rewards.progress(words, after),
        h.p(".subtitle")[words("ddj.this_level")],
        rewards.of_level(words, level),
        parts.fold(words("ddj.so_far"), _so_far(words, level.xp), uid=f"{call.uid}-so-far"),
    ]


def draw(call: Call[Table]) -> Node:
    return [parts.fields(call, TOTAL, CHANGE), parts.answer(call, _lookup)]


def _supplies(call: Call[Table]) -> dict[str, str]:
    character = common.chosen(call)
    return {TOTAL.name: str(character.ledger.xp)} if character else {}


TOOL = Tool("ddj.xp", draw, fields=(TOTAL, CHANGE), supplies=_supplies)
