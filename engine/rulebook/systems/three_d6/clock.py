"""Game time: free in normal time, phase by phase in combat."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from rulebook.bounds import AtMost, Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name
from rulebook.systems.three_d6.time import MINUTE, PHASE, ROUND

Seconds = Annotated[int, Range(0, 10**12)]


@dataclass(frozen=True)
class LongAction:
    id: Id
    name: Name
    ends_at: Seconds


@dataclass(frozen=True)
class Extra:
    """Someone in the fight who has no sheet."""

    id: Id
    name: Name


class Moment(NamedTuple):
    """A place in combat time. Each count starts from 1; rounds run on through the minutes."""

    minute: int
    round: int
    phase: int


@dataclass(frozen=True)
class Clock:
    now: Seconds = 0
    combat_since: Seconds | None = None
    acted: tuple[Id, ...] = ()
    extras: Annotated[tuple[Extra, ...], roster.COMBATANTS] = ()
    long_actions: Annotated[tuple[LongAction, ...], AtMost(100, "long_actions")] = ()

    def __post_init__(self) -> None:
        roster.require_distinct(self.long_actions)
        Range(0, self.now).check(self.combat_since or 0)

    @property
    def moment(self) -> Moment | None:
        if self.combat_since is None:
            return None
        passed = self.now - self.combat_since
        return Moment(passed // MINUTE + 1, passed // ROUND + 1, passed % ROUND // PHASE + 1)

    def advanced(self, seconds: int) -> "Clock":
        if self.moment and seconds != PHASE:
            raise RulesError("combat_runs_in_phases")
        return replace(self, now=self.now + seconds, acted=())

    def in_combat(self) -> "Clock":
        return self if self.moment else replace(self, combat_since=self.now, acted=())

    def in_normal_time(self) -> "Clock":
        return Clock(self.now, long_actions=self.long_actions)

    def ticked(self, actor_id: str) -> "Clock":
        """Ruling: everyone acts once a phase, so having acted is a yes or a no."""
        return replace(self, acted=tuple(sorted({*self.acted} ^ {actor_id})))

    def starting(self, action_id: str, name: str, seconds: int) -> "Clock":
        action = LongAction(action_id, name, self.now + seconds)
        return replace(self, long_actions=(*self.long_actions, action))

    def time_left(self, action: LongAction) -> int:
        return max(0, action.ends_at - self.now)
