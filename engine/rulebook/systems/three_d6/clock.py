"""Game time: free in normal time, phase by phase in combat."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated, NamedTuple

from rulebook.bounds import AtMost, Range
from rulebook.systems import roster
from rulebook.systems.roster import Id, Name
from rulebook.systems.three_d6.time import MINUTE, PHASE, ROUND
from rulebook.systems.tracking import Beat

SECONDS = Range(0, 10**12)
LONG_ACTIONS = AtMost(100, "long_actions")

Seconds = Annotated[int, SECONDS]


@dataclass(frozen=True)
class LongAction:
    id: Id
    name: Name
    ends_at: Seconds


@dataclass(frozen=True)
class Extra:
    """Someone in the fight who has no sheet. Older clocks have them; new ones take NPCs."""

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
    long_actions: Annotated[tuple[LongAction, ...], LONG_ACTIONS] = ()
    _: KW_ONLY
    present: Annotated[tuple[Id, ...], roster.COMBATANTS] = ()  # of the table's NPCs
    beat: Beat = Beat.HAND  # the last one picked for an effect, and so offered for the next

    def __post_init__(self) -> None:
        roster.require_distinct(self.long_actions)
        Range(0, self.now).check(self.combat_since or 0)

    @property
    def moment(self) -> Moment | None:
        if self.combat_since is None:
            return None
        passed = self.now - self.combat_since
        return Moment(passed // MINUTE + 1, passed // ROUND + 1, passed % ROUND // PHASE + 1)

    def time_left(self, action: LongAction) -> int:
        return max(0, action.ends_at - self.now)

    def finished_since(self, before: "Clock") -> list[LongAction]:
        return [a for a in self.long_actions if before.now < a.ends_at <= self.now]
