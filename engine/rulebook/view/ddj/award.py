"""Award or take XP, and make the picks that new levels bring."""

from collections.abc import Sequence
from functools import partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import Range
from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.ledger import Ledger, Pick
from rulebook.systems.ddj.levels import LEVELS, XP
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.xp_commands import AwardXp, ChangePick, MovePoint, PickReward
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import rewards
from rulebook.view.ddj.common import XP_UNIT
from rulebook.view.fields import Number
from rulebook.view.game import Tool
from rulebook.view.party import group_check

AMOUNT = Number(
    "amount", "ddj.xp_each", "50", allowed=Range(1, XP.high), step=10, unit=XP_UNIT, wide=True
)
_REPORT = Markup("<p><b><bdi>%s</bdi></b> %s → %s XP.%s</p>")
_ON_NEW_LINE = Markup(" <br>%s")


def award(call: Call[Table], before: Sequence[Character], change: int) -> Node:
    words = call.words
    table = call.do(AwardXp(tuple(c.id for c in before), change), f"{words.signed(change)} XP")
    after = {character.id: character.ledger for character in table.characters}
    return Markup().join(_report(words, old, after[old.id]) for old in before)


def _change(call: Call[Table], sign: int) -> Node:
    return award(call, group_check.ticked(call, call.table.present), sign * call[AMOUNT])


def _report(words: Words, old: Character, after: Ledger) -> Markup:
    levels = Markup().join(_ON_NEW_LINE % said for said in rewards.passed(words, old.ledger, after))
    return _REPORT % (old.name, words.number(old.ledger.xp), words.number(after.xp), levels)


def _pick(
    command: type[PickReward | ChangePick],
    call: Call[Table],
    character_id: str,
    level: int,
    line: int,
    reward: str,
) -> Node:
    words, name = call.words, call.table.character(character_id).name
    character = call.do(command(character_id, Pick(level, line, reward)), name).character(
        character_id
    )
    picked = rewards.of_lines(words, [character.ledger.lines_of(LEVELS[level - 1])[line]])
    return h.p[h.b[h.bdi[character.name]], f". {words('ddj.level', number=level)}: {picked}."]


def _move_point(call: Call[Table], character: str, stat: Stat, step: int) -> None:
    words = call.words
    call.do(MovePoint(character, stat, step), f"{words(f'ddj.{stat}')} {words.signed(step)}")


POINT = takes(_move_point, str, Stat, int)
PICK = takes(partial(_pick, PickReward), str, int, int, str)
REPICK = takes(partial(_pick, ChangePick), str, int, int, str)


def draw(call: Call[Table]) -> Node:
    words, characters = call.words, call.table.characters
    controls = bool(characters) and [
        group_check.tick_boxes(call, call.table.present),
        h.div(".entry", data_enter="give")[
            call.show(AMOUNT), parts.button(words("ddj.give_xp"), "give", "primary")
        ],
        parts.button(words("ddj.take_xp"), "take", "quiet"),
    ]
    return [
        parts.derived(controls or parts.note(words("table.needs_party"))),
        parts.output(call),
        parts.derived(rewards.waiting(words, characters), id="rewards"),
    ]


TOOL: Tool[Table] = Tool(
    "ddj.award",
    draw,
    {
        "give": lambda call: _change(call, 1),
        "take": lambda call: _change(call, -1),
        "pick": PICK,
        "point": POINT,
    },
    at_table=True,
)
