"""The latest open rolls, in a small document of their own: the log is long, and tells too much.

It holds only what the filter gave, so the players' page never even reads an enemy's dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from rulebook.bounds import AtMost
from rulebook.errors import RulesError
from rulebook.stored.codec import load
from rulebook.stored.log import SHOWN
from rulebook.stored.reading import read_json, write_json
from rulebook.stored.record import OpenRoll
from rulebook.systems import roster
from rulebook.systems.ddj.table import Table
from rulebook.systems.roster import Id
from rulebook.view.call import Call

FEW = 6
_INITIATIVE = "ddj.initiative"
_NOT_LISTED = (_INITIATIVE, "table.hidden_check")  # the order, or the reveal, says it better


@dataclass(frozen=True)
class _Shown:
    roll: OpenRoll
    step: Id  # the tap, if Undo can take it back
    in_fight: bool
    names: Annotated[tuple[Id, ...], roster.COMBATANTS]  # the NPCs that it speaks of
    tap: Id = field(default="", kw_only=True)


@dataclass(frozen=True)
class _Latest:
    rolls: Annotated[tuple[_Shown, ...], AtMost(roster.CHARACTERS.limit, "items")]


def document(call: Call[Table]) -> str:
    return SHOWN + call.key


def _stored(call: Call[Table]) -> tuple[_Shown, ...]:
    """Newest first. Losing the document costs nothing, so a damaged one counts as empty."""
    text = call.documents.get(document(call))
    try:
        return load(_Latest, read_json(text)).rolls if text else ()
    except RulesError:
        return ()


def _standing(call: Call[Table]) -> list[_Shown]:
    table = call.table
    return [
        roll
        for roll in _stored(call)
        if roll.in_fight == bool(table.fight.round) and all(map(table.is_seen, roll.names))
    ]


def latest(call: Call[Table], count: int = FEW) -> list[OpenRoll]:
    """So many, or all of the last tap's if those are more."""
    rolls = _standing(call)
    together = sum(each.tap == rolls[0].tap for each in rolls)
    return [shown.roll for shown in rolls[: max(count, together)]]


def _is_worth_a_card(roll: OpenRoll) -> bool:
    has_a_result = bool(roll.heros_throw or roll.verdict) or roll.amount is not None
    return has_a_result and roll.title not in _NOT_LISTED


def publish(call: Call[Table], rolls: Sequence[OpenRoll]) -> None:
    """Call it after saving the tap's change, if there is one. A new fight starts a new list."""
    table, last = call.table, call.campaign.step
    fight = table.fight
    step = call.tap if last and last.tap == call.tap else ""

    def shown(roll: OpenRoll) -> _Shown:
        named = [npc.id for npc in fight.npcs if npc.name in roll.about and table.is_seen(npc.id)]
        return _Shown(roll, step, bool(fight.round), tuple(named), tap=call.tap)

    new = [shown(roll) for roll in rolls if _is_worth_a_card(roll)]
    opens_a_fight = fight.nobody_has_acted and any(roll.title == _INITIATIVE for roll in rolls)
    if new or opens_a_fight:
        kept = (*new, *([] if opens_a_fight else _standing(call)))[: max(FEW, len(new))]
        call.documents.put(document(call), write_json(_Latest(kept)))


def withdraw(call: Call[Table], tap: str) -> None:
    """The rolls of a step that was undone."""
    if (kept := tuple(roll for roll in _stored(call) if roll.step != tap)) != _stored(call):
        call.documents.put(document(call), write_json(_Latest(kept)))
