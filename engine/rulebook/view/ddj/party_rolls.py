"""A character's checks as the GM rolls them, and their contests with an NPC."""

from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import CONTESTS, NAMED_CHECKS
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.rolls import modifier_against, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, WithArguments, takes
from rulebook.view.call import Call
from rulebook.view.ddj import check, common, opposed
from rulebook.view.ddj.players import open_rolls
from rulebook.view.ddj.sheet import next_roll
from rulebook.view.fields import Switch
from rulebook.view.game import Cast
from rulebook.view.widgets import real_dice, tokens, typed_rolls

_DIFFICULTY = replace(common.DIFFICULTY, default="")
_THEY_START = Switch("they_start", "prepare.they_start", remembered=False)


@dataclass(frozen=True)
class Contesting:
    preset: str = ""  # the contest whose opponents are listed


def _npcs(table: Table) -> tuple[Npc, ...]:
    fighting = {npc.copy_of for npc in table.fight.npcs}
    return (*table.fight.npcs, *(npc for npc in table.bestiary if npc.id not in fighting))


def _against(call: Call[Table], character_id: str, preset: str, npc_id: str) -> Node:
    require(preset in CONTESTS)
    character = call.table.character(character_id)
    sides: list[Character | Npc] = [character, roster.find(_npcs(call.table), npc_id)]
    first, second = sides[::-1] if call[_THEY_START] else sides
    own, other = modifier_for(first, preset), modifier_against(second, preset)
    names, helped = (first.name, second.name), check.helped_by(call.words, first, preset)
    result = opposed.perform(call, preset, own, names, helped=helped, against=other)
    return _announced(call, result)


def _announced(call: Call[Table], result: Node) -> Node:
    call.announce(Cast.by_name(call.last_logged, call.table.fighters))
    return result


def _roll(call: Call[Table], character_id: str, preset: str) -> Node:
    character = call.table.character(character_id)
    modifier, helped = (
        modifier_for(character, preset),
        check.helped_by(call.words, character, preset),
    )
    if preset in CONTESTS:
        return _announced(
            call, opposed.perform(call, preset, modifier, (character.name, ""), helped=helped)
        )
    rolled = check.thrown(call, preset, character.name, modifier, call[_DIFFICULTY], helped=helped)
    return _announced(call, check.result(call, rolled))


def _list_opponents(call: Call[Table], preset: str) -> None:
    require(preset in CONTESTS)
    call.set_state(Contesting("" if call.state(Contesting).preset == preset else preset))
    call.scroll_to = preset


@lru_cache(maxsize=256)
def _opponent(words: Words, who: str, preset: str, npc: Npc) -> Markup:
    modifier = words.signed(modifier_against(npc, preset))
    button = h.button(name="action", value=f"against/{who}/{preset}/{npc.id}")
    return Markup(button[tokens.of_npc(npc.name), h.bdi[npc.name], " ", h.small[modifier]])


def opponents(call: Call[Table], character: Character, preset: str) -> Node:
    words, who, npcs = call.words, character.id, _npcs(call.table)
    stranger = f"as/{who}/{preset}"
    return [
        bool(npcs)
        and [
            h.div(".opponents", data_show=call.scroll_to == preset)[
                parts.note(words("prepare.against")),
                h.div(".chips")[Markup().join(_opponent(words, who, preset, n) for n in npcs)],
            ],
            call.show(_THEY_START),
        ],
        h.div(".entry", data_enter=stranger, data_show=call.scroll_to == preset)[
            call.show(replace(opposed.OTHER, label="prepare.typed_modifier")),
            parts.button(words("ui.roll"), stranger),
        ],
    ]


def named(call: Call[Table], character: Character) -> Node:
    """What the grid has no column for: the checks that have names, and the contests."""
    words, listed = call.words, call.state(Contesting).preset
    contests = [
        parts.button(
            words(f"ddj.{preset}") + "…",
            f"contest/{preset}",
            aria_pressed=str(preset == listed).lower(),
        )
        for preset in CONTESTS
    ]
    return h.div(".rolling")[
        check.one_tap_rolls(words, character, NAMED_CHECKS, repeats=not real_dice.are_out(call)),
        h.div(".evenly")[contests],
        listed in CONTESTS and opponents(call, character, listed),
    ]


def options(call: Call[Table]) -> Node:
    call.documents.need(open_rolls.document(call))  # so that a roll has it at hand
    other_side = call.words("ddj.target") if call.state(Contesting).preset else ""
    return typed_rolls.for_one(call, next_roll.picker(call, _DIFFICULTY), other_side=other_side)


AGAINST = takes(_against, str, str, str)
AS = takes(_roll, str, str)
ACTIONS: dict[str, Action[Table]] = {
    **next_roll.ACTIONS,
    "contest": takes(_list_opponents, str),
    "against": AGAINST,
    "as": AS,
    "reroll": WithArguments(
        lambda call, *state: _announced(call, check.REROLL.perform(call, *state)),
        check.REROLL.readers,
    ),
    "recontest": WithArguments(
        lambda call, *state: _announced(call, opposed.REROLL.perform(call, *state)),
        opposed.REROLL.readers,
    ),
}
