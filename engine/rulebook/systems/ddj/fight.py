"""Who is in a fight and on which side, initiative, turn order and rounds."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from rulebook.bounds import AtMost, Range
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.attack import Exchange, Face
from rulebook.systems.ddj.checks import MAIN_SIDES
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.prepared import ENCOUNTERS, LOOT, Npc
from rulebook.systems.ddj.turn import FRESH_TURN, Turn
from rulebook.systems.roster import Id, Name

INITIATIVE = Range(1, MAIN_SIDES)


class Side(StrEnum):
    PARTY = "party"
    ENEMY = "enemy"


class Sight(StrEnum):
    """Whether the players know of a fighter."""

    SHOWN = "shown"
    UNMET = "unmet"  # hidden, and never shown so far
    HIDDEN = "hidden"  # again, after the players had seen them


@dataclass(frozen=True)
class Place:
    """A fighter's side and place in the order. Its id is the fighter's."""

    id: Id
    side: Side
    ambush: bool = False
    initiative: Face | None = None
    target: Id = ""  # whom they attacked last
    _: KW_ONLY
    sight: Sight = Sight.SHOWN
    weapon: Id = ""  # the attack last picked for them

    @property
    def hidden(self) -> bool:
        return self.sight is not Sight.SHOWN

    @property
    def rank(self) -> tuple[bool, int]:
        """Ruling: ambushers first, each group by its bare d20."""
        return self.ambush, self.initiative or 0


@dataclass(frozen=True)
class Strike:
    """The attack made in this turn."""

    target: Id
    weapon_id: Id
    weapon: Name  # as it was called, should it leave the sheet
    exchange: Exchange


UNCLAIMED = AtMost(100, "items")


@dataclass(frozen=True)
class Spoils:
    """What an ended fight offers, until the GM has handed it out."""

    xp: Annotated[int, XP]  # for each
    loot: Annotated[str, AtMost(ENCOUNTERS.limit * (LOOT.limit + 1))]
    heroes: Annotated[tuple[Id, ...], roster.CHARACTERS]  # in it at the end; the GM may add others
    fight: Id = field(default="", kw_only=True)


@dataclass(frozen=True)
class Due:
    """An effect's amount for the turn that has just ended, which the GM may take or let go."""

    fighter: Id
    effect: tracking.Effect


DUE = AtMost(tracking.EFFECTS.limit, "items")


