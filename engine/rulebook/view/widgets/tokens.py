"""A face for everyone: a hero's emblem on their colour, or an enemy's initials."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Protocol

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.commands import require
from rulebook.systems.emblem_commands import PickColour, PickEmblem
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.widgets import instruments
from rulebook.view.widgets.icons import Icon

# The keys are stored. One that this edition doesn't know shows as if none were picked.
EMBLEMS = {
    "sword": Icon.PLAY,
    "bow": Icon.BOW,
    "axe": Icon.AXE,
    "hammer": Icon.HAMMER,
    "shield": Icon.ARMOUR,
    "staff": Icon.STAFF,
    "fire": Icon.FIRE,
    "moon": Icon.MOON,
    "book": Icon.BOOK,
    "flask": Icon.FLASK,
    "leaf": Icon.LEAF,
    "paw": Icon.PAW,
    "masks": Icon.CHARISMA,
    "music": Icon.MUSIC,
    "key": Icon.KEY,
    "crown": Icon.CROWN,
    "skull": Icon.SKULL,
    "clover": Icon.LUCK,
}
COLOURS = ("green", "blue", "violet", "amber", "rose", "slate")  # red is for enemies

_TOKEN = Markup('<span class="token %s" aria-hidden="true" data-initials="%s"></span>')
_EMBLEM = Markup('<span class="token %s" data-icon="%s"></span>')


class Face(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def emblem(self) -> str: ...
    @property
    def colour(self) -> str: ...


@dataclass(frozen=True)
class Unmade:
    """A screen's state: the face picked for a character who doesn't exist yet, so has no id."""

    id: str = ""
    name: str = ""
    emblem: str = ""
    colour: str = ""


def initials(name: str) -> str:
    """The first letter, with the number that tells one of a pack from the rest: G2."""
    letter = next(filter(str.isalnum, name), "?").upper()[0]
    *before, last = name.split() or [""]
    return letter + (last if before and last.isdecimal() and len(last) <= 2 else "")


def colour_of(face: Face) -> str:
    """Until one is picked it follows from the id, so every device shows the same."""
    by_id = COLOURS[sum(face.id.encode()) % len(COLOURS)]
    return face.colour if face.colour in COLOURS else by_id


@lru_cache(maxsize=512)
def drawn(name: str, colour: str, emblem: str = "") -> Markup:
    """Only a picture: write the name beside it."""
    if emblem in EMBLEMS:
        return _EMBLEM % (colour, EMBLEMS[emblem])
    return _TOKEN % (colour, initials(name))


def of_hero(face: Face) -> Markup:
    return drawn(face.name, colour_of(face), face.emblem)


def of_npc(name: str, *, is_enemy: bool = True) -> Markup:
    return drawn(name, "npc enemy" if is_enemy else "npc slate")


@lru_cache(maxsize=8)
def choices(words: Words, owner: str, emblem: str, colour: str) -> Markup:
    """Their actions are `emblem/OWNER/KEY` and `colour/OWNER/KEY`."""

    def choice(kind: str, key: str, picked: str, picture: Markup) -> Node:
        name, is_picked = words(f"emblems.{key}"), str(key == picked).lower()
        action = f"{kind}/{owner}/{key}"
        return parts.button(picture, action, title=name, aria_label=name, aria_pressed=is_picked)

    colours = [choice("colour", key, colour, _TOKEN % (key, "")) for key in COLOURS]
    emblems = [choice("emblem", key, emblem, drawn("", colour, key)) for key in EMBLEMS]
    group = h.div(".emblems", role="group", aria_label=words("emblems.title"))
    return Markup(group[colours, emblems])


def portrait(call: Call[Any], face: Face) -> Node:
    """The large token of a sheet, which opens the choice of emblem and colour."""
    title = call.words("emblems.title")
    return instruments.popup(
        f"{call.uid}-{face.id}-emblem",
        of_hero(face),
        h.p(".subtitle")[title],
        choices(call.words, face.id, face.emblem, colour_of(face)),
        style="portrait",
        stays_open=True,
        aria_label=title,
    )


def _pick_emblem(call: Call[Any], character: str, emblem: str) -> None:
    require(emblem in EMBLEMS)
    if character:
        call.do(PickEmblem(character, emblem), call.table.sheet(character).name)
    else:
        call.set_state(replace(call.state(Unmade), emblem=emblem))


def _pick_colour(call: Call[Any], character: str, colour: str) -> None:
    require(colour in COLOURS)
    if character:
        call.do(PickColour(character, colour), call.table.sheet(character).name)
    else:
        call.set_state(replace(call.state(Unmade), colour=colour))


ACTIONS: dict[str, Action[Any]] = {
    "emblem": takes(_pick_emblem, str, str),
    "colour": takes(_pick_colour, str, str),
}
