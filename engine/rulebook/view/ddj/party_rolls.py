"""A character's checks as the GM rolls them, and their contests with an NPC."""

from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import CONTESTS, STAT_OF
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.rolls import modifier_against, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, WithArguments, takes
from rulebook.view.call import Call
from rulebook.view.ddj import check, common, opposed
from rulebook.view.ddj.players import open_rolls
from rulebook.view.fields import Choice, Switch, verbatim
from rulebook.view.game import Cast
from rulebook.view.widgets import real_dice, typed_rolls

_DIFFICULTY = replace(common.DIFFICULTY, default="")
_THEY_START = Switch("they_start", "prepare.they_start", remembered=False)
_AGAINST = "against"


def _npcs(table: Table) -> tuple[Npc, ...]:
    fighting = {npc.copy_of for npc in table.fight.npcs}
    return (*table.fight.npcs, *(npc for npc in table.bestiary if npc.id not in fighting))


def _contest(call: Call[Table], character: Character, preset: str) -> Node:
    if not (npc_id := call.values.get(_AGAINST)):
        return opposed.perform(call, preset, modifier_for(character, preset), (character.name, ""))
    sides: list[Character | Npc] = [character, roster.find(_npcs(call.table), npc_id)]
    first, second = sides[::-1] if call[_THEY_START] else sides
    typed = call.text(opposed.OTHER)
    call.fill(opposed.OTHER.name, str(modifier_against(second, preset)))
    result = opposed.perform(call, preset, modifier_for(first, preset), (first.name, second.name))
    call.fill(opposed.OTHER.name, typed)
    return result


def _announced(call: Call[Table], result: Node) -> Node:
    call.announce(Cast.by_name(call.last_logged, call.table.fighters))
    return result


def _roll(call: Call[Table], character_id: str, preset: str) -> Node:
    character = call.table.character(character_id)
    if preset in CONTESTS:
        return _announced(call, _contest(call, character, preset))
    modifier = modifier_for(character, preset)
    rolled = check.thrown(call, preset, character.name, modifier, call[_DIFFICULTY])
    return _announced(call, check.result(call, rolled))


def _contests(call: Call[Table], character: Character) -> Node:
    names = {npc.id: verbatim(npc.name) for npc in _npcs(call.table)}
    options = {"": "prepare.typed_modifier", **names}
    against = Choice(_AGAINST, "prepare.against", options=options, remembered=False)
    rolls = [
        parts.button(call.words(f"ddj.{preset}"), f"as/{character.id}/{preset}")
        for preset in CONTESTS
    ]
    other = _THEY_START if call.text(against) in names else opposed.OTHER
    return [parts.fields(call, against if names else None, other), h.div(".chips.rolls")[rolls]]


def checks(call: Call[Table], character: Character) -> Node:
    call.documents.need(open_rolls.document(call))  # so that a roll has it at hand
    return check.one_tap_rolls(call.words, character, STAT_OF, repeats=not real_dice.are_out(call))


def options(call: Call[Table], character: Character) -> Node:
    words = call.words
    return [
        parts.fields(call, _DIFFICULTY),
        parts.lazy_fold(
            call, "contests", words("ddj.opposed_title"), lambda: _contests(call, character)
        ),
        typed_rolls.for_one(
            call, words("ddj.target") if call.values.get("contests") == "on" else ""
        ),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "as": takes(_roll, str, str),
    "reroll": WithArguments(
        lambda call, *state: _announced(call, check.REROLL.perform(call, *state)),
        check.REROLL.readers,
    ),
    "recontest": WithArguments(
        lambda call, *state: _announced(call, opposed.REROLL.perform(call, *state)),
        opposed.REROLL.readers,
    ),
}
