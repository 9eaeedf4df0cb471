"""What a game adds to the live table. This much serves any game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from htpy import Node

from rulebook.dice import FaceSource, ScriptedFaces, parse, roll_formula
from rulebook.dice.rolling import CalledTotal
from rulebook.errors import RulesError
from rulebook.sharing.live.letters import Asked, Deed, ToTable
from rulebook.sharing.live.seats import Guest, Host, Undealt
from rulebook.stored.record import OpenRoll, Record, Throw
from rulebook.strings import Words
from rulebook.view import audience
from rulebook.view.call import Call, Effects
from rulebook.view.cards import card
from rulebook.view.game import games


class Glance(NamedTuple):
    """The game's part of a player's strip."""

    status: str = ""
    controls: Node = None
    is_own_turn: bool = False
    is_all: bool = False  # the latest news would only repeat the status
    # It keeps its place beside an ask, so a second tap on the ask never lands on it.
    ending: Node = None


class Seating:
    players_view = ""  # the path of a page that a TV can show
    shows_real_dice = True  # the sheet has their field in sight, so the strip's rolls may use it

    def scene(self, call: Call[Any]) -> Any:
        """Data for every device at the table, so nothing that the GM keeps back."""
        return None

    def open_rolls(self, call: Call[Any], host: Host) -> Sequence[OpenRoll]:
        return [each.roll for each in host.rolls]

    def is_asked(self, record: Record) -> bool:
        """Whether a hero's throw in this roll of the GM's is for their player to make."""
        return True

    def about(self, record: Record, side: int) -> str:
        """What the player who makes this throw of the record is told that it is for."""
        told = record.for_players
        return told.about if told and told.heros_throw else ""

    def answers(self, record: Record, asked: Asked) -> bool:
        """Whether a roll on the player's sheet is the one that was asked for."""
        return (record.title, record.throws[0].formula) == (asked.title, asked.formula)

    def covert(self, sheet: Any) -> tuple[str, str] | None:
        """The title and formula of the roll that goes with a whisper."""
        return None

    def awaits_approval(self, sheet: Any, *, is_new: bool) -> bool:
        return False

    def objection(self, call: Call[Any], sheet: Any) -> str:
        """What the GM should know before approving it."""
        return ""

    def lacking(self, sheet: Any) -> Sequence[str]:
        """The names of the weapons that have no dice yet, which approving would not give them."""
        return ()

    def aimed(self, deed: Deed, guest: Guest, action: str) -> Deed:
        """With all that the GM needs to play it as part of the player's turn."""
        return deed

    def play(self, call: Call[Any], who: str, deed: Deed) -> None:
        """On the GM's device, a deed that names a moment. A RulesError says why it can't count."""
        raise RulesError("wrong_moment")

    def deliveries(self, call: Call[Any]) -> Node:
        """The GM's cards for what one player has handed to another, whose buttons `deliver` it."""
        return None

    def deliver(self, call: Call[Any], giver: str, handed: str, hero: str) -> None:
        raise RulesError("wrong_moment")

    def dealing(self, call: Call[Any], roll: Undealt) -> Node:
        """What is on the GM's card for it, whose buttons `deal` it."""
        return None

    def deal(self, call: Call[Any], roll: str, target: str) -> None:
        raise RulesError("wrong_moment")

    def reaction(self, call: Call[Any]) -> Node:
        """What the GM may still do about the deed that was just played."""
        return None

    def react(self, call: Call[Any]) -> None:
        raise RulesError("wrong_moment")

    def glance(self, call: Call[Any], guest: Guest) -> Glance:
        return Glance()

    def overview(self, words: Words, table: ToTable) -> Node:
        return [card(words, roll.as_record()) for roll in table.rolls]


@cache
def seating_of(game: str) -> Seating:
    module = games()[game].seating
    return import_module(module).SEATING if module else Seating()


def attempted(call: Call[Any], work: Callable[[Call[Any]], object], **changes: Any) -> Call[Any]:
    """Do it on a copy of the call. Nothing counts until the copy is `adopted`."""
    fresh: dict[str, Any] = {
        "effects": Effects(),
        "announced": {},
        "throws_were_real": [],
        "throws_begun": 0,
        "throws_typed": set(),
    }
    trial = replace(call, documents=call.documents.trial(), is_drawing=False, **fresh | changes)
    work(trial)
    return trial


def adopted(call: Call[Any], trial: Call[Any]) -> None:
    call.documents.written.update(trial.documents.written)
    call.documents.saved_characters |= trial.documents.saved_characters
    call.effects.rolls += trial.effects.rolls


def done(call: Call[Any], work: Callable[[Call[Any]], object]) -> None:
    """All of it, with the players told what they may know; or, after a RulesError, none of it."""
    trial = attempted(call, work)
    audience.settle(trial)
    adopted(call, trial)


def _constant(formula: str) -> int:
    lowest = roll_formula(parse(formula), lambda _: 1)
    return lowest.total - len(lowest.faces)


def source_of(throw: Throw, formula: str = "") -> FaceSource:
    """The same dice again, for a formula that may add something else to them."""
    if throw.called is None:
        return ScriptedFaces(throw.faces)
    return CalledTotal(
        throw.called + (_constant(formula) - _constant(throw.formula) if formula else 0)
    )


def is_real(record: Record) -> bool:
    return "ui.real_dice_used" in record.notes
