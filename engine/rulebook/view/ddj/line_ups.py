"""A line of an adventure that is an encounter, such as "Fight: 3 goblins, wolf"."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import htpy as h
from htpy import Node

from rulebook.bounds import NOTES
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.prepare_commands import PrepareEncounter
from rulebook.systems.ddj.prepared import Encounter, Pack
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from rulebook.view import parts, scenes
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import typesetting
from rulebook.view.adventure.mentions import Finder
from rulebook.view.adventure.tool import BESIDE, Reading
from rulebook.view.call import Call
from rulebook.view.ddj import packs
from rulebook.view.ddj.enemy_text import labels, reading
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import offers, outlook
from rulebook.view.fields import Text
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon
from rulebook.view.word_forms import NUMBERS

_CAPTION = re.compile(rf"^(?:[-*+] )?[*_]*(?:({labels.FIGHT})[*_]*:[*_]* )?", re.IGNORECASE)
_REMARK = re.compile(r" \((?![xх×]?[0-9]+(?: ?шт\.?)?\))[^()]*\)|(?<=\w{3})\. .*| [—–] \D.*")
_COUNT = re.compile(r"[0-9]|\b(?:" + "|".join(NUMBERS) + r")\b", re.IGNORECASE)
_LONGEST = 200  # characters of the line
_LONGEST_LIST = 15  # words
_LONGEST_NAME = 3  # words: more are a sentence about the fight


class _LineUp(NamedTuple):
    encounter: Encounter | None = None  # one that isn't prepared yet has no id
    remark: str = ""
    unknown: tuple[str, ...] = ()
    problem: RulesError | None = None


def _counted(call: Call[Table], written: str) -> _LineUp:
    bestiary, counts, unknown = call.table.bestiary, Counter[str](), list[str]()
    try:
        for part in packs.several(written, bestiary):
            name, size, known = packs.one(part, bestiary)
            if known:
                counts[known.id] += size or 1
            else:
                unknown.append(name[:1].upper() + name[1:])
    except RulesError as error:
        return _LineUp(problem=error)
    if unknown or not counts:
        return _LineUp(unknown=tuple(unknown))
    alike = (e for e in call.table.encounters if {p.id: p.count for p in e.packs} == counts)
    line_up = (Pack(own, roster.find(bestiary, own).name, size) for own, size in counts.items())
    try:
        return _LineUp(next(alike, None) or Encounter("", "", tuple(line_up)))
    except RulesError as error:
        return _LineUp(problem=error)


def _read(call: Call[Table], line: str) -> _LineUp | None:
    """With no caption, it must be an encounter's name, or only count enemies on the list."""
    caption = _CAPTION.match(line) if len(line) <= _LONGEST else None
    if caption is None or line.lstrip().startswith((">", "|")):
        return None
    if not (written := line[caption.end() :].strip("*_. ")):
        return None
    for encounter in call.table.encounters:
        if encounter.name.strip(". ").casefold() == written.casefold():
            return _LineUp(encounter)
    if not caption[1]:
        is_a_list = written.count(" ") < _LONGEST_LIST and _COUNT.search(written)
        found = _counted(call, written) if is_a_list else _LineUp()
        is_a_name = packs.namesake(written, call.table.bestiary)
        return found if found.encounter and not is_a_name else None
    if (found := _counted(call, written)).encounter:
        return found
    found = _counted(call, _REMARK.sub("", written))
    if any(len(name.split()) > _LONGEST_NAME for name in found.unknown) and not _COUNT.search(
        written
    ):
        return None
    return found._replace(remark="".join(_REMARK.findall(written)).strip(".—– "))


def _numbers(mark: int, name: str = "") -> Text:
    label, opening = "adventure.their_numbers", f"{name}: "
    return Text(f"enemy-{mark}", label, opening, longest=NOTES, literal=True, remembered=False)


def _unready(call: Call[Table], line: str, found: _LineUp, finder: Finder) -> Node:
    """The line as it was written, why it can't start, and a field for the first one's numbers."""
    words, entry = call.words, None
    if found.problem:
        why = found.problem.message(words.language)
    else:
        why = words("adventure.not_listed", names=", ".join(found.unknown))
    if found.unknown and not (call[BESIDE] or call.state(Reading).is_whole):
        mark = scenes.mark(line + found.unknown[0])
        entry = h.div(".entry", data_enter=f"enlist/{mark}")[
            call.show(_numbers(mark, found.unknown[0])),
            parts.button(words("adventure.enlist"), f"enlist/{mark}"),
        ]
    written = typesetting.sentence(_CAPTION.sub("", line).strip("*_ "), finder)
    return h.div(".plate")[
        h.div(".line")[icons.drawn(Icon.FIGHT), h.span(".name")[written]],
        h.p(".callout")[why],
        entry,
    ]


def plate(call: Call[Table], line: str, finder: Finder) -> Node:
    if (found := _read(call, line)) is None:
        return None
    if (encounter := found.encounter) is None:
        return _unready(call, line, found, finder) if found.problem or found.unknown else None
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
            found.remark and [" ", h.small[typesetting.sentence(found.remark, finder)]],
            about and [" ", h.small[about]],
            is_forecast and [" ", h.small[outlook.headline(call, encounter)]],
        ],
        h.span(".effect")[words("adventure.under_way")]
        if is_under_way
        else parts.button(
            caption,
            f"start/{scenes.mark(line)}/{int(joining)}",
            aria_label=f"{caption}: {starting.line_up(encounter)}",
            disabled=not encounter.packs,
        ),
    ]


def _start(call: Call[Table], mark: int, joining: int) -> None:
    line = next((n for n in call.notes.split("\n") if scenes.mark(n) == mark), "")
    if (encounter := (_read(call, line) or _LineUp()).encounter) is None:
        raise RulesError("gone")
    if not encounter.id:
        encounter = replace(encounter, id=call.new_id())
        call.do(PrepareEncounter(encounter))
    starting.begin(call, encounter.id, joining)
    call.effects.go = "#fight"


def _enlist(call: Call[Table], mark: int) -> None:
    enemies = reading.read(call[_numbers(mark)]).enemies
    if not (enemies and all(Score.MAX_HP in each.scores for each in enemies)):
        raise RulesError("hp_missing")
    offers.take(call, offers.made(call, enemies, ()), with_encounter=False)


ACTIONS: dict[str, Action[Table]] = {
    "start": takes(_start, int, int),
    "enlist": takes(_enlist, int),
}
