"""What DDJ finds in an adventure: its checks, the prepared enemies, and loot."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

import htpy as h
from htpy import Node

from rulebook.stored.record import Record
from rulebook.strings import LANGUAGES, Words
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.checks import CONTESTS, STAT_OF, Stat
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.adventure import asking, mentions, text, treasure, typesetting
from rulebook.view.adventure.asking import Asking
from rulebook.view.adventure.mentions import BETWEEN, DIFFICULTY, WHOLE, Finder, Mention, Names
from rulebook.view.adventure.tool import Setting, adventure_tool
from rulebook.view.call import Call
from rulebook.view.ddj import common, group, line_ups, party_rolls, stat_block, stat_checks
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.things import loot
from rulebook.view.widgets import tokens, typed_rolls

_AFTER = re.compile(rf"{BETWEEN}(?:({DIFFICULTY}):? ?)?([0-9]{{1,2}}){WHOLE}", re.IGNORECASE)
_BEFORE = re.compile(rf"\b{DIFFICULTY} ?([0-9]{{1,2}}) $", re.IGNORECASE)
_ROLL_BEFORE = re.compile(r"\b(?:rolls?|проверк\w+|брос\w+)(?: for| на)? $", re.IGNORECASE)
_ROLL_AFTER = re.compile(r" (?:check|roll)s?\b")
_NEAR = 20  # characters
_LEAST_BARE = 6  # "Strength 3" is an enemy's modifier


@cache
def _check_names() -> Names:
    checks = (*STAT_OF, *CONTESTS)
    return Names((Words(code)(f"ddj.{name}"), name) for code in LANGUAGES for name in checks)


def _checks(sentence: str) -> Iterator[Mention]:
    for start, end, name in _check_names().within(sentence):
        after = _AFTER.match(sentence, end)
        is_meant = (
            sentence[start].isupper()
            or _ROLL_BEFORE.search(sentence, max(0, start - _NEAR), start)
            or _ROLL_AFTER.match(sentence, end)
        )
        if after and (after[1] or (is_meant and int(after[2]) >= _LEAST_BARE)):
            end = mentions.bracketed(sentence, start, after.end())
            yield Mention(start, end, f"ask/{name}/{after[2]}")
        elif before := _BEFORE.search(sentence, max(0, start - _NEAR), start):
            yield Mention(before.start(), end, f"ask/{name}/{before[1]}")
        elif name in CONTESTS and is_meant:
            yield Mention(start, end, f"ask/{name}/")


@lru_cache(maxsize=2)
def _finder_of(npcs: tuple[tuple[str, str], ...]) -> Finder:
    names = Names(npcs)
    return lambda sentence: (*_checks(sentence), *mentions.people(names, sentence))


def _finder(call: Call[Table]) -> Finder:
    return _finder_of(tuple([(npc.name, npc.id) for npc in call.table.bestiary]))


def _judge(call: Call[Table], check: str, difficulty: int) -> list[Record]:
    require(check in STAT_OF and call.table.present)
    return group.rolled_by(call, asking.chosen(call, call.table.present), check, difficulty)


def _by(call: Call[Table], hero: str) -> None:
    call.set_state(replace(call.state(Asking), hero=hero))


def _contest(call: Call[Table], asked: Asking) -> Node:
    """First the hero, and then their opponent."""
    words, heroes = call.words, call.table.present
    if hero := roster.get(heroes, asked.hero):
        return [
            h.p(".heading")[words(f"ddj.{asked.check}"), " · ", h.bdi[hero.name]],
            party_rolls.opponents(call, hero, asked.check),
            typed_rolls.for_one(call, words("ddj.target")),
        ]
    chips = [h.button(name="action", value=f"by/{c.id}")[h.bdi[c.name]] for c in heroes]
    return [
        h.p(".heading")[words(f"ddj.{asked.check}")],
        asked.difficulty is not None and parts.note(words("adventure.is_opposed")),
        parts.note(words("adventure.which_hero")),
        h.div(".chips")[chips],
    ]


def _panel(call: Call[Table], asked: Asking) -> Node:
    words, heroes = call.words, call.table.present
    if not heroes:
        return parts.note(words("adventure.needs_party"))
    if asked.check in CONTESTS:
        return _contest(call, asked)
    return asked.check in STAT_OF and [
        h.p(".heading")[f"{words(f'ddj.{asked.check}')} {asked.difficulty}"],
        asking.who_rolls(call, heroes, typed_rolls.for_each(call, heroes)),
    ]


def _stat_block(call: Call[Table], npc_id: str) -> Node:
    npc = roster.get(call.table.bestiary, npc_id)
    if npc is None:
        return None
    attacks = " · ".join(common.weapon_caption(weapon)(call.words) for weapon in npc.weapons)
    notes = typesetting.sentence(npc.notes, lambda _: ())  # a weapon's dice alone aren't its damage
    prose = [h.p(".jotted")[each] for each in (attacks, notes) if each]
    return stat_block.to_read(call.words, npc, tokens.of_npc(npc.name), prose)


def _check(call: Call[Table], npc_id: str, stat: Stat) -> Node:
    return stat_checks.roll(call, roster.find(call.table.bestiary, npc_id), stat)


def _source(call: Call[Table], title: str) -> str:
    used = dict.fromkeys(each.source for each in call.table.given)
    return treasure.source(title, text.all_scenes(call), used)


def _loot(call: Call[Table], index: int, nth: int) -> Node:
    found = text.all_scenes(call)
    title = found[index].title
    line = len(treasure.under(title, found[:index])) + nth
    return loot.draw(call, _source(call, title), "\n".join(treasure.under(title, found)), line)


def _loot_of(call: Call[Table], source: str) -> str:
    """Another tab may have turned the page since, so the open scene is only tried first."""
    found = text.all_scenes(call)
    for title in dict.fromkeys(scene.title for scene in (*found[text.place(call) :][:1], *found)):
        if (things := treasure.under(title, found)) and _source(call, title) == source:
            return "\n".join(things)
    return ""


def _lines(call: Call[Table]) -> list[str]:
    titles = filter(None, map(starting.title, call.table.encounters))
    return [call.words("adventure.fight_line", title=title) for title in titles]


TOOL = adventure_tool(
    "ddj",
    Setting[Table](
        finder=_finder,
        stat_block=_stat_block,
        check=_panel,
        records=("bestiary", "encounters"),
        actions={
            **asking.actions(_judge),
            "by": takes(_by, str),
            "against": asking.closing(party_rolls.AGAINST),
            "as": asking.closing(party_rolls.AS),
            "recontest": party_rolls.ACTIONS["recontest"],
            **line_ups.ACTIONS,
            "check": takes(_check, str, Stat),
            **loot.actions(_loot_of),
        },
        plate=lambda call, line: line_ups.plate(call, line, _finder(call)),
        lines=_lines,
        loot=_loot,
    ),
)
