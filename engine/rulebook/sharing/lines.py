"""What a meeting would do, a line for each thing that a reader may want to know or leave out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rulebook.errors import DataError, RulesError
from rulebook.sharing.twins import Moved, moves_in
from rulebook.stored.campaign import State, Table
from rulebook.stored.journal import marks
from rulebook.stored.journal.change import EVERYONE, Change, is_spared
from rulebook.stored.journal.commands import CountBoth, CountOnce, LeaveOut
from rulebook.stored.journal.journal import Journal
from rulebook.stored.journal.reading import ABOUT_CHANGES, mark_of
from rulebook.systems.policy import Move

_LISTED_SINGLY = 3  # more moves of one total than this make one line


class Kind(StrEnum):
    MOVE = "move"
    ONCE = "once"  # a move that both sides wrote down
    BOTH = "both"  # such a move, which the other side has marked as two different ones
    UNDONE = "undone"  # a move that was here already, and has been withdrawn
    EDIT = "edit"
    REFUSED = "refused"


class Spot(NamedTuple):
    """A field of a record, a record that came or went, or a whole part."""

    part: str
    record: str = ""
    field: str = ""


class Line(NamedTuple):
    kind: Kind
    character: str  # empty where it is about no sheet
    changes: tuple[Change, ...] = ()
    is_mine: bool = False  # it was here already
    move: Move | None = None
    pairs: tuple[CountOnce, ...] = ()
    spots: tuple[Spot, ...] = ()
    refusal: RulesError | None = None
    instead: Change | None = None  # the same step of play from another device, which stands

    @property
    def name(self) -> str:
        first = self.changes[0].label if self.changes else ""
        return f"{self.kind}-{self.character}-{first}".replace(":", "-")

    @property
    def marks(self) -> list[tuple[LeaveOut | CountBoth, Sequence[str]]]:
        """Those that say no to it, each with the sheets that it is about."""
        if self.kind is Kind.ONCE:
            return [(CountBoth(*pair), [pair.character]) for pair in self.pairs]
        if self.kind not in (Kind.MOVE, Kind.EDIT):
            return []
        whom = self.character
        return [
            (LeaveOut(c.author, c.number, c.number, whom or EVERYONE), [whom] if whom else c.sheets)
            for c in self.changes
        ]


def is_mark(change: Change) -> bool:
    return change.name in ABOUT_CHANGES


def of(here: Journal, met: Journal, mine: Sequence[Change], news: Sequence[Change]) -> list[Line]:
    refusals = list(_refusals(here, met, [*mine, *news]))
    repeated = {line.instead.key for line in refusals if line.instead and line.is_mine}
    moves = _moves(here, met, mine, [change for change in news if change.key not in repeated])
    return [*moves, *_edits(here, met, news), *refusals]


def _moves(
    here: Journal, met: Journal, mine: Sequence[Change], news: Sequence[Change]
) -> Iterator[Line]:
    kind, changes = type(met.state.table), met.replay.changes
    verdicts = marks.verdicts(changes, met.seen)
    out = {c.key: each for c, each in zip(changes, verdicts.left_out, strict=True)}
    pairs = {(p.character, label): p for p in verdicts.once for label in (*p.gms, *p.players)}
    entries = {entry.change.key: entry for entry in met.replay.entries}
    outcomes = met.replay.outcomes

    def counts(moved: Moved) -> bool:
        entry, outcome = entries.get(moved.change.key), outcomes.get(moved.change.key)
        came_to_nothing = outcome and outcome.refusal and outcome.before == outcome.after
        return bool(entry and not came_to_nothing and not is_spared(entry.spared, moved.character))

    arrived = list(moves_in(kind, news))
    once: dict[CountOnce, list[Moved]] = defaultdict(list)
    for each in arrived:
        if pair := pairs.get((each.character, each.change.label)):
            once[pair].append(each)
    by_total: dict[tuple[str, str], list[CountOnce]] = defaultdict(list)
    for pair, side in once.items():
        by_total[pair.character, side[0].move.total].append(pair)
    for alike in by_total.values():
        for batch in [alike] if len(alike) > _LISTED_SINGLY else [[pair] for pair in alike]:
            sides = (once[pair] for pair in batch)
            side = [m for s in sides for m in s if m.change.by_player == s[0].change.by_player]
            yield _summed(Kind.ONCE, side)._replace(pairs=tuple(batch))

    told = set(pairs)
    for mark in (mark for mark in map(mark_of, news) if isinstance(mark, CountBoth)):
        gms = moves_in(kind, {c.label: c for c in changes if c.label in mark.gms}.values())
        if side := [m for m in gms if m.character == mark.character and counts(m)]:
            told.update((mark.character, label) for label in (*mark.gms, *mark.players))
            yield _summed(Kind.BOTH, side)

    def alone(moves: Iterable[Moved]) -> list[Moved]:
        return [m for m in moves if (m.character, m.change.label) not in told and counts(m)]

    moved = {(each.character, each.move.total) for each in alone(arrived)}
    beside = [
        m
        for m in alone(moves_in(kind, mine if moved else ()))
        if (m.character, m.move.total) in moved
    ]
    yield from _batched(Kind.MOVE, alone(arrived))
    yield from (line._replace(is_mine=True) for line in _batched(Kind.MOVE, beside))
    newly_out = (e for e in here.replay.entries if out.get(e.change.key, {EVERYONE}) - {*e.spared})
    gone = {e.change.key: e for e in newly_out if e.change.key in out and not e.refused}
    undone = moves_in(kind, (entry.change for entry in gone.values()))
    yield from _batched(
        Kind.UNDONE,
        [
            each
            for each in undone
            if is_spared(out[each.change.key], each.character)
            and not is_spared(gone[each.change.key].spared, each.character)
        ],
    )


def _batched(kind: Kind, moves: Iterable[Moved]) -> Iterator[Line]:
    groups: dict[tuple[str, str, bool], list[Moved]] = defaultdict(list)
    for each in moves:
        groups[each.character, each.move.total, each.move.amount > 0].append(each)
    for group in groups.values():
        batches = [group] if len(group) > _LISTED_SINGLY else [[each] for each in group]
        yield from (_summed(kind, batch) for batch in batches)


def _summed(kind: Kind, moves: Sequence[Moved]) -> Line:
    first, amount = moves[0], sum(each.move.amount for each in moves)
    changes = tuple(each.change for each in moves)
    return Line(kind, first.character, changes, move=Move(first.move.total, amount))


def spots(before: State[Table], after: State[Table]) -> Iterator[Spot]:
    """Where two states differ."""
    was = before.parts
    for name, part in after.parts.items():
        if part is was[name]:
            continue
        if not isinstance(part, tuple):
            yield from [Spot(name)] * (part != was[name])
            continue
        old, new = ({record.id: record for record in side} for side in (was[name], part))
        for key in {**old, **new}:
            if key not in old or key not in new:
                yield Spot(name, key)
            elif old[key] is not new[key]:
                fields = vars(new[key]).items()
                yield from (Spot(name, key, f) for f, v in fields if v != getattr(old[key], f))


def _edits(here: Journal, met: Journal, news: Sequence[Change]) -> Iterator[Line]:
    """Changes that reach the same spot share a line, since the later may rest on the earlier."""
    moved = {(m.change.key, m.character) for m in moves_in(type(met.state.table), news)}
    groups: list[tuple[set[Spot], list[Change]]] = []
    for change in news:
        if (outcome := met.replay.outcomes.get(change.key)) is None:
            continue
        by_sheet: dict[str, set[Spot]] = defaultdict(set)
        for spot in spots(outcome.before, outcome.after):
            by_sheet[_sheet_of(spot)].add(spot)
        for who, reached in by_sheet.items():
            if (change.key, who) not in moved:
                joined = [group for group in groups if group[0] & reached]
                groups = [group for group in groups if not group[0] & reached]
                earlier = [each for _, changes in joined for each in changes]
                groups.append((reached.union(*(s for s, _ in joined)), [*earlier, change]))
    differing = list(spots(here.state, met.state))
    for reached, changes in groups:
        whole = {spot._replace(field="") for spot in reached}
        own = [s for s in differing if s in reached or (not s.field and s in whole)]
        differing = [spot for spot in differing if spot not in own]
        if own:
            yield Line(Kind.EDIT, _sheet_of(own[0]), tuple(changes), spots=tuple(own))
    for who in dict.fromkeys(map(_sheet_of, differing)):
        yield Line(Kind.EDIT, who, spots=tuple(s for s in differing if _sheet_of(s) == who))


def _sheet_of(spot: Spot) -> str:
    return spot.record if spot.part == "characters" else ""


def by_cause(refused: Iterable[Line]) -> list[Line]:
    """Changes of one kind that are refused for one reason share a line."""
    found: dict[object, Line] = {}
    for line in refused:
        first, code = line.changes[0], line.refusal and line.refusal.code
        amount = line.instead and line.instead.retold and line.instead.key
        key = first.name, code, line.is_mine, line.character, bool(line.instead), amount or None
        earlier = found[key].changes if key in found else ()
        found[key] = line._replace(changes=(*earlier, *line.changes))
    return list(found.values())


def _done_elsewhere(met: Journal, change: Change) -> Change | None:
    """At the same moment of play. What it gave the heroes may differ, as an award's amount can."""
    standing = (e.change for e in met.replay.entries if not e.refused and EVERYONE not in e.spared)
    alike = (
        other
        for other in (standing if change.moment else ())
        if (other.name, other.moment) == (change.name, change.moment)
        and other.author != change.author
        and (other.command == change.command or (other.retold and change.retold))
    )
    return next(alike, None)


def _refusals(here: Journal, met: Journal, changes: Sequence[Change]) -> Iterator[Line]:
    known = {entry.change.key: entry for entry in here.replay.entries}
    refused = []
    for change in changes:
        outcome, was = met.replay.outcomes.get(change.key), known.get(change.key)
        if outcome and outcome.refusal and not (was and was.refused) and not is_mark(change):
            who = change.sheets[0] if len(change.sheets) == 1 else ""
            line = Line(Kind.REFUSED, who, (change,), bool(was), refusal=outcome.refusal)
            refused.append(line._replace(instead=_done_elsewhere(met, change)))
    yield from by_cause(refused)
    if not met.replay.can_follow(met.replay.changes, met.seen) and here.replay.can_follow(
        here.replay.changes, here.seen
    ):
        undos = tuple(change for change in changes if change.name == LeaveOut.__name__)
        yield from [Line(Kind.REFUSED, "", undos, refusal=DataError("too_old_to_undo"))] * bool(
            undos
        )
