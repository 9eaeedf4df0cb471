"""Woody and Vanya of the book's example, and an adventure for them. The numbers are made up."""

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, Trait
from rulebook.systems.three_d6.party_commands import AddCharacters
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.adventure import text
from rulebook.view.call import Call
from rulebook.view.party import members

_SAMPLES = {
    "woody": ({"com": 3, "men": 2}, {"hide": 3, "locks": 2}),
    "vanya": ({"com": 4, "men": 2}, {"perception": 2, "climbing": 1}),
}
_FACES = {"woody": ("key", "amber"), "vanya": ("shield", "blue")}
_USUAL = {"hide": "com", "locks": "men", "perception": "men", "climbing": "com"}


def load(call: Call[Table]) -> None:
    def traits(values: dict[str, int]) -> tuple[Trait, ...]:
        return tuple(
            Trait(key, call.words(f"3d6.sample_{key}"), value, usual=_USUAL.get(key, ""))
            for key, value in values.items()
        )

    samples = tuple(
        Character(
            members.sample_id(call),
            call.words(f"3d6.sample_{name}"),
            *map(traits, numbers),
            emblem=_FACES[name][0],
            colour=_FACES[name][1],
        )
        for name, numbers in _SAMPLES.items()
    )
    members.add_samples(call, AddCharacters(samples))


def load_adventure(call: Call[Table]) -> None:
    """It names the sample party's skills, so they come too unless there is a party."""
    text.turn_to(call, text.add(call, call.words("adventure.sample_3d6")))
    if not call.table.characters:
        load(call)


def offer(words: Words) -> Node:
    return [
        parts.note(words("table.empty_party")),
        parts.buttons(
            parts.button(words("table.load_sample"), "sample", "primary"),
            h.a(".button", href="#party")[words("3d6.own_party")],
        ),
    ]
