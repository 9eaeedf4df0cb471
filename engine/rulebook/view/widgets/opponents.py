"""The two sides of an opposed roll."""

import htpy as h
from htpy import Node

from rulebook.stored.campaign import T
from rulebook.strings import Words
from rulebook.systems.chances import Comparison
from rulebook.view.call import Call


def names(call: Call[T]) -> tuple[str, str]:
    character = call.character
    own = character.name if character else call.options.get("name", "")
    return own, call.options.get("other_name", "")


def split(words: Words, chances: Comparison, tie: str = "ui.tie") -> Node:
    shares = list(
        zip(("success", "tie", "failure"), ("ui.win", tie, "ui.lose"), chances, strict=True)
    )
    return [
        h.div(".split", aria_hidden="true")[
            [h.span(class_=tone, style=f"width:{float(share):.1%}") for tone, _, share in shares]
        ],
        h.p(".shares")[
            [h.span[words(key), " ", h.b[words.percent(share)], " "] for _, key, share in shares]
        ],
    ]
