"""What 3d6 finds in an adventure: a difficulty, with the trait before it, and the GM's NPCs."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.strings import LANGUAGES, Words
from rulebook.systems import roster
from rulebook.systems.three_d6.character import distinct_names
from rulebook.systems.three_d6.checks import DICE, DIFFICULTIES
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.adventure import asking, mentions, pasting
from rulebook.view.adventure.asking import Asking
from rulebook.view.adventure.mentions import BETWEEN, DIFFICULTY, WHOLE, Finder, Mention, Names
from rulebook.view.adventure.tool import Setting, adventure_tool
from rulebook.view.call import Call
from rulebook.view.scenes import mark
from rulebook.view.three_d6 import common, group, sample
from rulebook.view.widgets import tokens, typed_rolls

_RUNG = rf"({'|'.join(map(str, DIFFICULTIES.values()))}){WHOLE}"
_NUMBER = re.compile(rf"{BETWEEN}(?:{DIFFICULTY}:? ?)?{_RUNG}", re.IGNORECASE)
_WORD = re.compile(rf"{BETWEEN}(?:{DIFFICULTY}:? ?)?(\w+)(?: \(?{_RUNG}\)?)?", re.IGNORECASE)
_ALONE = re.compile(
    rf"\b(?:dc|difficulty(?: of)?|сложност\w{{1,2}}):? ([0-9]{{1,2}}){WHOLE}", re.IGNORECASE
)
_OFF_THE_LADDER = re.compile(
    rf"{BETWEEN}\b(?:dc|difficulty(?: of)?|сл\.?|сложност\w{{1,2}}):? ([0-9]{{1,2}}){WHOLE}",
    re.IGNORECASE,
)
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
        if found := _NUMBER.match(sentence, end) or _OFF_THE_LADDER.match(sentence, end):
            target = found[1]
        elif (found := _WORD.match(sentence, end)) and (rung := _rungs().meaning(found[1])):
            target = found[2] or rung
        else:
            continue
        yield Mention(
            start, mentions.bracketed(sentence, start, found.end()), f"ask/{trait}/{target}"
        )
    for alone in _ALONE.finditer(sentence):
        yield Mention(*alone.span(), f"ask//{alone[1]}")
    for start, end, target in _rungs().within(sentence):
        if found := _NAMED_ALONE.match(sentence, end):
            yield Mention(start, found.end(), f"ask//{found[1] or found[2] or target}")


def _traits(table: Table) -> dict[str, tuple[str, str]]:
    """The kind and the name of each, by a key that is safe in an action."""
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


def _judge(call: Call[Table], key: str, target: int) -> list[Record]:
    if (trait := _traits(call.table).get(key)) is None:
        raise RulesError("gone")
    (kind, name), heroes = trait, asking.chosen(call, call.table.characters)
    if kind == "skill":
        return group.rolled_by(call, heroes, target, name)
    return group.rolled_by(call, heroes, target, "", name)


def _panel(call: Call[Table], asked: Asking) -> Node:
    words, heroes, traits = call.words, call.table.characters, _traits(call.table)
    if not traits:
        return parts.note(words("adventure.needs_party"))
    if asked.difficulty not in DIFFICULTIES.values():  # the rules have the GM pick a rung
        chips = [
            parts.button(words(f"3d6.{name}"), f"ask/{asked.check}/{n}", small=str(n))
            for name, n in DIFFICULTIES.items()
        ]
        return [parts.note(words("adventure.which_difficulty")), h.div(".chips")[chips]]
    if asked.check not in traits:
        chips = [parts.button(n, f"ask/{key}/{asked.difficulty}") for key, (_, n) in traits.items()]
        return [h.p(".heading")[words("adventure.which_trait")], h.div(".chips")[chips]]
    typed = typed_rolls.for_each(call, heroes, dice=DICE)
    return [
        h.p(".heading")[h.bdi[traits[asked.check][1]], f" {asked.difficulty}"],
        asking.who_rolls(call, heroes, parts.fields(call, common.MODIFIERS), typed),
    ]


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


def _below(call: Call[Table]) -> Node:
    offer = parts.button(call.words("adventure.load_sample"), "sample", "bare")
    return pasting.panel(call, not call.notes and offer)


TOOL = adventure_tool(
    "3d6",
    Setting[Table](
        finder=_finder,
        stat_block=_stat_block,
        check=_panel,
        records=("npcs",),
        actions={**asking.actions(_judge), **pasting.actions(), "sample": sample.load_adventure},
        below=_below,
    ),
)
