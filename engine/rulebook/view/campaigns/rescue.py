"""The ways out for stored data that can't be read. Nothing overwrites it until the reader says."""

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.library import CAMPAIGNS
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.call import Call


def offer(words: Words, document: str, *causes: str, afresh: str = "store.afresh") -> Node:
    """`afresh` is the key of the button that removes it, if there is to be one."""
    return h.div(".refusal")[
        [h.p[cause] for cause in causes],
        parts.buttons(
            h.button(type="button", data_rescue=document)[words("store.rescue")],
            afresh and h.button(type="button", data_afresh=document)[words(afresh)],
        ),
    ]


def unreadable(call: Call[T], key: str) -> Node:
    """For a campaign that is damaged as a whole, or comes from a later release."""
    try:
        call.library.read(key)
    except RulesError as error:
        words = call.words
        causes = words("table.unreadable"), error.message(words.language)
        return offer(words, CAMPAIGNS + key, *causes)
    return None
