"""How a fight is likely to go, from many simulated ones. docs/manual/forecast.md has the terms."""

from collections import Counter
from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

from rulebook.bounds import Range
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.attack import BY_THE_BOOK, HouseRules
from rulebook.systems.ddj.prepared import Ambush
from rulebook.systems.ddj.profile import Profile, Steps, finished
from rulebook.systems.ddj.skirmish import MOST_ROUNDS, Assumptions, Skirmish

FIGHTS = 10_000
_ALLOWED_FIGHTS = Range(1, 1_000_000)
_PATIENCE = 300_000  # turns, for any fight at all to end
_SCOUTING_FIGHTS = 400
_SIGMAS = 1.96  # 19 times in 20
_NEVER_ENDS = ("fight_cannot_end", "no_fight_ended")  # among the refusals of `simulate`


class Forecast(NamedTuple):
    win: float
    someone_falls: float  # of the party
    rounds: float  # the mean, of the fights that ended
    falls: tuple[float, ...]  # the risk of each of the party
    hp_left: tuple[float, ...]  # the mean of each of the party
    endless: float  # the share of fights that stalled, or outlasted MOST_ROUNDS
    lengths: tuple[tuple[int, int], ...]  # a number of rounds, and how many fights took it
    fights: int

    @property
    def margin(self) -> float:
        """Any of the chances is within this of the true one, 19 times in 20."""
        return _SIGMAS * sqrt(0.25 / self.fights)


def forecast(
    party: Sequence[Profile],
    enemies: Sequence[Profile],
    dodging: bool = False,
    fights: int = FIGHTS,
    seed: int | None = None,
    *,
    focused: bool = False,
    house: HouseRules = BY_THE_BOOK,
    ambush: str = Ambush.NOBODY,
) -> Forecast:
    """With no seed it takes a fixed one, so that the same setup gives the same figures."""
    roster.COMBATANTS.check_count(len(party) + len(enemies))
    for profile in (*party, *enemies):
        profile.check()
    _ALLOWED_FIGHTS.check(fights)
    if ambush not in tuple(Ambush):
        raise RulesError("unknown_choice").at("ambush")
    assumed = Assumptions(dodging, focused, house, Ambush(ambush))
    return finished(simulate(party, enemies, assumed, fights, seed or 0))


def simulate(
    party: Sequence[Profile],
    enemies: Sequence[Profile],
    assumed: Assumptions,
    fights: int = FIGHTS,
    seed: int = 0,
    *,
    most_work: float = inf,
) -> Steps[Forecast]:
    """Past `most_work` turns it makes do with fewer fights. No figure depends on the pauses."""
    skirmish = Skirmish(party, sorted(enemies), assumed, seed)
    standing, hp, at_first = skirmish.party, skirmish.hp, len(skirmish.party)
    if not (standing and skirmish.enemies):
        raise RulesError("side_is_empty")
    yield from skirmish.prepare()
    if not skirmish.can_end:
        raise RulesError("fight_cannot_end")
    lengths: Counter[int] = Counter()
    stood, left = [0] * len(party), [0] * len(party)
    done = wins = unharmed = 0
    while done < fights and skirmish.work < (most_work if lengths else _PATIENCE):
        rounds = yield from skirmish.fight(max(done / fights, skirmish.work / most_work))
        done += 1
        if rounds:
            lengths[rounds] += 1
            wins += not skirmish.enemies
        unharmed += len(standing) == at_first
        for number in standing:
            stood[number] += 1
            left[number] += hp[number]
    if not lengths:
        raise RulesError("no_fight_ended", fights=done, rounds=MOST_ROUNDS)
    ended = lengths.total()
    return Forecast(
        win=wins / done,
        someone_falls=(done - unharmed) / done,
        rounds=sum(rounds * count for rounds, count in lengths.items()) / ended,
        falls=tuple((done - n) / done if p.hp else 0 for p, n in zip(party, stood, strict=True)),
        hp_left=tuple(total / done for total in left),
        endless=(done - ended) / done,
        lengths=tuple(sorted(lengths.items())),
        fights=done,
    )


class Crowd(NamedTuple):
    """The most of one enemy that the party beats often enough."""

    most: int
    win: float | None  # against that many, unless it is none
    win_with_one_more: float | None  # unless a fight has no room for more
    endless_with_one_more: float = 0  # the share of those fights that is neither won nor lost


class _Chances(NamedTuple):
    win: float
    endless: float


def largest_crowd(
    party: Sequence[Profile],
    enemy: Profile,
    others: Sequence[Profile],
    assumed: Assumptions,
    wanted: float,
    most_work: float = inf,
) -> Steps[Crowd]:
    """Its chances are the very ones that `simulate` gives for those fights."""
    known: dict[int, _Chances] = {}

    def chances(count: int, fights: int, work: float) -> Steps[_Chances]:
        enemies = [*others, *[enemy] * count]
        try:
            found = yield from simulate(party, enemies, assumed, fights, most_work=work)
        except RulesError as error:
            return _Chances(win=0, endless=float(error.code in _NEVER_ENDS))
        return _Chances(found.win, found.endless)

    def full(count: int) -> Steps[float]:
        if count not in known:
            known[count] = yield from chances(count, FIGHTS, most_work)
        return known[count].win

    room = roster.COMBATANTS.limit - len(party) - len(others)
    few, many = 0, room + 1  # the answer is at least the first, and less than the second
    while many - few > 1:
        count = min(2 * few + 1, (few + many) // 2)
        share = _SCOUTING_FIGHTS / FIGHTS
        rough = yield from chances(count, _SCOUTING_FIGHTS, most_work * share)
        few, many = (count, many) if rough.win >= wanted else (few, count)
    while few and (yield from full(few)) < wanted:
        few -= 1
    while few < room and (yield from full(few + 1)) >= wanted:
        few += 1
    return Crowd(few, known[few].win if few else None, *known.get(few + 1, (None, 0)))
