"""A skill or an attribute as a tile: its name, what is added to it, and the AV that they make."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.three_d6.character import Character, Trait

Pair = tuple[Trait | None, Trait | None]  # a skill and an attribute

_NAMES = Markup("<strong><bdi>%s</bdi></strong> <span>%s%s</span>")
_ADDED = Markup("+ <bdi>%s</bdi> · ")
_NUMERAL = Markup("<b>%s</b>")


def usual_pairs(character: Character) -> tuple[list[Pair], list[Pair]]:
    """Each attribute alone, and each skill with its usual attribute."""
    return (
        [(None, attribute) for attribute in character.attributes],
        [(skill, character.usual_attribute(skill)) for skill in character.skills],
    )


def roll_action(owner: str, pair: Pair) -> str:
    return "/".join(["roll", owner, *(trait.id if trait else "" for trait in pair)])


@lru_cache(maxsize=1024)
def face(words: Words, pair: Pair, av: str) -> Markup:
    """What a `button.tile` holds."""
    first, *added = (trait.name or "?" for trait in pair if trait)
    before, _, after = words("3d6.av_is", av=av).partition(av)
    return _NAMES % (first, _ADDED % added[0] if added else "", before + _NUMERAL % av + after)


def grid(words: Words, attributes: Node, skills: Node) -> Node:
    return [
        h.div(".trait-tiles.skills", role="group", aria_label=words("3d6.skills"))[skills],
        h.div(".trait-tiles", role="group", aria_label=words("3d6.attributes"))[attributes],
    ]
