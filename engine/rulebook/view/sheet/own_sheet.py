"""The frame of every game's "My character": its head and menu, its screens, and whose sheet it is.

A hidden field names the screen. A game adds its own tabs to those of `Screen`.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Protocol, TypeVar

import htpy as h
from htpy import Attribute, Node

from rulebook.stored.campaign import T
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.roster import Named
from rulebook.view import cards, live_hooks, parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.campaigns import undo
from rulebook.view.party import members
from rulebook.view.sharing import sending
from rulebook.view.widgets import icons, instruments, tokens
from rulebook.view.widgets.icons import Icon


class Hero(Named, tokens.Face, Protocol):
    """A character of any game."""


C = TypeVar("C", bound=Hero)

_FIELD = "view"


class Screen(StrEnum):
    PLAY = "play"
    EDIT = "edit"
    SEND = "send"
    PRINT = "print"
    BLANK = "blank"
    SWITCH = "switch"
    NEW = "new"


def current(call: Call[T], tabs: Iterable[str]) -> str:
    """It always opens at Play."""
    text = call.values.get(_FIELD, "")
    return next((known for known in (*Screen, *tabs) if known == text), Screen.PLAY)


def go(call: Call[T], screen: str) -> None:
    call.fill(_FIELD, str(screen))


def button(caption: str, screen: str, style: str = "", icon: Icon | None = None) -> Node:
    return parts.button(caption, f"view/{screen}", style, data_icon=icon)


def tab_button(caption: Node, screen: str, style: str = "", **attributes: Attribute) -> Node:
    """Unlike `button`, it leaves the last result in its slot."""
    return h.button(
        type="button", class_=style or None, data_fill=_FIELD, value=screen, **attributes
    )[caption]


def tabs(shown: str, captions: Mapping[str, tuple[Icon, str]], *, waiting: str = "") -> Node:
    """By screen. The tab of `waiting` has a dot."""
    return h.div(".tabs")[
        [
            tab_button(
                caption,
                screen,
                "waits" if screen == waiting else "",
                aria_current=str(screen == shown).lower(),
                data_icon=icon,
            )
            for screen, (icon, caption) in captions.items()
        ]
    ]


def heading(title: str, about: str = "", control: Node = None) -> Node:
    """Of a part of a tab."""
    return h.div(".line")[
        h.h2(".heading.name")[title, about and [" ", h.small[about]]], " ", control
    ]


def leaf(call: Call[T], screen: str, *content: Node) -> Node:
    """The part that scrolls."""
    return h.div(".leaf", id=f"{call.uid}-{screen}", tabindex=0)[content]


def page(
    call: Call[T], screen: str, content: Node, foot: Node = None, *, rolls: bool = False
) -> Node:
    """What there is to say appears above its foot: on a stage, if something on it `rolls`."""
    uid = f"{call.uid}-said-{screen}"
    if rolls:
        said = h.div(".staged", id=uid)[instruments.result_slot(call, "")]
    else:
        said = h.div(".said", id=uid, tabindex=0)[parts.output(call)]
    return [leaf(call, screen, content), said, h.div(".foot")[foot]]


def done(words: Words, *, prints: bool = False) -> Node:
    return parts.buttons(
        button(words("sheet.done"), Screen.PLAY, "" if prints else "primary"),
        prints and h.button(".primary", type="button", data_print=True)[words("sheet.print")],
    )


def rolled(call: Call[T], record: Record, *more: Node) -> Node:
    """Log a roll, and give its card with the button that shares it."""
    card = call.log(record)
    text = cards.for_a_chat(call.words, call.last_logged)
    caption = icons.named(Icon.SHARE, call.words("sheet.share"))
    share = h.button(type="button", data_share_text=text)[caption]
    return [card, h.div(".after-roll")[share, more]]


def _menu(call: Call[T], character: Named | None, *, sends: bool) -> Node:
    words = call.words
    own = character is not None and [
        button(words("sheet.edit"), Screen.EDIT),
        sends and sending.character_opener(call, character),
        button(words("sheet.print"), Screen.PRINT),
    ]
    said = undo.trouble(call)
    return instruments.menu(
        call,
        own,
        button(words("sheet.print_blank"), Screen.BLANK),
        button(words("sheet.switch"), Screen.SWITCH),
        h.button(type="button", data_opens="dice")[words("sheet.dice")],
        h.button(type="button", data_keep_awake=True, aria_pressed="false")[words("sheet.awake")],
        said and h.a(".button.reminder", href="../table/#backup", data_icon=Icon.WARNING)[said],
    )


def head(call: Call[T], character: Named | None, about: str, *, sends: bool) -> Node:
    """Without `sends`, the menu leaves sending to the screen itself."""
    words = call.words
    name = character.name if character else words(f"{call.tool.id}_title")
    is_sample = character is not None and members.is_sample(character.id)
    remark = live_hooks.who_is_here(call) or (words("table.sample") if is_sample else "")
    facts = filter(None, [about, remark, call.campaign.name])
    menu = _menu(call, character, sends=sends)
    bar = instruments.bar(call, name, " · ".join(facts), undo.button(call), menu)
    return [bar, live_hooks.strip(call)]


def sender(call: Call[T], character: Named) -> Node:
    return [
        h.div(".send")[sending.character_button(call, character, "primary")],
        parts.note(call.words("sheet.paste_reply")),
        sending.pickers(call),
    ]


def other_ways(call: Call[T]) -> Node:
    """To a character, besides making one. The game's tool takes the action `sample`."""
    words = call.words
    return [
        sending.pickers(call),
        not call.table.characters
        and parts.buttons(parts.button(words("sheet.try_sample"), "sample")),
    ]


