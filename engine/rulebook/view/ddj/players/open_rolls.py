"""The latest open rolls, in a small document of their own: the log is long, and tells too much.

Each is cut down as it is stored, so the players' page never even reads an enemy's dice.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.stored.codec import load
from rulebook.stored.log import SHOWN
from rulebook.stored.reading import read_json, write_json
from rulebook.stored.record import UNTOLD, OpenRoll, Record, Tone
from rulebook.systems import roster
from rulebook.systems.ddj.table import Table
from rulebook.systems.roster import Id
from rulebook.view.call import Call

FEW = 6
_PRIVATE = "ddj.covert_action"  # by the rules, only the GM is told of it
_REROLLED = "ddj.rerolled"


@dataclass(frozen=True)
class _Shown:
    roll: OpenRoll
    step: Id  # the tap, if Undo can take it back


@dataclass(frozen=True)
class _Latest:
    rolls: Annotated[tuple[_Shown, ...], AtMost(roster.CHARACTERS.limit, "items")]


def by_hero(record: Record) -> OpenRoll:
    if record.title == _PRIVATE:
        return UNTOLD
    throw = next(iter(record.throws), None)
    verdict = "" if record.tone is Tone.PLAIN else record.verdict
    return OpenRoll(
        record.title, record.label, throw, None, verdict, record.tone, note=note_of(record)
    )


def note_of(record: Record) -> str:
    """Without it, a reroll would look like a second action."""
    return _REROLLED if _REROLLED in record.notes else ""


def document(call: Call[Table]) -> str:
    return SHOWN + call.key


def _standing(call: Call[Table]) -> list[_Shown]:
    """Newest first. Losing the document costs nothing, so a damaged one counts as empty."""
    text = call.documents.get(document(call))
    try:
        rolls = load(_Latest, read_json(text)).rolls if text else ()
    except RulesError:
        return []
    standing = {"", *(step.tap for step in call.campaign.history)}
    return [roll for roll in rolls if roll.step in standing]


def latest(call: Call[Table]) -> list[OpenRoll]:
    return [shown.roll for shown in _standing(call)]


def show(call: Call[Table], rolls: Iterable[OpenRoll]) -> None:
    """Call it after saving the tap's change, if there is one."""
    history = call.campaign.history
    step = call.tap if history and history[-1].tap == call.tap else ""
    new = [_Shown(roll, step) for roll in rolls if roll != UNTOLD]
    kept = (*new, *_standing(call))[: max(FEW, len(new))]
    call.documents.put(document(call), write_json(_Latest(kept)))
