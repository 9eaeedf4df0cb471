"""With no connection, a GM and a player both write down the same wound. It counts once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rulebook.stored.campaign import Table
from rulebook.stored.journal import marks
from rulebook.stored.journal.change import Change, is_spared
from rulebook.stored.journal.commands import CountOnce
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.reading import on_sheet
from rulebook.systems.policy import Move, policy_of


class Moved(NamedTuple):
    change: Change
    character: str
    move: Move


def moves_in(kind: type[Table], changes: Iterable[Change]) -> Iterator[Moved]:
    policy = policy_of(kind)
    for change in changes:
        for who in change.sheets:
            moves = (policy.move(command) for command in on_sheet(kind, change, who))
            yield from (Moved(change, who, move) for move in moves if move and move.amount)


def found(journal: Journal, mine: Sequence[Change], news: Sequence[Change]) -> list[CountOnce]:
    """Between changes that were made apart. The journal holds both lists."""
    changes = journal.replay.changes
    verdicts = marks.verdicts(changes, journal.seen)
    spared = {c.key: each for c, each in zip(changes, verdicts.spared, strict=True)}
    groups: dict[tuple[str, str, bool, bool], tuple[list[Moved], list[Moved]]]
    groups = defaultdict(lambda: ([], []))
    for is_news, side in enumerate((mine, news)):
        for moved in moves_in(type(journal.state.table), side if mine and news else ()):
            change, who, (total, amount) = moved
            is_out = is_spared(spared.get(change.key, (who,)), who)
            if not is_out and (who, change.label) not in verdicts.paired:
                key = who, total, amount > 0, change.by_player == bool(is_news)
                groups[key][change.by_player].append(moved)
    return [
        CountOnce(who, *(tuple(each.change.label for each in side) for side in pair))
        for (who, *_), (gms, players) in sorted(groups.items(), key=lambda item: item[0])
        for pair in _alike(gms, players)
    ]


def _alike(gms: list[Moved], players: list[Moved]) -> Iterator[tuple[list[Moved], list[Moved]]]:
    """Equal amounts; then one amount against a run that adds up to it; then all that is left."""
    for single in gms[:]:
        if twin := next((each for each in players if each.move == single.move), None):
            gms.remove(single)
            players.remove(twin)
            yield [single], [twin]
    for singles, others in ((players, gms), (gms, players)):
        for single in singles[:]:
            if run := _run(others, abs(single.move.amount)):
                pair = others[run], [single]
                del others[run]
                singles.remove(single)
                yield pair if singles is players else pair[::-1]
    if gms and _total(gms) == _total(players):
        yield gms, players


def _total(moves: Iterable[Moved]) -> int:
    return sum(each.move.amount for each in moves)


def _run(moves: Sequence[Moved], amount: int) -> slice | None:
    sums = accumulate((abs(each.move.amount) for each in moves), initial=0)
    ends = {total: index for index, total in enumerate(sums)}
    runs = (
        slice(start, ends[sum_ + amount]) for sum_, start in ends.items() if sum_ + amount in ends
    )
    return next(runs, None)
