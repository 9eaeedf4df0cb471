"""A meeting of two copies in sentences: what adds up, or the versions to pick from."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.sharing.envelope import Piece
from rulebook.sharing.lines import Kind, Line, Spot, spots
from rulebook.sharing.plan import Arrival, choice_name
from rulebook.sharing.twins import moves_in
from rulebook.sharing.versions import Take, Version
from rulebook.stored.campaign import State, T, Table
from rulebook.stored.journal.change import Change
from rulebook.stored.journal.reading import on_sheet, words_in
from rulebook.strings import Words, caption
from rulebook.systems import roster
from rulebook.systems.policy import Move
from rulebook.view import parts, scenes
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice
from rulebook.view.sharing.teller import Teller, quoted, teller_of
from rulebook.view.widgets import icons
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.names import listed

_MOST_SENTENCES = 12  # in one line
_ADDING = {Take.THEIRS: "sending.take_new", Take.MINE: "sending.leave_out"}


def _is_own(line: Line) -> bool:
    return line.is_mine and line.kind is Kind.MOVE


def lines(call: Call[T], arrival: Arrival, *, headed: bool) -> Node:
    told = (line for line in arrival.meeting.lines if not _is_own(line))
    return _sections(call, arrival, told, headed=headed)


def own_lines(call: Call[T], arrival: Arrival, *, headed: bool) -> Node:
    """The reader's changes stay. Those that add up with the news are listed."""
    words, meeting = call.words, arrival.meeting
    if own := list(filter(_is_own, meeting.lines)):
        return [parts.note(words("news.yours_too")), _sections(call, arrival, own, headed=headed)]
    return bool(meeting.staying) and parts.note(words("news.yours_stay", count=meeting.staying))


def _sections(call: Call[T], arrival: Arrival, shown: Iterable[Line], *, headed: bool) -> Node:
    """Each character's, then the campaign's own. `headed` puts a name over each character's."""
    meeting, before = arrival.meeting, arrival.here.state
    by_sheet: dict[str, list[Line]] = defaultdict(list)
    for line in shown:
        by_sheet[line.character].append(line)

    def section(who: str) -> Node:
        suggested = meeting.suggested or meeting.after.state
        sheets = [
            s for side in (suggested, before) if (s := roster.get(side.table.characters, who))
        ]
        moved = {line.move.total for line in by_sheet[who] if line.move}
        told = [_line(call, arrival, line, sheets, moved, suggested) for line in by_sheet[who]]
        title = headed and bool(sheets) and h.p(".subtitle")[h.bdi[sheets[0].name]]
        is_any_out = any(
            line.kind is not Kind.ONCE and _is_flipped(call, arrival, line)
            for line in by_sheet[who]
        )
        note = is_any_out and parts.note(call.words("news.out_for_both"))
        return any(told) and [title, h.ul(".changes.plate.lines")[told], note]

    return [section(who) for who in sorted(by_sheet, key=lambda who: not who)]


def _is_flipped(call: Call[T], arrival: Arrival, line: Line) -> bool:
    return call.values.get(choice_name(arrival.number, line.name)) == "on"


def _line(
    call: Call[T],
    arrival: Arrival,
    line: Line,
    sheets: Iterable[object],
    moved: Collection[str],
    after: State[Table],
) -> Node:
    words, teller = call.words, teller_of(arrival.here.campaign.game)
    name = choice_name(arrival.number, line.name)
    is_flipped = _is_flipped(call, arrival, line)
    said: list[Node]
    if line.kind is Kind.EDIT:
        found = teller.in_order(line.spots)
        told = (teller.spot(words, spot, arrival.here.state, after, moved) for spot in found)
        said = _few(words, [sentence for sentences in told for sentence in sentences])
    elif line.move:
        said = [h.p[_move(words, arrival, line, teller.move(words, sheets, line.move), is_flipped)]]
    elif line.instead:
        said = _done_twice(words, teller, line.instead, after.table, len(line.changes))
    else:
        said = _overruled(words, teller, arrival, line, after.table)
        said = said or [*_refusal(words, type(after.table), line), _still_due(words, arrival, line)]
    if not said:
        return None
    flip = "once" if line.kind is Kind.ONCE else "out"
    switch = (
        bool(line.marks)
        and h.label(".flip.button")[
            h.input(".unseen", type="checkbox", name=name, checked=is_flipped),
            words(f"news.flip_{flip}"),
        ]
    )
    style = Kind.ONCE if line.instead else line.kind
    is_out = is_flipped and line.kind is not Kind.ONCE
    return h.li(class_=["line", style, {"left-out": is_out}], id=f"{call.uid}-{name}")[
        icons.drawn(teller.icon(line)), h.div[said], switch
    ]


def _few(words: Words, sentences: list[str]) -> list[Node]:
    distinct = list(dict.fromkeys(sentences))
    more = len(distinct) - _MOST_SENTENCES
    shown = distinct[:_MOST_SENTENCES] + [words("news.and_more", count=more)] * (more > 0)
    return [h.p[sentence] for sentence in shown]


def _move(words: Words, arrival: Arrival, line: Line, what: str, is_flipped: bool) -> Node:
    if line.kind is Kind.ONCE:
        return [h.b[what], " ", words("news.counted_twice" if is_flipped else "news.counted_once")]
    if line.kind is Kind.BOTH:
        return [h.b[what], " ", words(f"news.told_apart_{_sender(arrival)}")]
    if line.kind is Kind.UNDONE:
        return [words(f"news.undone_{_sender(arrival)}"), " ", h.b[what]]
    first, count = line.changes[0], len(line.changes)
    if first.author == arrival.here.campaign.author:
        by = words("news.by_you")
    else:
        by = words("news.by_player" if first.by_player else "news.by_gm")
    times = [", ", words("news.times", count=count)] if count > 1 else None
    return [h.b[what], " ", h.small["· ", by, times]]


