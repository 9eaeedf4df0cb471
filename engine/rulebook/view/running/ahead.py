"""What a button would answer, worked out before it is tapped, for a page that waits for Python."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, product
from math import prod
from typing import Any
from zlib import adler32, crc32

from markupsafe import Markup

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.stored.campaign import Table
from rulebook.stored.reading import write_json
from rulebook.view import actions, parts
from rulebook.view.call import Call
from rulebook.view.roller import log
from rulebook.view.roller.outcomes import MOST_OUTCOMES
from rulebook.view.running import supplies

SLICE = 12  # outcomes in one reply, so that a tap never waits long behind them
_BUTTON = re.compile(r'<button(?=[^>]* data-ahead\b)[^>]* value="([^"]*)"')

NewCall = Callable[[str, FaceSource], Call[Table]]
Outcome = dict[str, Any]


def _answer(
    new_call: NewCall, action: str, face: Callable[[int, int], int]
) -> tuple[Outcome | None, list[int]]:
    """The outcome, if the action did nothing but roll, and the sides of the dice that it used."""
    dice: list[int] = []

    def source(sides: int) -> int:
        dice.append(sides)
        return face(len(dice) - 1, sides)

    call = new_call(action, source)
    supplies.settle(call, {})
    values = dict(call.values)
    try:
        result = call.worked_out(actions.perform)
    except RulesError:
        return None, dice
    log.finish(call)
    only_rolled = call.effects.rolls and not call.documents.written and call.values == values
    outcome = {"rolls": call.effects.rolls, "html": parts.rendered(result)}
    return outcome if only_rolled else None, dice


def only_marked(html: Markup) -> list[str]:
    """For authors' tools from before `Call.rolls_ahead`, whose buttons say `data_ahead=True`."""
    return _BUTTON.findall(html)


def table_keys(new_call: NewCall, buttons: Sequence[str]) -> dict[str, str]:
    """A name for each button's table, which stays the same for as long as the table would."""
    keys = {}
    for action in buttons:
        lowest, dice = _answer(new_call, action, lambda *_: 1)
        highest, same_dice = _answer(new_call, action, lambda _, sides: sides)
        if lowest and highest and dice == same_dice and prod(dice) <= MOST_OUTCOMES:
            ends = write_json([action, lowest, highest]).encode(errors="replace")
            keys[action] = f"{crc32(ends):08x}{adler32(ends):08x}"
    return keys


def table_slice(new_call: NewCall, action: str, start: int) -> tuple[list[Outcome] | None, bool]:
    """The next outcomes and whether they are the last. None if they aren't all equally likely."""

    def scripted(faces: Sequence[int]) -> Callable[[int, int], int]:
        return lambda index, _: faces[index] if index < len(faces) else 1

    _, dice = _answer(new_call, action, lambda *_: 1)
    found = []
    for faces in islice(product(*(range(1, sides + 1) for sides in dice)), start, start + SLICE):
        outcome, used = _answer(new_call, action, scripted(faces))
        if outcome is None or used != dice:
            return None, True
        found.append(outcome)
    return found, start + SLICE >= prod(dice)
