"""Initiative, turn order and rounds."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from rulebook.bounds import Range
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Exchange, Face
from rulebook.systems.ddj.checks import MAIN_SIDES
from rulebook.systems.ddj.turn import Turn
from rulebook.systems.roster import Id, Name


@dataclass(frozen=True)
class Place:
    """A fighter's place in the order. Its id is the fighter's."""

    id: Id
    ambush: bool = False
    initiative: Face | None = None
    target: Id = ""  # whom they aimed at last

    @property
    def rank(self) -> tuple[bool, int]:
        """Ruling: ambushers first, each group by its bare d20."""
        return self.ambush, self.initiative or 0


@dataclass(frozen=True)
class Strike:
    """The attack made in this turn."""

    target: Id
    weapon: Name
    exchange: Exchange


@dataclass(frozen=True)
class Fight:
    order: Annotated[tuple[Place, ...], roster.COMBATANTS] = ()
    round: Annotated[int, Range(0, 999_999)] = 0  # 0 until initiative is rolled
    current: Id = ""
    turn: Turn = Turn()
    strike: Strike | None = None

    def __post_init__(self) -> None:
        roster.require_distinct(self.order)
        if self.round or self.current:
            roster.require_known([self.current], self.order)
        if self.strike:
            roster.require_known([self.current, self.strike.target], self.order)

    @property
    def ids(self) -> list[str]:
        return [place.id for place in self.order]

    @property
    def tied(self) -> set[str]:
        ranks = Counter(place.rank for place in self.order)
        return {place.id for place in self.order if place.initiative and ranks[place.rank] > 1}

    def started(self, source: FaceSource) -> "Fight":
        if not self.order:
            raise RulesError("nobody_fights")
        if self.round:
            raise RulesError("wrong_moment")
        rolled = [replace(place, initiative=source(MAIN_SIDES)) for place in self.order]
        order = tuple(sorted(rolled, key=lambda place: place.rank, reverse=True))
        return Fight(order, round=1, current=order[0].id)

    def joined_by(self, newcomers: list[Place], source: FaceSource) -> "Fight":
        """A latecomer rolls at once and slots in; the turn and the round stay as they are."""
        roster.COMBATANTS.check_count(len(self.order) + len(newcomers))
        order = list(self.order)
        for newcomer in newcomers:
            if self.round:
                _slot_in(order, replace(newcomer, initiative=source(MAIN_SIDES)))
            else:
                order.append(newcomer)
        return replace(self, order=tuple(order))

    def with_ambush(self, fighter_id: str, *, ambush: bool) -> "Fight":
        place = replace(roster.find(self.order, fighter_id), ambush=ambush)
        if not self._nobody_has_acted:  # too early to have an order, or too late to change it
            return replace(self, order=roster.put(self.order, place))
        order = list(roster.without(self.order, fighter_id))
        _slot_in(order, place)
        return Fight(tuple(order), self.round, order[0].id)

    @property
    def _nobody_has_acted(self) -> bool:
        return self.round == 1 and self.current == self.order[0].id and self.turn == Turn()

    def aiming_at(self, target_id: str) -> "Fight":
        place = replace(roster.find(self.order, self.current), target=target_id)
        return replace(self, order=roster.put(self.order, place))

    def turn_given_to(self, fighter_id: str) -> "Fight":
        if not self.round:
            raise RulesError("wrong_moment")
        return Fight(self.order, self.round, roster.find(self.order, fighter_id).id)

    def next_turn(self) -> "Fight":
        if not self.round:
            raise RulesError("wrong_moment")
        laps, index = divmod(self.ids.index(self.current) + 1, len(self.order))
        return Fight(self.order, self.round + laps, self.order[index].id)

    def without(self, fighter_id: str) -> "Fight":
        order = roster.without(self.order, fighter_id)
        if not order:
            return Fight()
        fight = self.next_turn() if fighter_id == self.current else self
        strike = fight.strike if fight.strike and fight.strike.target != fighter_id else None
        return replace(fight, order=order, strike=strike)

    def moved(self, fighter_id: str, steps: int) -> "Fight":
        place = roster.find(self.order, fighter_id)
        order = list(roster.without(self.order, fighter_id))
        order.insert(max(0, self.order.index(place) + steps), place)
        fight = replace(self, order=tuple(order))
        # Settling a tie before anyone has acted also settles who begins.
        return fight.turn_given_to(order[0].id) if self._nobody_has_acted else fight


def _slot_in(order: list[Place], place: Place) -> None:
    slower = (index for index, other in enumerate(order) if other.rank < place.rank)
    order.insert(next(slower, len(order)), place)
