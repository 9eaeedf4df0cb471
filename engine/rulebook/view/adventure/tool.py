"""The adventure's tool, as both games have it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Generic

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import (
    asking,
    contents,
    editor,
    pasting,
    read_aloud,
    scenes,
    text,
    typesetting,
)
from rulebook.view.adventure.asking import Asking
from rulebook.view.adventure.mentions import Finder
from rulebook.view.adventure.scenes import Scene
from rulebook.view.call import Call, Tool
from rulebook.view.fields import Switch
from rulebook.view.sharing import sending
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon

# An option for the page: only the current scene, to stand beside another screen.
BESIDE = Switch("beside", "adventure.scenes", "", remembered=False)
_CAPTION = r"(?:[-*+] )?[*_]*(?:treasure|loot|reward|сокровищ[еа]|добыча|награда|клад)[*_]*:[*_]*"
_TREASURE = re.compile(rf"{_CAPTION} (\S.*)", re.IGNORECASE)
_LISTED_TREASURE = re.compile(
    rf"^({_CAPTION}) *\n\n?([-*+•] .*(?:\n[-*+•] .*)*)", re.IGNORECASE | re.MULTILINE
)
_ROLLED_COINS = re.compile(
    r"(?:^|[,;] | and | и )([0-9]*[dдк][0-9]\S* "
    r"(?:gold|silver|copper|coin|[gsc]p\b|золот|серебр|медн|монет|[зсм]м\b)[^,;]*)"
)
_LONGEST_TREASURE = 1_000
_ROLLED_AMOUNT = re.compile(r"(?:^|[,;] | and | и )[0-9]*[dдк][0-9]\S* (?!(?i:hp|хп))")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """What a game brings to an adventure."""

    finder: Callable[[Call[T]], Finder]
    stat_block: Callable[[Call[T], str], Node]  # of the NPC with this id, if there still is one
    check: Callable[[Call[T], Asking], Node]  # the panel that a check's tap opens
    records: tuple[str, ...]  # the table's lists that go with it to another GM
    actions: Mapping[str, Action[T]]
    # What stands in place of a line of a scene, such as an encounter; None for plain text.
    plate: Callable[[Call[T], str], Node] = field(default=lambda call, line: None)
    lines: Callable[[Call[T]], list[str]] | None = None  # that make plates
    # A treasure as a list to give out, from its `source` and its words.
    loot: Callable[[Call[T], str, str], Node] | None = None
    below: Callable[[Call[T]], Node] = field(default=lambda call: None)


@dataclass(frozen=True)
class Reading:
    npc: str = ""  # whose stat block is open
    is_whole: bool = False  # every scene, for printing


def _treasure_in(line: str) -> str:
    found = _TREASURE.fullmatch(line.strip()) if len(line) <= _LONGEST_TREASURE else None
    return found[1] if found else ""


def _lines(scene: Scene) -> list[str]:
    """A treasure that is written as a list counts as one line."""

    def joined(found: re.Match[str]) -> str:
        things = (line[2:].strip(" .,;") for line in found[2].split("\n"))
        line = f"{found[1]} {'; '.join(things)}"
        return line if _treasure_in(line) else found[0]

    return _LISTED_TREASURE.sub(joined, scene.body).split("\n")


def _to_give(treasure: str) -> str:
    """An amount that is rolled for can't be given out."""
    rest = _ROLLED_COINS.sub("", treasure).lstrip(",; ")
    return "" if _ROLLED_AMOUNT.search(rest) else rest


def _source(scene: Scene, line: str) -> str:
    """What was given stays given when the line is edited, as long as it is in the same place."""
    before = takewhile(lambda each: each != line, _lines(scene))
    return f"{typesetting.mark(scene.title)}-{sum(bool(_treasure_in(each)) for each in before)}"


def treasure_of(call: Call[T], source: str) -> str:
    """Of all the scenes with that heading."""
    title = source.partition("-")[0]
    found = (
        _to_give(_treasure_in(line))
        for scene in text.all_scenes(call)
        if str(typesetting.mark(scene.title)) == title
        for line in _lines(scene)
        if _treasure_in(line) and _source(scene, line) == source
    )
    return "\n".join(found)


def _plate(call: Call[T], setting: Setting[T], scene: Scene, line: str) -> Node:
    if not (treasure := _treasure_in(line)):
        return setting.plate(call, line)
    things: Node
    if setting.loot and (given := _to_give(treasure)):
        rolled = ", ".join(_ROLLED_COINS.findall(treasure))
        things = [
            setting.loot(call, _source(scene, line), given),
            typesetting.sentence(rolled, setting.finder(call)),
        ]
    else:
        things = typesetting.sentence(treasure, setting.finder(call))
    icon = icons.named(Icon.LOOT, call.words("adventure.treasure"))
    return h.div(".plate.line.treasure")[icon, h.div(".name")[things]]


def _pieces(call: Call[T], setting: Setting[T], scene: Scene) -> Iterator[tuple[str, Node]]:
    """Each stretch of prose, and the plate after it."""
    lines, start = _lines(scene), 0
    for at, is_prose in enumerate(scenes.unfenced(lines)):
        if (
            is_prose
            and lines[at]
            and (plate := _plate(call, setting, scene, lines[at])) is not None
        ):
            yield "\n".join(lines[start:at]), plate
            start = at + 1
    yield "\n".join(lines[start:]), None