def _sender(arrival: Arrival) -> str:
    parcel, is_player = arrival.parcel, arrival.here.campaign.joined
    if arrival.piece:
        return "gm" if parcel.from_gm else "player"
    if parcel.campaign.joined == is_player:
        return "device"
    return "gm" if is_player else "player"


def _done_twice(
    words: Words, teller: Teller, stands: Change, table: Table, count: int
) -> list[Node]:
    """With what it gave, so that nobody gives that again."""
    given: dict[Move, list[Any]] = defaultdict(list)
    for moved in moves_in(type(table), [stands]):
        given[moved.move] += filter(None, [roster.get(table.characters, moved.character)])
    what = words(caption(stands.name)) + f" × {count}" * (count > 1)
    return [
        h.p[words("news.done_twice", what=what)],
        *(
            h.p[h.b[teller.move(words, heroes, move)], ": ", listed(each.name for each in heroes)]
            for move, heroes in given.items()
        ),
    ]


def _overruled(
    words: Words, teller: Teller, arrival: Arrival, line: Line, table: Table
) -> list[Node]:
    who, is_forbidden = line.character, line.refusal and line.refusal.code == "command_forbidden"
    if is_forbidden or (sheet := roster.get(table.characters, who)) is None:
        return []
    commands = [each for change in line.changes for each in on_sheet(type(table), change, who)]
    by_gm = _sender(arrival) == ("gm" if line.is_mine else "player")
    return _few(words, list(teller.overruled(words, commands, sheet, by_gm=by_gm)))


def _refusal(words: Words, kind: type[Table], line: Line) -> list[Node]:
    what = words(caption(line.changes[0].name))
    what += f" × {len(line.changes)}" * (len(line.changes) > 1)
    error = line.refusal
    is_overtaken = error is None or error.code in ("wrong_moment", "gone")
    cause = words("news.overtaken") if is_overtaken or not error else error.message(words.language)
    written = "\n".join(text for change in line.changes for text in words_in(kind, change))
    return [
        h.p[words("news.yours_refused" if line.is_mine else "news.refused", what=what), " ", cause],
        written and h.p(".written")[written],
    ]


def _still_due(words: Words, arrival: Arrival, line: Line) -> Node:
    """Wounds and XP outlive the fight that they came from, and must not be given again."""
    outcomes = (arrival.meeting.after.replay.outcomes.get(change.key) for change in line.changes)
    counts = any(outcome and outcome.before != outcome.after for outcome in outcomes)
    return counts and h.p[words("news.still_due")]


def versions(call: Call[T], arrival: Arrival) -> Node:
    found = arrival.meeting.versions
    are_copies = arrival.piece is not Piece.RECORDS
    if not are_copies:  # the adventure is what was sent, and its enemies may be many
        found = sorted(found, key=lambda version: version.part != "notes")
    differs = are_copies and any(version.mine is not None for version in found)
    return bool(found) and [
        differs and parts.note(call.words("news.no_shared_past")),
        h.ul(".changes.plate.lines")[[_version(call, arrival, version) for version in found]],
    ]


def _version(call: Call[T], arrival: Arrival, version: Version) -> Node:
    words, teller = call.words, teller_of(arrival.here.campaign.game)
    is_new = bool(version.record) and version.mine is None
    title = teller.title(words, version.theirs) if version.record else ""
    options: dict[str, Caption] = {
        take: (_ADDING[take] if is_new else f"sending.take_{take}") for take in version.options
    }
    name = choice_name(arrival.number, version.name)
    field = Choice(name, "sending.what_to_do", options=options)
    said = list(_differences(words, teller, arrival.here.state, version))
    label = f"{title or quoted(' '.join(said))}: {words(field.label)}"
    sides = (("sending.here", version.mine), ("sending.there", version.theirs))
    return h.li(".line")[
        icons.drawn(Icon.ADD if is_new else Icon.EDIT),
        h.div[
            not is_new and title and h.p[h.b[h.bdi[title]]],
            version.part == "characters"
            and not is_new
            and [
                h.div(".outcome")[parts.note(words(k)), teller.portrait(words, s)] for k, s in sides
            ],
            _few(words, said),
            field.control(words, version.take, {"name": name, "aria-label": label}),
        ],
    ]


def _adventure(words: Words, teller: Teller, table: Table, version: Version) -> Iterator[str]:
    """What the choice made does, since keeping both strikes nothing out."""
    mine, after = version.mine, version.theirs
    if version.take is Take.MINE:
        yield words("news.adventure_left_out")
        return
    if version.take is Take.BOTH:
        after = version.both
        if (added := len(scenes.whole(after)) - len(scenes.whole(mine))) > 0:
            yield words("news.scenes_added", count=added)
    elif mine:
        yield words("news.adventure_replaced")
    yield from teller.part(words, "notes", mine, after, table)


def _differences(
    words: Words, teller: Teller, here: State[Table], version: Version
) -> Iterator[str]:
    """What taking their version would do."""
    if version.part == "notes":
        yield from _adventure(words, teller, here.table, version)
        return
    if not version.record:
        yield from teller.part(words, version.part, version.mine, version.theirs, here.table)
        return
    blank = State(type(here.table)())
    mine, theirs = (_only(blank, version.part, each) for each in (version.mine, version.theirs))
    found: list[Spot] = list(spots(mine, theirs))
    yield from (said for spot in found for said in teller.spot(words, spot, mine, theirs))


def _only(blank: State[Table], part: str, record: object) -> State[Table]:
    table: Any = blank.table
    return replace(blank, table=replace(table, **{part: (record,) if record else ()}))
