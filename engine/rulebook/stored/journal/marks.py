"""Which changes count, and for whom, once every mark about them is taken into account."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rulebook.stored.journal.change import Change, Seen, is_spared
from rulebook.stored.journal.commands import CountBoth, CountOnce, LeaveOut, TakeSheet
from rulebook.stored.journal.reading import mark_of


class Verdicts(NamedTuple):
    left_out: list[set[str]]  # for each change: characters, or EVERYONE
    spared: list[tuple[str, ...]]  # those, and the sheets that have it already by another change
    once: list[CountOnce]  # those in force
    paired: set[tuple[str, str]]  # a character and a change's label, however it is counted


def verdicts(changes: Sequence[Change], seen: Seen) -> Verdicts:
    left_out: list[set[str]] = [set() for _ in changes]
    standing = dict(_standing_marks(changes, left_out))
    spared = [set(each) for each in left_out]
    _spare_repeats(changes, standing, spared)

    pairs = [mark for mark in standing.values() if isinstance(mark, CountOnce | CountBoth)][::-1]
    paired = {(p.character, label) for p in pairs for label in (*p.gms, *p.players)}
    once = list(_counted_once(changes, pairs, seen, left_out, spared))
    return Verdicts(
        left_out, [tuple(sorted(each)) if each else () for each in spared], once, paired
    )


def _standing_marks(
    changes: Sequence[Change], left_out: list[set[str]]
) -> Iterator[tuple[int, LeaveOut | CountOnce | CountBoth | TakeSheet]]:
    """From the latest back, since a mark can itself be left out. This fills `left_out`."""
    by_author: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for index, change in enumerate(changes):
        by_author[change.author].append((change.number, index))
    for own in by_author.values():
        own.sort()

    def leave_out(mark: LeaveOut, before: int) -> None:
        own = by_author[mark.author]
        for _, index in own[bisect_left(own, (mark.first,)) : bisect_left(own, (mark.last + 1,))]:
            if index < before:
                left_out[index].add(mark.character)

    for index in reversed(range(len(changes))):
        mark = mark_of(changes[index])
        if mark and not is_spared(left_out[index], mark.character):
            if isinstance(mark, LeaveOut):
                leave_out(mark, index)
            yield index, mark


def _spare_repeats(
    changes: Sequence[Change], standing: Mapping[int, object], spared: list[set[str]]
) -> None:
    """A change may reach a sheet first in a link, or inside a taken sheet, and then come again."""
    came_in_links: dict[tuple[str, int], set[str]] = defaultdict(set)
    taken: dict[str, Seen] = {}
    for index, change in enumerate(changes):
        if came := came_in_links.get((change.author, change.number)):
            spared[index] |= came
        for character in change.sheets:
            if character in taken and change.number <= taken[character].get(change.author, 0):
                spared[index].add(character)
        if change.only:
            came_in_links[change.author, change.number].add(change.only)
        if index in standing and isinstance(mark := standing[index], TakeSheet):
            taken[mark.character] = mark.seen


def _counted_once(
    changes: Sequence[Change],
    pairs: Sequence[CountOnce | CountBoth],
    seen: Seen,
    left_out: Sequence[set[str]],
    spared: list[set[str]],
) -> Iterator[CountOnce]:
    """The side that came first counts: a later change may rest on it, as a pick does on XP."""
    places: dict[str, list[int]] = defaultdict(list)
    for index, change in enumerate(changes if pairs else ()):
        places[change.label].append(index)
    both = (pair for pair in pairs if isinstance(pair, CountBoth))
    used = {(pair.character, label) for pair in both for label in (*pair.gms, *pair.players)}

    def at(labels: Sequence[str], character: str) -> list[int]:
        return [i for label in labels for i in places[label] if character in changes[i].sheets]

    def stands(label: str, character: str) -> bool:
        author, _, number = label.partition(":")
        known = max(seen.get(author, 0), seen.get(f"{author}.{character}", 0))
        is_out = any(is_spared(left_out[index], character) for index in at([label], character))
        is_known = number.isdecimal() and len(number) < 12 and int(number) <= known
        return is_known and not is_out and (character, label) not in used

    for pair in pairs:
        character, labels = pair.character, (*pair.gms, *pair.players)
        if isinstance(pair, CountOnce) and all(stands(label, character) for label in labels):
            used.update((character, label) for label in labels)
            sides = at(pair.gms, character), at(pair.players, character)
            for index in max(sides, key=lambda side: min(side, default=-1)):
                spared[index].add(character)
            yield pair
