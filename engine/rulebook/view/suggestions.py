"""The one-tap correction under a refused formula."""

import htpy as h
from htpy import Node

from rulebook.dice.refusal import NotationError
from rulebook.errors import RulesError
from rulebook.strings import Words

ROLLER_FIELD = "formula"  # corrected, it is rolled at once


def button(words: Words, error: RulesError, field_name: str) -> Node:
    """Types what was probably meant into the field; where that is in doubt, offers each reading."""
    readings = error.readings if isinstance(error, NotationError) else ()
    offers = [error.suggestion] if error.suggestion else readings
    if not offers:
        return None
    then = "roll" if field_name == ROLLER_FIELD else None
    caption = words("roller.roll_instead" if then else "roller.use_instead")
    return h.div(".buttons.suggestions")[
        [
            h.button(type="button", data_fill=field_name, value=offer, data_then=then)[
                caption, " ", h.bdi[offer]
            ]
            for offer in offers
        ]
    ]
