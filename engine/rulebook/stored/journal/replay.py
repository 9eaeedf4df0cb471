"""Making a state follow another list of changes: back to where the lists part, then forward."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import State, Table
from rulebook.stored.codec import load
from rulebook.stored.journal import marks
from rulebook.stored.journal.applying import given_again, sparing, with_all
from rulebook.stored.journal.change import EVERYONE, Change, Entry, Seen, covers, is_spared
from rulebook.stored.journal.commands import PutRecord, TakeSheet
from rulebook.stored.journal.reading import mark_of, on_sheet
from rulebook.stored.patch import difference, packed, patched
from rulebook.systems.commands import Command
from rulebook.systems.policy import policy_of

Key = tuple[str, int, str]


@dataclass(frozen=True)
class Outcome:
    before: State[Table]
    after: State[Table]
    refusal: RulesError | None


@dataclass(frozen=True)
class Replay:
    """A state with the entries that led to it."""

    state: State[Table]
    entries: tuple[Entry, ...] = ()
    sealed: int = 0  # so many of the first entries can't be taken back
    outcomes: Mapping[Key, Outcome] = field(default_factory=dict)  # of those just applied

    @property
    def changes(self) -> list[Change]:
        return [entry.change for entry in self.entries]

    def can_follow(self, changes: Sequence[Change], seen: Seen) -> bool:
        spared = marks.verdicts(changes, seen).spared
        return self._shared_length(changes, spared) >= self.sealed

    def following(self, changes: Sequence[Change], seen: Seen) -> Self:
        """The sealed entries must come first among these. They stay as they are."""
        spared = marks.verdicts(changes, seen).spared
        start = self._shared_length(changes, spared, self.sealed)
        state, entries = self.state, list(self.entries[:start])
        for entry in reversed(self.entries[start:]):
            state = _taken_back(state, entry)
        outcomes = dict(self.outcomes)
        for index in range(start, len(changes)):
            change, kept_from = changes[index], spared[index]
            after, refusal = _after(state, entries, changes, kept_from, seen)
            back, code = packed(difference(after, state)), refusal.code if refusal else ""
            entries.append(Entry(change, back=back or (), spared=kept_from, refused=code))
            outcomes[change.key] = Outcome(state, after, refusal)
            state = after
        return replace(self, state=state, entries=tuple(entries), outcomes=outcomes)

    def _shared_length(
        self, changes: Sequence[Change], spared: Sequence[tuple[str, ...]], start: int = 0
    ) -> int:
        most = min(len(self.entries), len(changes))
        for index in range(start, most):
            entry = self.entries[index]
            if entry.change.key != changes[index].key or entry.spared != spared[index]:
                return index
        return most


def _taken_back(state: State[Table], entry: Entry) -> State[Table]:
    if not entry.back:
        return state
    try:
        return load(State, patched(state, entry.back), type(state.table))
    except RulesError:
        raise DataError("undo_damaged") from None


def _after(
    state: State[Table],
    earlier: Sequence[Entry],
    changes: Sequence[Change],
    spared: tuple[str, ...],
    seen: Seen,
) -> tuple[State[Table], RulesError | None]:
    change = changes[len(earlier)]
    if EVERYONE in spared or (spared and change.only):
        return state, None
    mark, refusal = mark_of(change), None
    try:
        if isinstance(mark, TakeSheet):
            after = _taken(state, mark, earlier, changes, seen)
        else:
            after = state if mark else given_again(state, change)
    except RulesError as error:
        after, refusal = with_all(state, _still_due(state, change, earlier), change), error
    return sparing(state, after, spared) if spared else after, refusal


def _still_due(
    state: State[Table], change: Change, earlier: Sequence[Entry]
) -> list[Command[Table]]:
    """A wound or an award outlives the fight that it came from, unless both devices gave it."""
    kind, is_repeat = type(state.table), is_void(type(state.table), change, earlier)
    commands = (each for who in change.sheets for each in on_sheet(kind, change, who))
    return [command for command in commands if policy_of(kind).move(command) and not is_repeat]


def is_void(kind: type[Table], change: Change, earlier: Sequence[Entry]) -> bool:
    """Whether a refused change leaves nothing on any sheet."""
    return change.name in policy_of(kind).whole_or_nothing or is_done_twice(change, earlier)


def is_done_twice(change: Change, earlier: Sequence[Entry]) -> bool:
    return bool(change.moment) and any(
        (entry.change.name, entry.change.moment) == (change.name, change.moment)
        and entry.change.author != change.author
        and not entry.refused
        and EVERYONE not in entry.spared
        for entry in earlier
    )


def _taken(
    state: State[Table],
    take: TakeSheet,
    earlier: Sequence[Entry],
    changes: Sequence[Change],
    seen: Seen,
) -> State[Table]:
    change, who = changes[len(earlier)], take.character
    standing = (entry.change for entry in earlier if entry.counts_for(who) and not entry.refused)
    if not all(covers(take.seen, needed_for(each)) for each in standing):
        raise DataError("sheet_outdated")
    after = given_again(state, replace(change, command=["PutRecord", "characters", take.data]))
    return with_all(after, _not_in(take, earlier, changes, seen, type(state.table)), change)


def needed_for(change: Change) -> Seen:
    """What another device must have seen to do without this change's sheets, by author."""
    own = {change.author: change.number} if change.brings else {}
    take = mark_of(change)
    return {**take.missing, **own} if isinstance(take, TakeSheet) else own


def _not_in(
    take: TakeSheet,
    earlier: Sequence[Entry],
    changes: Sequence[Change],
    seen: Seen,
    kind: type[Table],
) -> Iterator[Command[Table]]:
    """What a taken sheet lacks: changes that it has not seen, and marks about those that it has."""
    who, policy = take.character, policy_of(kind)
    about = [each for each in changes if who in each.sheets]
    inside = [each for each in about if each.number <= take.seen.get(each.author, 0)]
    outside = [each for each in about if each.number > take.seen.get(each.author, 0)]
    was = marks.verdicts(_without_takes(inside), take.seen).spared
    ordered = _without_takes([*inside, *outside])
    now = marks.verdicts(ordered, seen).spared
    done = {
        entry.change.key
        for index, entry in enumerate(earlier)
        if not (entry.refused and is_void(kind, entry.change, earlier[:index]))
    }
    for index, each in enumerate(ordered):
        counts = not is_spared(now[index], who)
        counted = index < len(was) and not is_spared(was[index], who)
        if counts == counted or each.key not in done:
            continue
        for command in on_sheet(kind, each, who):
            if counts:
                yield command
            elif move := policy.move(command):
                yield policy.moving(who, move._replace(amount=-move.amount))


def _without_takes(changes: Sequence[Change]) -> list[Change]:
    return [each for each in changes if each.name not in (TakeSheet.__name__, PutRecord.__name__)]
