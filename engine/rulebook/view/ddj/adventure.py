"""What DDJ finds in an adventure: its checks, the prepared enemies, and encounters."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.strings import LANGUAGES, Words
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.checks import CONTESTS, STAT_OF, Stat
from rulebook.systems.ddj.prepare_commands import PrepareEncounter
from rulebook.systems.ddj.prepared import Encounter, Pack
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.adventure import asking, mentions, text, treasure, typesetting
from rulebook.view.adventure.asking import Asking
from rulebook.view.adventure.mentions import BETWEEN, DIFFICULTY, WHOLE, Finder, Mention, Names
from rulebook.view.adventure.tool import BESIDE, Reading, Setting, adventure_tool
from rulebook.view.call import Call
from rulebook.view.ddj import common, group, packs, party_rolls, stat_block, stat_checks
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import outlook
from rulebook.view.ddj.things import loot
from rulebook.view.widgets import icons, tokens, typed_rolls
from rulebook.view.widgets.icons import Icon

_AFTER = re.compile(rf"{BETWEEN}(?:({DIFFICULTY}):? ?)?([0-9]{{1,2}}){WHOLE}", re.IGNORECASE)
_BEFORE = re.compile(rf"\b{DIFFICULTY} ?([0-9]{{1,2}}) $", re.IGNORECASE)
_ROLL_BEFORE = re.compile(r"\b(?:rolls?|проверк\w+|брос\w+)(?: for| на)? $", re.IGNORECASE)
_ROLL_AFTER = re.compile(r" (?:check|roll)s?\b")
_LEAST_BARE = 6  # "Strength 3" is an enemy's modifier
_CAPTION = re.compile(
    r"^(?:[-*+] )?[*_]*(?:(encounter|fight|enemies|стычка|бой|враги|противники)[*_]*:[*_]* )?",
    re.IGNORECASE,
)
_LONGEST_LINE_UP = 200


@cache
def _check_names() -> Names:
    checks = (*STAT_OF, *CONTESTS)
    return Names((Words(code)(f"ddj.{name}"), name) for code in LANGUAGES for name in checks)


def _checks(sentence: str) -> Iterator[Mention]:
    for start, end, name in _check_names().within(sentence):
        after = _AFTER.match(sentence, end)
        if after and (after[1] or (sentence[start].isupper() and int(after[2]) >= _LEAST_BARE)):
            end = mentions.bracketed(sentence, start, after.end())
            yield Mention(start, end, f"ask/{name}/{after[2]}")
        elif before := _BEFORE.search(sentence, max(0, start - 20), start):
            yield Mention(before.start(), end, f"ask/{name}/{before[1]}")
        elif name in CONTESTS and (
            sentence[start].isupper()
            or _ROLL_BEFORE.search(sentence, max(0, start - 20), start)
            or _ROLL_AFTER.match(sentence, end)
        ):
            yield Mention(start, end, f"ask/{name}/")


@lru_cache(maxsize=2)
def _enemies(named: tuple[tuple[str, str], ...]) -> tuple[Names, Finder]:
    names = Names(named)
    return names, lambda sentence: (*_checks(sentence), *mentions.people(names, sentence))


def _known(call: Call[Table]) -> tuple[Names, Finder]:
    return _enemies(tuple([(npc.name, npc.id) for npc in call.table.bestiary]))


def _line_up(call: Call[Table], written: str, *, is_captioned: bool) -> tuple[Pack, ...]:
    """Empty unless it names prepared enemies and nothing else."""
    bestiary, counts, is_counted = call.table.bestiary, Counter[str](), is_captioned
    names = _known(call)[0]
    try:
        for part in packs.several(written, bestiary):
            found = [own for _, _, own in names.within(part)]
            if len(found) != 1:
                return ()
            typed = packs.one(part, [roster.find(bestiary, found[0])])
            if typed.known is None:
                return ()
            counts[typed.known.id] += typed.size or 1
            is_counted |= typed.size is not None
    except RulesError:
        return ()
    line_up = (Pack(own, roster.find(bestiary, own).name, size) for own, size in counts.items())
    return tuple(line_up) if is_counted else ()


def _encounter(call: Call[Table], line: str) -> Encounter | None:
    """A line that is an encounter's name or a line-up. One that isn't prepared yet has no id."""
    caption = _CAPTION.match(line) if len(line) <= _LONGEST_LINE_UP else None
    if caption is None or line.lstrip().startswith((">", "|")):
        return None
    written, prepared = line[caption.end() :].strip("*_. "), call.table.encounters
    for encounter in prepared:
        if written and encounter.name.strip(". ").casefold() == written.casefold():
            return encounter
    if not any(_known(call)[0].within(written)):
        return None
    if not (line_up := _line_up(call, written, is_captioned=bool(caption[1]))):
        return None
    wanted = {pack.id: pack.count for pack in line_up}
    alike = (e for e in prepared if {pack.id: pack.count for pack in e.packs} == wanted)
    return next(alike, Encounter("", "", line_up))


def _plate(call: Call[Table], line: str) -> Node:
    if (encounter := _encounter(call, line)) is None:
        return None
    words, joining = call.words, call.table.is_fighting
    # A forecast follows every wound, which a fight's taps must not wait for.
    is_forecast = not (joining and call[BESIDE]) and not call.state(Reading).is_whole
    is_under_way = joining and encounter.id in call.table.fight.encounters
    about = starting.summary(words, replace(encounter, name=""))
    caption = words("fight.join" if joining else "fight.begin")
    return h.div(".plate.line")[
        icons.drawn(Icon.FIGHT),
        h.span(".name")[
            h.bdi[starting.line_up(encounter) or encounter.name],
            about and [" ", h.small[about]],
            is_forecast and [" ", h.small[outlook.headline(call, encounter)]],
        ],
        h.span(".effect")[words("adventure.under_way")]
        if is_under_way
        else parts.button(
            caption,
            f"start/{typesetting.mark(line)}/{int(joining)}",
            aria_label=f"{caption}: {starting.line_up(encounter)}",
            disabled=not encounter.packs,
        ),
    ]


def _start(call: Call[Table], mark: int, joining: int) -> None:
    line = next((n for n in call.notes.split("\n") if typesetting.mark(n) == mark), "")
    if (encounter := _encounter(call, line)) is None:
        raise RulesError("gone")
    if not encounter.id:
        encounter = replace(encounter, id=call.new_id())
        call.do(PrepareEncounter(encounter))
    starting.begin(call, encounter.id, joining)
    call.effects.go = "#fight"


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
    prose = [
        h.p(".jotted")[typesetting.sentence(p, lambda _: ())] for p in (attacks, npc.notes) if p
    ]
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
        finder=lambda call: _known(call)[1],
        stat_block=_stat_block,
        check=_panel,
        records=("bestiary", "encounters"),
        actions={
            **asking.actions(_judge),
            "by": takes(_by, str),
            "against": asking.closing(party_rolls.AGAINST),
            "as": asking.closing(party_rolls.AS),
            "recontest": party_rolls.ACTIONS["recontest"],
            "start": takes(_start, int, int),
            "check": takes(_check, str, Stat),
            **loot.actions(_loot_of),
        },
        plate=_plate,
        lines=_lines,
        loot=_loot,
    ),
)
