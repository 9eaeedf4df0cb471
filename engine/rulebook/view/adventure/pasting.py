"""Pasting an adventure. The panel previews as it fills, and saves nothing until asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from htpy import Node

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.strings import Words
from rulebook.view import parts, scenes, text_files
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import contents, text
from rulebook.view.call import Call
from rulebook.view.editions.merging import Fate, Way
from rulebook.view.fields import Attributes, Caption, Choice, Switch, Text
from rulebook.view.scenes import mark
from rulebook.view.widgets.icons import Icon

LONGEST = AtMost(250_000)
PASTED = Text("pasted", "adventure.text", longest=LONGEST, lines=6, wide=True, remembered=False)
_INSTEAD = Switch("instead", "adventure.instead", "", remembered=False)
_MOST_LISTED = 12
_MOST_CHANGES = 50
_FEW = 5  # lines of a scene
_EXCERPT = 120  # characters of a line
_WAYS: dict[str, Caption] = {way: f"adventure.way_{way}" for way in Way}


@dataclass(frozen=True)
class PasteBox:
    is_open: bool = False


def is_open(call: Call[T]) -> bool:
    return call.state(PasteBox).is_open


def begin(call: Call[T]) -> None:
    call.set_state(PasteBox(is_open=True))
    call.focus_on = PASTED.name


def close(call: Call[T]) -> None:
    call.set_state(PasteBox())
    call.fill(PASTED.name, "")
    call.reset(_INSTEAD)
    call.documents.put(call.unsent_folder + PASTED.name, None)


def pick(call: Call[T]) -> None:
    # A text area would change the line ends, and with them the text that was previewed.
    picked = text_files.picked(call).replace("\r\n", "\n").replace("\r", "\n")
    LONGEST.check(picked)
    call.set_state(PasteBox(is_open=True))
    call.fill(PASTED.name, picked)


def _way(index: int, fate: Fate) -> Choice:
    """It is named after both editions, so a choice lapses when either changes."""
    name = f"way-{index}-{mark(fate.merged + fate.pasted.text)}"
    return Choice(name, "adventure.way", Way.MERGE, options=_WAYS, wide=True, remembered=False)


def take(call: Call[T]) -> None:
    if call[_INSTEAD]:
        text.write(call, "")
    found = enumerate(text.fates(call, call[PASTED]))
    ways = {index: Way(call[_way(index, fate)]) for index, fate in found if fate.differs}
    text.turn_to(call, text.add(call, call[PASTED], ways))


@lru_cache(maxsize=1)
def scenes_in(pasted: str) -> tuple[scenes.Scene, ...]:
    return scenes.of(scenes.tidy(pasted))


def _quoted(words: Words, key: str, lines: Sequence[str], tag: h.Element) -> Node:
    shown = [h.li[tag[line[:_EXCERPT] + "…" * (len(line) > _EXCERPT)]] for line in lines[:_FEW]]
    return bool(lines) and [parts.note(words(key)), h.ul[shown, len(lines) > _FEW and h.li["…"]]]


def _changes(call: Call[T], index: int, fate: Fate) -> Node:
    words, title = call.words, h.bdi[contents.title(call.words, fate.pasted)]
    if fate.own is None:
        return h.li(".line")[h.span(".name")[title, " ", h.small[words("adventure.scene_new")]]]
    way, was = _way(index, fate), contents.title(words, fate.own)
    lines: Node = None
    if call.text(way) == Way.MERGE:
        lines = [
            _quoted(words, "adventure.lines_kept", fate.kept, h.bdi),
            _quoted(words, "adventure.lines_dropped", fate.dropped, h.s),
        ]
    elif call.text(way) == Way.REPLACE:
        lines = _quoted(words, "adventure.lines_dropped", [*fate.kept, *fate.dropped], h.s)
    renamed = fate.own.title != fate.pasted.title and words("adventure.scene_here", title=was)
    name = h.span(".name")[title, renamed and [" ", h.small[renamed]]]
    return h.li[h.div(".line")[name], lines, parts.fields(call, way)]


def preview(call: Call[T]) -> Node:
    words, found = call.words, text.fates(call, call[PASTED])
    changed = [(index, fate) for index, fate in enumerate(found) if fate.differs or not fate.own]
    if is_edition := any(fate.own for fate in found) and not call[_INSTEAD]:
        rows, most = [_changes(call, *each) for each in changed[:_MOST_CHANGES]], _MOST_CHANGES
    else:
        titles = (contents.title(words, fate.pasted) for fate in found[:_MOST_LISTED])
        rows, most = [h.li[h.bdi[title]] for title in titles], _MOST_LISTED
    is_here = not changed or scenes.tidy(call[PASTED]) in call.notes
    key = "already_here" if is_here else "updates" if is_edition else "comes_after"
    if call[_INSTEAD]:
        changed, is_here, key = list(enumerate(found)), False, "replaces"
    return h.div(".plate")[
        h.p(".heading")[words("adventure.so_many_scenes", count=len(found))],
        call.notes and h.p(".callout")[words(f"adventure.{key}")],
        call.notes and parts.fields(call, _INSTEAD),
        not is_here
        and (h.ul(".lines") if is_edition else h.ol)[rows, len(changed) > most and h.li["…"]],
    ]


def opener(call: Call[T], caption: str, style: str = "") -> Node:
    return parts.button(call.words(caption), "paste", style, data_paste=True, data_icon=Icon.COPY)


def form(call: Call[T], field: Text, accept: Node, previewed: Node) -> Node:
    words = call.words
    attributes: Attributes = {
        "name": field.name,
        "data-unsent": call.unsent_folder + field.name,
        "autofocus": call.focus_on == field.name,
        "spellcheck": "false",
    }
    cancel = parts.button(words("pasting.cancel"), "unpaste", "bare")
    return h.div(".pasting")[
        h.div(".pasted")[
            field.draw(words, f"{call.uid}-{field.name}", call.text(field), attributes),
            parts.buttons(cancel, text_files.picker(words("pasting.pick")), accept),
        ],
        h.div(".offers")[previewed],
    ]


def panel(call: Call[T], beside: Node = None) -> Node:
    """For a game that reads no enemies from a text. Closed, it is the button that opens it."""
    if not is_open(call):
        style = "" if call.notes else "primary"
        return parts.buttons(opener(call, "adventure.paste", style), beside)
    accept, previewed = None, parts.note(call.words("adventure.how_to_write"))
    try:
        if call[PASTED].strip():
            caption, action = call.words("adventure.save"), f"accept/{mark(call[PASTED])}"
            accept = parts.button(caption, action, "primary", data_accept=True)
            previewed = preview(call)
    except RulesError as error:
        previewed = parts.refusal(call, error)
    return form(call, PASTED, accept, previewed)


def _accept(call: Call[T], shown: int) -> None:
    if shown != mark(call[PASTED]):
        raise RulesError("text_changed")
    take(call)
    close(call)


def actions() -> dict[str, Action[T]]:
    return {"paste": begin, "unpaste": close, "preview": pick, "accept": takes(_accept, int)}
