"""Award or take XP, and make the picks that new levels bring."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.bounds import Range
from rulebook.stored.codec import load
from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.ledger import Pick
from rulebook.systems.ddj.levels import XP, levels_crossed
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import rewards
from rulebook.view.ddj.common import XP_UNIT
from rulebook.view.fields import Number
from rulebook.view.game import Tool
from rulebook.view.table import group, tabletop

AMOUNT = Number(
    "amount", "ddj.xp_each", "50", allowed=Range(1, XP.high), step=10, unit=XP_UNIT, wide=True
)


def _change(call: Call, sign: int) -> Node:
    before = group.ticked(call)
    table = call.table.xp_awarded([c.id for c in before], sign * call[AMOUNT])
    call.change(table, "ddj.xp_changed")
    return [_report(call, old, roster.find(table.characters, old.id)) for old in before]


def _report(call: Call, old: Character, new: Character) -> Node:
    words, before, after = call.words, old.ledger.xp, new.ledger.xp

    def passed(number: int) -> str:
        if after < before:
            return words("ddj.level_lost", number=number)
        known = number <= old.ledger.highest_level
        return words("ddj.level_restored" if known else "ddj.level_gained", number=number)

    crossed = " ".join(f"{passed(level.number)}." for level in levels_crossed(before, after))
    return h.p[h.b[new.name], f" {words.number(before)} → {words.number(after)} XP. ", crossed]


def pick(call: Call, character_id: str, level: str, line: str, reward: str) -> Node:
    table = call.table
    character: Character = roster.find(table.characters, character_id)
    choice = load(Pick, {"level": int(level), "line": int(line), "reward": reward})
    ledger = character.ledger.picking(choice)
    call.change(table.updated(replace(character, ledger=ledger)), "ddj.reward_picked")
    earned = rewards.listed(call.words, ledger.totals())
    return h.p[h.b[character.name], ". ", call.words("ddj.earned"), " ", earned]


def _open_picks(call: Call, character: Character) -> Node:
    lines = character.ledger.open_picks
    return bool(lines) and [
        h.p(".subtitle")[call.words("ddj.picks_for", name=character.name)],
        [rewards.picks(call.words, character.id, line) for line in lines],
    ]


def draw(call: Call) -> Node:
    words, characters = call.words, call.saved_characters
    call.result = call.result or ""  # an old report may have been undone from another tool
    controls = bool(characters) and [
        group.tick_boxes(call),
        h.div(data_enter="give")[parts.fields(call, AMOUNT)],
        parts.buttons(
            parts.button(words("ddj.give_xp"), "give", "primary", data_once=True),
            parts.button(words("ddj.take_xp"), "take", data_once=True),
            tabletop.undo_button(call),
        ),
    ]
    return [
        tabletop.enter_does_nothing(),
        h.div(".odds")[controls or parts.note(words("table.needs_party"))],
        parts.output(call),
        h.div(".odds")[[_open_picks(call, character) for character in characters]],
    ]


TOOL = Tool(
    "ddj.award",
    draw,
    {
        "give": lambda call: _change(call, 1),
        "take": lambda call: _change(call, -1),
        "pick": pick,
        "undo": tabletop.undo,
    },
    at_table=True,
)
