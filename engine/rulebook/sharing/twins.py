"""With no connection, a GM and a player both write down the same wound. It counts once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from rulebook.stored.campaign import Table
from rulebook.stored.journal import marks
from rulebook.stored.journal.change import Change, is_spared
from rulebook.stored.journal.commands import CountOnce, LeaveOut
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.reading import mark_of, on_sheet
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


def _struck_out(
    kind: type[Table], known: Mapping[str, Change], side: Sequence[Change]
) -> Iterator[tuple[Change, Moved]]:
    """Each mark that leaves out somebody else's move, with that move."""
    for change in side:
        mark = mark_of(change)
        if isinstance(mark, LeaveOut) and mark.author != change.author:
            moves = moves_in(kind, filter(None, [known.get(f"{mark.author}:{mark.first}")]))
            yield from ((change, each) for each in moves if each.character == mark.character)


def both_left_out(
    journal: Journal, mine: Sequence[Change], news: Sequence[Change]
) -> list[tuple[Change, Moved]]:
    """Two readers each kept one note of a wound and left out the other, which would leave none.

    Gives the marks that must give way, so that the GM's note stands.
    """
    kind, known = type(journal.state.table), {c.label: c for c in journal.replay.changes}
    ours, theirs = (list(_struck_out(kind, known, side)) for side in (mine, news))

    def are_rivals(one: Moved, other: Moved) -> bool:
        return (
            (one.character, one.move.total) == (other.character, other.move.total)
            and one.move.amount * other.move.amount > 0
            and one.change.author != other.change.author
        )

    # A move that both left out is one that neither wants.
    unwanted = {m.change.label for _, m in ours} & {m.change.label for _, m in theirs}
    pairs = (
        min(one, other, key=lambda each: (each[1].change.by_player, each[1].change.author))
        for one, other in product(ours, theirs)
        if are_rivals(one[1], other[1])
        and not unwanted & {one[1].change.label, other[1].change.label}
    )
    return list({mark.key: (mark, moved) for mark, moved in pairs}.values())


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
