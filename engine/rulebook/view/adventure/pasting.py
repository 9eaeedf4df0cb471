"""Pasting an adventure. The panel previews as it fills, and saves nothing until asked."""

from dataclasses import dataclass
from functools import lru_cache

import htpy as h
from htpy import Node

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.view import parts, text_files
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import contents, scenes, text
from rulebook.view.adventure.typesetting import mark
from rulebook.view.call import Call
from rulebook.view.fields import Attributes, Text
from rulebook.view.widgets.icons import Icon

LONGEST = AtMost(250_000)
PASTED = Text("pasted", "adventure.text", longest=LONGEST, lines=6, wide=True, remembered=False)
_MOST_LISTED = 12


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
    call.documents.put(call.unsent_folder + PASTED.name, None)


def pick(call: Call[T]) -> None:
    # A text area would change the line ends, and with them the text that was previewed.
    picked = text_files.picked(call).replace("\r\n", "\n").replace("\r", "\n")
    LONGEST.check(picked)
    call.set_state(PasteBox(is_open=True))
    call.fill(PASTED.name, picked)


def take(call: Call[T]) -> None:
    text.turn_to(call, text.add(call, call[PASTED]))


@lru_cache(maxsize=1)
def scenes_in(pasted: str) -> tuple[scenes.Scene, ...]:
    return scenes.of(scenes.tidy(pasted))


def preview(call: Call[T]) -> Node:
    words, mine, pasted = call.words, call.notes, scenes.tidy(call[PASTED])
    found, fate = scenes_in(call[PASTED]), ""
    if pasted.strip() in mine:
        fate = words("adventure.already_here")
    elif scenes.is_new_edition(mine, pasted):
        fate = words("adventure.replaces")
    elif mine:
        fate = words("adventure.comes_after")
    replaced = {
        s.title: s.text.strip() for s in scenes.of(mine) if fate == words("adventure.replaces")
    }

    def listed(scene: scenes.Scene) -> Node:
        was = replaced.get(scene.title)
        key = "adventure.scene_new" if was is None else "adventure.scene_replaces"
        remark = bool(replaced) and was != scene.text.strip() and [" ", h.small[words(key)]]
        return h.li[h.bdi[contents.title(words, scene)], remark]

    titles = [listed(scene) for scene in found[:_MOST_LISTED]]
    return h.div(".plate")[
        h.p(".heading")[words("adventure.so_many_scenes", count=len(found))],
        fate and h.p(".callout")[fate],
        h.ol[titles, len(found) > _MOST_LISTED and h.li["…"]],
    ]


def opener(call: Call[T], caption: str) -> Node:
    return parts.button(call.words(caption), "paste", data_paste=True, data_icon=Icon.COPY)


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


def panel(call: Call[T]) -> Node:
    """For a game that reads no enemies from a text. Closed, it is the button that opens it."""
    if not is_open(call):
        return parts.buttons(opener(call, "adventure.paste"))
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
