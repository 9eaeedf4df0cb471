"""What a letter has changed on a sheet, in sentences, and the GM's say over a player's change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.sharing.lines import Kind
from rulebook.sharing.live.seats import Host, News
from rulebook.sharing.live.sheets import Sheets, fingerprint_of
from rulebook.sharing.live.window import Window
from rulebook.sharing.meeting import Meeting
from rulebook.stored.campaign import State, Table
from rulebook.stored.codec import load_arguments
from rulebook.stored.journal.commands import CountBoth, LeaveOut
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.live import roles
from rulebook.view.sharing.teller import teller_of
from rulebook.view.widgets import instruments, tokens

_SHOWN_FOR = 10 * 60_000  # ms
_LONGEST = 200  # characters


def in_sentences(call: Call[Any], before: State[Table], meeting: Meeting) -> str:
    return " · ".join(dict.fromkeys(_sentences(call, before, meeting)))


def _sentences(call: Call[Any], before: State[Table], meeting: Meeting) -> Iterator[str]:
    words, teller, after = call.words, teller_of(call.game), meeting.after.state
    moved = {line.move.total for line in meeting.lines if line.move}
    for line in meeting.lines:
        sheets = [
            c for side in (after, before) for c in side.table.characters if c.id == line.character
        ]
        if line.kind is Kind.EDIT:
            for spot in teller.in_order(line.spots):
                yield from teller.spot(words, spot, before, after, moved)
        elif line.move:
            remarks = {Kind.UNDONE: "news.undone", Kind.ONCE: "news.counted_once"}
            remark = words(remarks[line.kind]) if line.kind in remarks else ""
            yield f"{teller.move(words, sheets, line.move)} {remark}".strip()


def of(call: Call[Any], before: State[Table], meeting: Meeting) -> News | None:
    """Where something was counted once, that is what the GM may overrule."""
    arrived = [line for line in meeting.lines if not line.is_mine]
    arrived = [line for line in arrived if line.kind is Kind.ONCE] or arrived
    if not (said := in_sentences(call, before, replace(meeting, lines=arrived))):
        return None
    marks = tuple(mark for line in arrived for mark, _ in line.marks)
    who, is_once = arrived[0].character, arrived[0].kind is Kind.ONCE
    sheet = fingerprint_of(meeting.after.state.table, who)
    return News(f"{call.tap}-{who}", call.now, said[:_LONGEST], marks, is_once, sheet)


def overrule(call: Call[Any], news_id: str) -> None:
    """As leaving a line out of a link's preview would. The sheet then takes it to the phone."""
    host = roles.host(call)
    seat = next((s for s in host.seats if s.news and s.news.id == news_id), None)
    if not (seat and seat.news):
        raise RulesError("wrong_moment")
    kind = CountBoth if seat.news.is_counted_once else LeaveOut
    marks = [load_arguments(kind, list(each)) for each in seat.news.marks]
    Sheets(call.library, call.key, call.tap, Window()).mark(seat.character, marks)
    roles.keep(call, host.having(replace(seat, news=None)))


def _line(call: Call[Any], sheet: Any, news: News, *, is_latest: bool) -> Node:
    caption = call.words("live.count_both" if news.is_counted_once else "table.undo")
    return h.li(class_=["line", {"callout": is_latest}], id=f"live-news-{sheet.id}")[
        tokens.of_hero(sheet),
        h.p(".name")[h.small[sheet.name], h.span(".two-lines")[news.said]],
        bool(news.marks) and parts.button(caption, f"live-overrule/{news.id}"),
    ]


def draw(call: Call[Any], host: Host) -> Node:
    """The latest of all, while it still holds. It opens each player's latest."""
    players = host.players
    recent = [
        (sheet, news)
        for sheet in call.table.characters
        if sheet.id in players
        and (news := players[sheet.id].news)
        and call.now - news.time < _SHOWN_FOR
    ]
    if not recent:
        return None
    sheet, latest = max(recent, key=lambda pair: pair[1].time)
    title = call.words("live.players_changes")
    holds = latest.sheet == fingerprint_of(call.table, sheet.id)
    return instruments.popup(
        "live-news-list",
        h.span(".two-lines")[[h.bdi[sheet.name], ": ", latest.said] if holds else title],
        h.p(".subtitle")[title],
        h.ul(".lines")[[_line(call, *pair, is_latest=pair[1] is latest) for pair in recent]],
        style="bare",
    )
