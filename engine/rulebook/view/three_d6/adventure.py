"""What 3d6 finds in an adventure: a difficulty, with the trait before it, and the GM's NPCs."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.strings import LANGUAGES, Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import distinct_names
from rulebook.systems.three_d6.checks import DIFFICULTIES
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.adventure import mentions, pasting
from rulebook.view.adventure.mentions import BETWEEN, DIFFICULTY, WHOLE, Finder, Mention, Names
from rulebook.view.adventure.tool import Setting, adventure_tool
from rulebook.view.adventure.typesetting import mark
from rulebook.view.call import Call
from rulebook.view.party import group_check
from rulebook.view.three_d6 import group
from rulebook.view.widgets import tokens

_RUNG = rf"({'|'.join(map(str, DIFFICULTIES.values()))}){WHOLE}"
_NUMBER = re.compile(rf"{BETWEEN}(?:{DIFFICULTY}:? ?)?{_RUNG}", re.IGNORECASE)
_WORD = re.compile(rf"{BETWEEN}(?:{DIFFICULTY}:? ?)?(\w+)(?: \(?{_RUNG}\)?)?", re.IGNORECASE)
_ALONE = re.compile(rf"\b(?:dc|difficulty(?: of)?|сложност\w{{1,2}}):? {_RUNG}", re.IGNORECASE)
_NAMED_ALONE = re.compile(
    rf" (?:check|difficulty|проверк\w|сложност\w)\b| \({_RUNG}\)| {_RUNG}", re.IGNORECASE
)


@cache
def _rungs() -> Names:
    named = DIFFICULTIES.items()
    return Names((Words(c)(f"3d6.{name}"), str(n)) for c in LANGUAGES for name, n in named)


def _checks(traits: Names, sentence: str) -> Iterator[Mention]:
    """With no trait that a sheet has, the tap asks which one."""
    for start, end, trait in traits.within(sentence):
        if found := _NUMBER.match(sentence, end):
            target = found[1]
        elif (found := _WORD.match(sentence, end)) and (rung := _rungs().meaning(found[1])):
            target = found[2] or rung
        else:
            continue
        yield Mention(
            start, mentions.bracketed(sentence, start, found.end()), f"ask/{trait}/{target}"
        )
    for alone in _ALONE.finditer(sentence):
        yield Mention(*alone.span(), f"which/{alone[1]}")
    for start, end, target in _rungs().within(sentence):
        if found := _NAMED_ALONE.match(sentence, end):
            yield Mention(start, found.end(), f"which/{found[1] or found[2] or target}")


def _traits(table: Table) -> dict[str, tuple[str, str]]:
    """The field that picks each and its name, by a key that is safe in an action."""
    kinds = {
        "attribute": [trait for each in table.characters for trait in each.attributes],
        "skill": [trait for each in table.characters for trait in each.skills],
    }
    return {str(mark(n)): (kind, n) for kind, own in kinds.items() for n in distinct_names(own)}


@lru_cache(maxsize=2)
def _finder_of(traits: tuple[tuple[str, str], ...], npcs: tuple[tuple[str, str], ...]) -> Finder:
    known, people = Names(traits), Names(npcs)
    return lambda sentence: (*_checks(known, sentence), *mentions.people(people, sentence))


def _finder(call: Call[Table]) -> Finder:
    traits = tuple((name, key) for key, (_, name) in _traits(call.table).items())
    return _finder_of(traits, tuple((npc.name, npc.id) for npc in call.table.npcs))


def _ask(call: Call[Table], key: str, target: str) -> Node:
    """The open group check, for everyone."""
    if (trait := _traits(call.table).get(key)) is None:
        raise RulesError("gone")
    for name, chosen in (("skill", ""), trait, (group.DIFFICULTY.name, target)):
        call.fill(name, chosen)
    return group_check.logged(call, group.judge(call))


def _which(call: Call[Table], target: int) -> Node:
    traits = _traits(call.table).items()
    chips = [parts.button(name, f"ask/{key}/{target}") for key, (_, name) in traits]
    note = parts.note(call.words("adventure.which_trait" if chips else "table.needs_party"))
    return [note, h.div(".chips")[chips]]


def _stat_block(call: Call[Table], npc_id: str) -> Node:
    npc = roster.get(call.table.npcs, npc_id)
    if npc is None:
        return None
    traits = (f"{t.name} {call.words.number(t.value)}" for t in (*npc.attributes, *npc.skills))
    return h.div(".plate.stat-block")[
        h.p(".line")[tokens.of_npc(npc.name), h.bdi(".name")[npc.name]],
        h.p[" · ".join(traits)],
        npc.notes and h.p(".jotted")[npc.notes],
    ]


TOOL = adventure_tool(
    "3d6",
    Setting[Table](
        finder=_finder,
        stat_block=_stat_block,
        records=("npcs",),
        actions={"ask": takes(_ask, str, str), "which": takes(_which, int), **pasting.actions()},
        below=pasting.panel,
    ),
)
