"""The adventure's tool, as both games have it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Generic

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.view import parts, scenes
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import (
    asking,
    contents,
    editor,
    pasting,
    read_aloud,
    text,
    treasure,
    typesetting,
)
from rulebook.view.adventure.asking import Asking
from rulebook.view.adventure.mentions import Finder
from rulebook.view.call import Call, Tool
from rulebook.view.fields import Switch
from rulebook.view.sharing import sending
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon

# An option for the page: only the current scene, to stand beside another screen.
BESIDE = Switch("beside", "adventure.scenes", "", remembered=False)
_HEAD = "head"


@dataclass(frozen=True)
class Setting(Generic[T]):
    """What a game brings to an adventure."""

    finder: Callable[[Call[T]], Finder]
    stat_block: Callable[[Call[T], str], Node]  # of the NPC with this id, if there still is one
    check: Callable[[Call[T], Asking], Node]  # the panel that a check's tap opens
    records: tuple[str, ...]  # the table's lists that go with it to another GM, NPCs first
    actions: Mapping[str, Action[T]]
    # What stands in place of a line of a scene, such as an encounter; None for plain text.
    plate: Callable[[Call[T], str], Node] = field(default=lambda call, line: None)
    lines: Callable[[Call[T]], list[str]] | None = None  # that make plates
    # A treasure as a list to give out, from its scene's place and its own in that scene.
    loot: Callable[[Call[T], int, int], Node] | None = None
    below: Callable[[Call[T]], Node] = field(default=lambda call: None)


@dataclass(frozen=True)
class Reading:
    npc: str = ""  # whose stat block is open
    is_whole: bool = False  # every scene, for printing


def _treasure(call: Call[T], setting: Setting[T], index: int, nth: int, things: str) -> Node:
    if setting.loot:
        shown = parts.rendered(setting.loot(call, index, nth))
    else:
        shown = typesetting.sentence(treasure.as_sentence(things), setting.finder(call))
    icon = icons.named(Icon.LOOT, call.words("adventure.treasure"))
    return h.div(".plate.line.treasure")[icon, h.div(".name")[shown]]


def _pieces(call: Call[T], setting: Setting[T], index: int) -> Iterator[tuple[str, Node]]:
    """Each stretch of the scene's prose, and the plate after it."""
    lines, start, treasures = treasure.lines(text.all_scenes(call)[index]), 0, count()
    for at, is_prose in enumerate(scenes.unfenced(lines)):
        if not (is_prose and lines[at]):
            continue
        if things := treasure.in_line(lines[at]):
            plate = _treasure(call, setting, index, next(treasures), things)
        elif (plate := setting.plate(call, lines[at])) is None:
            continue
        yield "\n".join(lines[start:at]), plate
        start = at + 1
    yield "\n".join(lines[start:]), None


def _body(call: Call[T], setting: Setting[T], index: int) -> Node:
    shown, finder = frozenset(read_aloud.shown(call)), setting.finder(call)
    return h.div(".story")[
        [
            [prose.strip() and typesetting.typeset(call.words, prose, finder, index, shown), plate]
            for prose, plate in _pieces(call, setting, index)
        ]
    ]


def _head(call: Call[T], index: int) -> Node:
    words, found = call.words, text.all_scenes(call)

    def button(icon: Icon, key: str, action: str, *, off: bool = False) -> Node:
        return parts.button(
            parts.rendered(icons.named(icon, words(key))), action, "bare", disabled=off
        )

    return h.div(".scene-head.line", data_show=call.scroll_to == _HEAD)[
        h.div(".name")[
            h.small[words("adventure.place", number=index + 1, total=len(found))],
            h.h3(".heading")[h.bdi[contents.title(words, found[index])]],
        ],
        button(Icon.BACK, "adventure.previous", f"page/{index - 1}", off=not index),
        button(Icon.NEXT, "adventure.next", f"page/{index + 1}", off=index + 1 == len(found)),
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
    words, npcs = call.words, getattr(call.table, setting.records[0])
    return h.div(".whole-adventure")[
        parts.buttons(
            h.button(".primary", type="button", data_print=True)[words("adventure.print")],
            parts.button(words("adventure.back"), "whole/0", "bare"),
        ),
        [
            [h.h3(".heading")[contents.title(words, scene)], _body(call, setting, index)]
            for index, scene in enumerate(text.all_scenes(call))
        ],
        bool(npcs) and h.h3(".heading")[words("fields.bestiary")],
        [setting.stat_block(call, npc.id) for npc in npcs],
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
    return h.div(".scene-foot.plate")[close, opened, parts.output(call)]


def _turn(call: Call[T], index: int) -> None:
    text.turn_to(call, index)
    call.scroll_to = _HEAD
    call.set_state(Reading())
    call.set_state(Asking())


def _page(call: Call[T], index: int) -> None:
    """The scene's head has just been tapped, so it is the list that has to follow."""
    _turn(call, index)
    call.scroll_to = contents.OPEN_ROW


def _roll(call: Call[T], formula: str) -> Node:
    return call.log(Record.of(roll_formula(parse_one(formula), call.source)))


def adventure_tool(game: str, setting: Setting[T]) -> Tool[T]:
    def draw(call: Call[T]) -> Node:
        below = not call[BESIDE] and setting.below(call)
        main = not pasting.is_open(call) and _main(call, setting)
        return [parts.derived(main, below), _foot(call, setting)]

    def aloud(call: Call[T], index: int, mark: int, is_shown: int) -> None:
        """The mark is of the words that the GM saw, so no others can be shown."""
        pieces = _pieces(call, setting, index) if 0 <= index < len(text.all_scenes(call)) else ()
        passages = (each for prose, _ in pieces for each in typesetting.quotations(prose))
        if (passage := next((p for p in passages if scenes.mark(p) == mark), None)) is None:
            raise RulesError("gone")
        (read_aloud.show if is_shown else read_aloud.take_back)(call, passage)

    def who(call: Call[T], npc: str) -> None:
        call.set_state(Reading(npc, call.state(Reading).is_whole))
        call.set_state(Asking())

    def whole(call: Call[T], is_whole: int) -> None:
        call.set_state(Reading(is_whole=bool(is_whole)))

    actions: dict[str, Action[T]] = {
        "scene": takes(_turn, int),
        "page": takes(_page, int),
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