def _body(call: Call[T], setting: Setting[T], index: int) -> Node:
    shown, finder = frozenset(read_aloud.shown(call)), setting.finder(call)
    return h.div(".story")[
        [
            [prose.strip() and typesetting.typeset(call.words, prose, finder, index, shown), plate]
            for prose, plate in _pieces(call, setting, text.all_scenes(call)[index])
        ]
    ]


def _head(call: Call[T], index: int) -> Node:
    words, found = call.words, text.all_scenes(call)

    def button(icon: Icon, key: str, action: str, *, off: bool = False) -> Node:
        return parts.button(parts.rendered(icons.named(icon, words(key))), action, disabled=off)

    return h.div(".scene-head", data_show=call.action.startswith("scene/"))[
        h.div[
            h.small[words("adventure.place", number=index + 1, total=len(found))],
            h.h3(".heading")[h.bdi[contents.title(words, found[index])]],
        ],
        button(Icon.BACK, "adventure.previous", f"scene/{index - 1}", off=not index),
        button(Icon.NEXT, "adventure.next", f"scene/{index + 1}", off=index + 1 == len(found)),
        not call[BESIDE] and button(Icon.EDIT, "adventure.edit", f"write/{index}"),
    ]


def _new_scene(call: Call[T]) -> Node:
    action = f"write/{len(text.all_scenes(call))}"
    return parts.button(call.words("adventure.new_scene"), action, "bare", data_icon=Icon.ADD)


def _more(call: Call[T], setting: Setting[T]) -> Node:
    chosen = {name: [each.id for each in getattr(call.table, name)] for name in setting.records}
    return h.div(".scene-more")[
        bool(read_aloud.shown(call))
        and parts.button(
            call.words("adventure.take_all_back"), "aloud-none", "bare", data_icon=Icon.HIDDEN
        ),
        _new_scene(call),
        parts.button(call.words("adventure.print"), "whole/1", "bare", data_icon=Icon.PRINT),
        sending.records_button(call, {**chosen, "notes": [""]}, f"{call.game}/table/", "bare"),
    ]


def _whole(call: Call[T], setting: Setting[T]) -> Node:
    words = call.words
    return h.div(".whole-adventure")[
        parts.buttons(
            h.button(".primary", type="button", data_print=True)[words("adventure.print")],
            parts.button(words("adventure.back"), "whole/0", "bare"),
        ),
        [
            [h.h3(".heading")[contents.title(words, scene)], _body(call, setting, index)]
            for index, scene in enumerate(text.all_scenes(call))
        ],
    ]


def _main(call: Call[T], setting: Setting[T]) -> Node:
    writing = None if call[BESIDE] else editor.under_way(call)
    if writing:
        return editor.drawn(call, writing, setting.lines(call) if setting.lines else [])
    if not text.all_scenes(call):
        invitation = [parts.note(call.words("adventure.empty")), _new_scene(call)]
        return not call[BESIDE] and h.div(".no-adventure")[invitation]
    if call.state(Reading).is_whole:
        return _whole(call, setting)
    index = text.place(call)
    page = h.div(".open-scene")[_head(call, index), _body(call, setting, index)]
    if call[BESIDE]:
        return page
    return h.div(".adventure")[contents.drawn(call), page, _more(call, setting)]


def _foot(call: Call[T], setting: Setting[T]) -> Node:
    """A check, a stat block and the last roll stay in view, however long the scene is."""
    npc = call.state(Reading).npc
    label = call.words("adventure.close")
    close = parts.button(icons.drawn(Icon.CLOSE), "npc/", "bare", aria_label=label)
    opened = asking.drawn(call, setting.check) or (npc and setting.stat_block(call, npc))
    return h.div(".scene-foot")[close, opened, parts.output(call)]


def _turn(call: Call[T], index: int) -> None:
    text.turn_to(call, index)
    call.set_state(Reading())
    call.set_state(Asking())


def _roll(call: Call[T], formula: str) -> Node:
    return call.log(Record.of(roll_formula(parse_one(formula), call.source)))


def adventure_tool(game: str, setting: Setting[T]) -> Tool[T]:
    def draw(call: Call[T]) -> Node:
        below = not call[BESIDE] and setting.below(call)
        main = not pasting.is_open(call) and _main(call, setting)
        return [parts.derived(main, below), _foot(call, setting)]

    def aloud(call: Call[T], index: int, mark: int, is_shown: int) -> None:
        """The mark is of the words that the GM saw, so no others can be shown."""
        for scene in text.all_scenes(call)[index : index + 1]:
            for prose, _ in _pieces(call, setting, scene):
                for passage in typesetting.quotations(prose):
                    if typesetting.mark(passage) == mark:
                        return (read_aloud.show if is_shown else read_aloud.take_back)(
                            call, passage
                        )
        raise RulesError("gone")

    def who(call: Call[T], npc: str) -> None:
        call.set_state(Reading(npc, call.state(Reading).is_whole))
        call.set_state(Asking())

    def whole(call: Call[T], is_whole: int) -> None:
        call.set_state(Reading(is_whole=bool(is_whole)))

    actions: dict[str, Action[T]] = {
        "scene": takes(_turn, int),
        "dice": takes(_roll, str),
        "aloud": takes(aloud, int, int, int),
        "aloud-none": read_aloud.take_all_back,
        "npc": takes(who, str),
        "whole": takes(whole, int),
        **editor.actions(setting.lines),
        **sending.sends(),
        **setting.actions,
    }
    return Tool(f"{game}.adventure", draw, actions, (BESIDE,), at_table=True)