@dataclass(frozen=True)
class Fight:
    order: Annotated[tuple[Place, ...], roster.COMBATANTS] = ()
    npcs: Annotated[tuple[Npc, ...], roster.COMBATANTS] = ()  # everyone not of the party
    round: Annotated[int, Range(0, 999_999)] = 0  # 0 until initiative is rolled
    # The turn under way.
    current: Id = ""
    turn: Turn = FRESH_TURN
    aimed_at: Id = ""
    aimed_with: Id = ""
    strike: Strike | None = None
    _: KW_ONLY
    id: Id = ""  # the same on every device
    fresh_effects: Annotated[tuple[Id, ...], tracking.EFFECTS] = ()  # the actor's, from this turn
    encounters: Annotated[tuple[Id, ...], ENCOUNTERS] = ()  # the prepared ones, as they joined
    downed_act: bool = False  # enemies at 0 HP keep their turns
    spoils: Spoils | None = None  # of the fight before, while there is no other
    unclaimed: Annotated[tuple[Spoils, ...], UNCLAIMED] = ()  # of earlier fights, the latest first
    # In this round: yet to act though above the actor, or done though below.
    out_of_order: Annotated[tuple[Id, ...], roster.COMBATANTS] = ()
    due: Annotated[tuple[Due, ...], DUE] = ()

    def __post_init__(self) -> None:
        roster.require_distinct(self.order)

    @property
    def ids(self) -> list[str]:
        return [place.id for place in self.order]

    @property
    def tied(self) -> set[str]:
        ranks = Counter([place.rank for place in self.order])
        return {place.id for place in self.order if place.initiative and ranks[place.rank] > 1}

    @property
    def met(self) -> set[str]:
        """Those whom the players have seen in this fight."""
        return {p.id for p in self.order if self.round and p.sight is not Sight.UNMET}

    @property
    def passed_over(self) -> set[str]:
        """Downed enemies, unless the GM lets them act."""
        down = set() if self.downed_act else {npc.id for npc in self.npcs if not npc.hp}
        return {place.id for place in self.order if place.side is Side.ENEMY} & down

    @property
    def damage_is_open(self) -> bool:
        return self.strike is not None and self.strike.exchange.damage_is_open

    @property
    def waiting(self) -> list[str]:
        """Those whose turn in this round is still to come, the next one first."""
        ids, odd = self.ids, set(self.out_of_order)
        at = ids.index(self.current)
        return [who for n, who in enumerate(ids) if n != at and (n > at) != (who in odd)]

    @property
    def turn_has_begun(self) -> bool:
        return self.turn != FRESH_TURN or self.strike is not None

    @property
    def nobody_has_acted(self) -> bool:
        at_the_top = self.round == 1 and self.current == self.order[0].id
        return at_the_top and not self.out_of_order and not self.turn_has_begun

    def due_from(self, fighter_id: str, effect_id: str) -> Due:
        for due in self.due:
            if (due.fighter, due.effect.id) == (fighter_id, effect_id):
                return due
        raise RulesError("wrong_moment")

    def _at_turn_of(self, fighter_id: str, in_round: int) -> "Fight":
        return replace(
            self,
            round=in_round,
            current=fighter_id,
            turn=FRESH_TURN,
            aimed_at="",
            aimed_with="",
            strike=None,
            fresh_effects=(),
            out_of_order=(),
        )

    def _awaiting(self, waiting: Collection[str]) -> "Fight":
        """With just these, wherever they stand, to act after the actor in this round."""
        ids, due = self.ids, set(waiting)
        at = ids.index(self.current)
        odd = [who for n, who in enumerate(ids) if n != at and (n > at) != (who in due)]
        return replace(self, out_of_order=tuple(odd))

    def _reordered(self, order: Sequence[Place], moved: Collection[str] = ()) -> "Fight":
        """Ruling: everyone still acts once a round, and an actor who is moved later waits.

        Before anyone has acted, the order also settles who begins.
        """
        fight, actor = replace(self, order=tuple(order)), self.current
        ids = fight.ids
        if self.nobody_has_acted:
            return fight if ids[0] == actor else fight._at_turn_of(ids[0], self.round)
        at, was_at = ids.index(actor), self.ids.index(actor)
        waiting = {*self.waiting, *set(ids[at:]).difference(self.ids)}
        ready = waiting - self.passed_over
        ahead = [who for who in ids[:at] if who in ready]
        is_overtaken = not set(ahead).isdisjoint(self.ids[was_at:])
        if actor in moved and is_overtaken and not self.turn_has_begun:
            return fight._at_turn_of(ahead[0], self.round)._awaiting({actor, *waiting})
        return fight._awaiting(waiting)

    def started(self, source: FaceSource) -> "Fight":
        """Those whose initiative is known keep it."""
        if not self.order:
            raise RulesError("nobody_fights")
        require(not self.round)
        rolled = [replace(p, initiative=p.initiative or source(MAIN_SIDES)) for p in self.order]
        order = tuple(sorted(rolled, key=lambda place: place.rank, reverse=True))
        return replace(self, order=order)._at_turn_of(order[0].id, 1)

    def joined_by(self, newcomers: Sequence[Place], source: FaceSource) -> "Fight":
        """A latecomer rolls at once and slots in. If their place has gone by, they wait a round."""
        everyone = roster.added(self.order, newcomers, roster.COMBATANTS)
        if not self.round:
            waiting = (self.spoils,) if self.spoils else ()
            unclaimed = (*waiting, *self.unclaimed)[: UNCLAIMED.limit]
            return replace(self, order=everyone, spoils=None, unclaimed=unclaimed)
        order = list(self.order)
        for newcomer in newcomers:
            _slot_in(order, replace(newcomer, initiative=source(MAIN_SIDES)))
        return self._reordered(order)

    def with_ambush(self, fighter_id: str, *, ambush: bool) -> "Fight":
        place = replace(roster.find(self.order, fighter_id), ambush=ambush)
        if not self.nobody_has_acted:  # too early to have an order, or too late to change it
            return replace(self, order=roster.put(self.order, place))
        order = list(roster.without(self.order, fighter_id))
        _slot_in(order, place)
        return self._reordered(order)

    def with_hidden(self, fighter_id: str, *, hidden: bool) -> "Fight":
        """Only the GM's own fighters can be hidden."""
        place = roster.find(self.order, roster.find(self.npcs, fighter_id).id)
        if place.hidden == hidden:
            return self
        sight = (Sight.HIDDEN if self.round else Sight.UNMET) if hidden else Sight.SHOWN
        return replace(self, order=roster.put(self.order, replace(place, sight=sight)))

    def with_initiative(self, faces: Mapping[str, int]) -> "Fight":
        """Those whose roll changes slot in anew; the rest keep the order that the GM gave them."""
        for face in faces.values():
            INITIATIVE.check(face)
        places = {who: roster.find(self.order, who) for who in faces}
        changed = [
            replace(place, initiative=faces[who])
            for who, place in places.items()
            if place.initiative != faces[who]
        ]
        by_id = {place.id: place for place in changed}
        if not self.round:
            return replace(self, order=tuple([by_id.get(p.id, p) for p in self.order]))
        order = [place for place in self.order if place.id not in by_id]
        for place in changed:
            _slot_in(order, place)
        return self._reordered(order, by_id)

    def moved(self, fighter_id: str, steps: int) -> "Fight":
        place = roster.find(self.order, fighter_id)
        index = self.ids.index(fighter_id) + steps
        require(self.round and 0 <= index < len(self.order))
        order = list(roster.without(self.order, fighter_id))
        order.insert(index, place)
        return self._reordered(order, [fighter_id])

    def turn_given_to(self, fighter_id: str) -> "Fight":
        """Nobody else loses a turn. Going back to one who has acted puts off a turn not begun."""
        require(self.round and roster.find(self.order, fighter_id).id != self.current)
        waiting = self.waiting
        if fighter_id not in waiting and not self.turn_has_begun:
            waiting.append(self.current)
        return self._at_turn_of(fighter_id, self.round)._awaiting(waiting)

    def next_turn(self) -> "Fight":
        require(self.round)
        if waiting := self.waiting:
            return self._at_turn_of(waiting[0], self.round)._awaiting(waiting)
        return self._at_turn_of(self.order[0].id, self.round + 1)

    def armed_with(self, weapon_id: str) -> "Fight":
        """The actor keeps to it in later turns too."""
        place = replace(roster.find(self.order, self.current), weapon=weapon_id)
        return replace(self, order=roster.put(self.order, place), aimed_with=weapon_id)

    def over(self, spoils: Spoils | None) -> "Fight":
        """Once this fight's spoils are settled, those of an earlier one come up."""
        offers = (
            (spoils, *self.unclaimed) if spoils and (spoils.xp or spoils.loot) else self.unclaimed
        )
        return Fight(spoils=next(iter(offers), None), unclaimed=offers[1:])

    def passed_on(self, among: Collection[str]) -> tuple["Fight", list[str]]:
        """At the next turn that one of these takes, and everyone whose turn has gone by."""
        taking_turns = set(among) - self.passed_over or set(among)
        fight, gone_by = self.next_turn(), [self.current]
        while fight.current not in taking_turns:
            gone_by.append(fight.current)
            fight = fight.next_turn()
        return fight, gone_by

    def keeping(self, staying: Collection[str]) -> "Fight":
        """The fight with only these in it. A leaver's turn passes on, and a strike at them ends."""
        order = tuple([place for place in self.order if place.id in staying])
        if not order:
            return self.over(self.spoils)
        fight, ids = self, {place.id for place in order}
        if self.current not in self.ids or not self.round:
            fight = self._at_turn_of(order[0].id if self.round else "", self.round)
        while fight.round and fight.current not in ids:
            fight = fight.next_turn()
        return replace(
            fight,
            order=order,
            npcs=tuple([npc for npc in self.npcs if npc.id in ids]),
            strike=fight.strike if fight.strike and fight.strike.target in ids else None,
            out_of_order=tuple([who for who in fight.out_of_order if who in ids]),
            due=tuple([each for each in fight.due if each.fighter in ids]),
        )


def _slot_in(order: list[Place], place: Place) -> None:
    rank = place.rank
    slower = (index for index, other in enumerate(order) if other.rank < rank)
    order.insert(next(slower, len(order)), place)
