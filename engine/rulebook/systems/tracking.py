"""Effects and counters. No rule defines them: they record what the GM says."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Annotated
from zlib import crc32

from rulebook import typed
from rulebook.bounds import NAME, AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.roster import Id, Name

COUNTDOWN = Range(1, 999)
COUNT = Range(0, 999_999_999)
EFFECTS = AtMost(20, "items")
COUNTERS = AtMost(20, "items")
EACH_TURN = AtMost(60)


class Beat(StrEnum):
    """What a countdown counts on a game's clock. No rule says, so the GM does."""

    HAND = "hand"
    PHASE = "phase"
    ROUND = "round"
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"


@dataclass(frozen=True)
class Effect:
    id: Id
    name: Name
    countdown: Annotated[int, COUNTDOWN] | None = None  # None lasts until it is dropped
    _: KW_ONLY
    beat: Beat | None = None  # where a clock counts it down
    elapsed: Annotated[int, COUNT] = 0  # seconds, towards the next beat
    shown: bool = False  # to the players, where its owner is an NPC
    each_turn: Annotated[str, EACH_TURN] = ""  # an amount of damage: a number, or dice
    heals: bool = False  # by that amount instead


@dataclass(frozen=True)
class Counter:
    id: Id
    name: Name
    value: Annotated[int, COUNT] = 0


Effects = Annotated[tuple[Effect, ...], EFFECTS]
Counters = Annotated[tuple[Counter, ...], COUNTERS]


def require_name(name: str) -> None:
    NAME.check(name)
    if not typed.plain(name).strip():
        raise RulesError("name_missing")


def renamed(old: str, new: str | None) -> str:
    """None keeps the name. What has none may stay so, but no name can be rubbed out."""
    if new is None or new == old:
        return old
    require_name(new)
    return new


def id_from(name: str, *facts: str) -> str:
    """The same for a GM and a player who both write one thing down, so a sheet gets it once."""
    said = " ".join([*typed.plain(name).casefold().split(), *facts])
    return f"{crc32(said.encode(errors='replace')):08x}"


def with_effect(effects: Sequence[Effect], new: Effect) -> tuple[Effect, ...]:
    require_name(new.name)
    if new.countdown is not None:
        COUNTDOWN.check(new.countdown)
    return roster.added(effects, [] if roster.get(effects, new.id) else [new], EFFECTS)


def counted_down(effects: Iterable[Effect], by: int = 1) -> tuple[Effect, ...]:
    """Every countdown loses `by`, and an effect whose countdown runs out ends."""
    return tuple(
        replace(effect, countdown=effect.countdown - by) if effect.countdown else effect
        for effect in effects
        if effect.countdown is None or effect.countdown > by
    )


def one_counted_down(effects: Sequence[Effect], effect_id: str) -> tuple[Effect, ...]:
    effect = roster.find(effects, effect_id)
    require(effect.countdown)
    left = counted_down([effect])
    return roster.put(effects, left[0]) if left else roster.without(effects, effect_id)


def with_counter(counters: Sequence[Counter], new: Counter) -> tuple[Counter, ...]:
    require_name(new.name)
    COUNT.check(new.value)
    return roster.added(counters, [] if roster.get(counters, new.id) else [new], COUNTERS)


def counter_set(counters: Sequence[Counter], counter_id: str, value: int) -> tuple[Counter, ...]:
    COUNT.check(value)
    return roster.put(counters, replace(roster.find(counters, counter_id), value=value))
