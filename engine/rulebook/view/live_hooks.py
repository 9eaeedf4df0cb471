"""Where the other screens meet the live table, whose code only a live campaign imports."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from htpy import Node

from rulebook.stored.record import OpenRoll
from rulebook.view.call import Call

VERB = "live-"  # begins each of its actions, which any tool of the table can perform


def _module(name: str) -> Any:
    return import_module(f"rulebook.view.live.{name}")


def _is_live(call: Call[Any]) -> bool:
    return call.tool.at_table and call.campaign.live


def action(call: Call[Any], verb: str) -> Any:
    return _module("actions").ACTIONS.get(verb.removeprefix(VERB)) if _is_live(call) else None


def after_action(call: Call[Any], typed: Mapping[str, str], result: Node) -> Node:
    """A player's rolls go to the GM, and a GM's rolls for a player go to that player's phone."""
    if not (call.effects.rolls and _is_live(call)) or call.action.startswith(VERB):
        return result
    if call.tool.players_own:
        _module("deeds").report(call)
        return result
    asked: Node = _module("asks").instead(call, typed)
    return asked or result


def strip(call: Call[Any]) -> Node:
    """It stands under the bar, at a fixed height."""
    own = "seat_strip" if call.tool.players_own else "gm_strip"
    drawn: Node = _is_live(call) and _module(own).draw(call)
    return drawn


def who_is_here(call: Call[Any]) -> str:
    """For the bar."""
    return str(_module("reach").who_is_here(call)) if _is_live(call) else ""


def lobby(call: Call[Any]) -> Node:
    """In place of the sheet, until the player has asked for a seat and has a character."""
    drawn: Node = _is_live(call) and _module("lobby").draw(call)
    return drawn


def told_by_the_gm(call: Call[Any]) -> Any:
    """On a device that has joined a table: the GM's last letter to all, and why none comes."""
    return _module("reach").watched(call) if _is_live(call) else None


def has_the_gm(call: Call[Any]) -> bool:
    """Whether the open sheet travels to a GM by itself, so that nobody need send a link."""
    return _is_live(call) and bool(_module("reach").has_the_gm(call))


def is_seated(call: Call[Any], character: str) -> bool:
    """On a GM's device: whether this sheet travels to its player by itself."""
    return _is_live(call) and bool(_module("roles").is_seated(call, character))


def consent(call: Call[Any], address: Any) -> Node:
    drawn: Node = _module("reach").consent(call.words, address.relays)
    return drawn


def join(call: Call[Any], game: str, address: Any) -> None:
    _module("lobby").join(call, game, address)


def publish(call: Call[Any], rolls: Sequence[OpenRoll]) -> None:
    """For a game that keeps no open rolls of its own."""
    if _is_live(call):
        _module("roles").publish(call, rolls)


def withdraw(call: Call[Any], tap: str) -> None:
    if _is_live(call):
        _module("roles").withdraw(call, tap)


def awaits(call: Call[Any], title: str) -> bool:
    """Whether the players have been asked for such a roll, and have yet to make it."""
    return _is_live(call) and bool(_module("asks").is_open(call, title))
