"""The list of scenes, which a search narrows."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import AtMost
from rulebook.stored.campaign import T
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.adventure import text
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.scenes import Scene

SEARCH = Text(
    "find",
    "adventure.find",
    longest=AtMost(100),
    hint="adventure.find",
    remembered=False,
    literal=True,
    wide=True,
)
OPEN_ROW = "open-row"
_AROUND = 40  # characters on each side of what was found
_ROW = (
    '<li><button class="line" name="action" value="scene/%d" data-scene="%d"%s>'
    '<span class="name">%s</span></button></li>'
)
_FOUND = Markup("%s <small>…%s<mark>%s</mark>%s…</small>")


def title(words: Words, scene: Scene) -> str:
    name = scene.title or words("adventure.untitled")
    return name if scene.page == 1 else f"{name} ({scene.page})"


def _folded(words: str) -> str:
    return words.replace("İ", "I").lower().replace("ё", "е")  # as long as it was


@lru_cache(maxsize=2)
def _captions(words: Words, scenes: tuple[Scene, ...], wanted: str) -> dict[int, str]:
    found: dict[int, str] = {}
    for index, scene in enumerate(scenes):
        name, body = title(words, scene), scene.body
        if wanted in _folded(name):
            found[index] = Markup.escape(name)
        elif (at := _folded(body).find(wanted)) >= 0:
            end = at + len(wanted)
            around = body[max(0, at - _AROUND) : at], body[at:end], body[end : end + _AROUND]
            found[index] = _FOUND % (name, *around)
    return found


def drawn(call: Call[T]) -> Node:
    words, scenes, place = call.words, text.all_scenes(call), text.place(call)
    wanted = _folded(call.text(SEARCH).strip())
    current = ' aria-current="true"' + " data-show" * (call.scroll_to == OPEN_ROW)
    rows = "".join(
        _ROW % (index, index + 1, current * (index == place), caption)
        for index, caption in _captions(words, scenes, wanted).items()
    )
    return h.div(".scene-list")[
        parts.fields(call, SEARCH),
        h.ol(".lines", aria_label=words("adventure.scenes"))[Markup(rows)],
        not rows and parts.note(words("adventure.not_found")),
    ]