def chooser(call: Call[T], characters: Iterable[C], about: Callable[[C], str]) -> Node:
    words, chosen = call.words, call.campaign.chosen
    people = [
        h.li[
            h.button(
                ".line",
                name="action",
                value=f"choose/{c.id}",
                aria_current=c.id == chosen and "true",
            )[
                tokens.of_hero(c),
                h.span(".name")[h.bdi[c.name or "?"], " ", h.small[about(c)]],
                icons.drawn(Icon.DONE if c.id == chosen else Icon.NEXT),
            ]
        ]
        for c in characters
    ]
    return [
        bool(people) and [heading(words("sheet.who")), h.div(".plate")[h.ul(".lines")[people]]],
        parts.buttons(button(words("table.new_character"), Screen.NEW, icon=Icon.ADD)),
        other_ways(call),
        parts.buttons(h.a(".button", href="../table/#campaigns")[words("sheet.campaigns")]),
    ]


def unless_receiving(call: Call[T], own: Callable[[], tuple[str, Node]]) -> tuple[str, Node]:
    """A screen's name and body. What has come in takes the place of the game's `own`."""
    received = sending.received(call)
    if sending.is_receiving(call):
        return "incoming", page(call, "incoming", received)
    if lobby := live_hooks.lobby(call):
        return "lobby", [page(call, "lobby", lobby), received]
    screen, body = own()
    return screen, [body, received]


def layout(view: str, screen: str, *content: Node, tabs: Node, paper: Node) -> Node:
    """The paper stands beside the rest on a wide screen, and is what prints."""
    return [
        h.input(type="hidden", name=_FIELD, value=view),
        h.div(".derived.own-sheet")[
            h.div(".handheld")[h.div(".instruments")[content], tabs],
            screen not in (Screen.PRINT, Screen.BLANK) and h.div(".beside", tabindex=0)[paper],
        ],
    ]


def choose(call: Call[T], character_id: str) -> None:
    call.choose(roster.find(call.table.characters, character_id).id)
    go(call, Screen.PLAY)


def send(call: Call[T], subject: sending.Subject) -> None:
    sending.open_panel(call, subject)
    go(call, Screen.SEND)


def actions() -> Mapping[str, Action[T]]:
    return {
        **sending.actions(),
        **tokens.ACTIONS,
        "send": takes(send, sending.Subject.read),
        "undo": takes(undo.undo, str),
        "choose": takes(choose, str),
    }
