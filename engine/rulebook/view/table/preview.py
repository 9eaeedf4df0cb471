"""What a file or a link would change, with a choice for each difference."""

from collections.abc import Callable
from typing import cast

import htpy as h
from htpy import Node

from rulebook import bounds
from rulebook.stored.campaign import NOTES, T
from rulebook.stored.library import MOST_CAMPAIGNS
from rulebook.stored.log import LOG_LENGTH
from rulebook.stored.sending.compare import Item, Take
from rulebook.stored.sending.envelope import Piece
from rulebook.stored.sending.plan import (
    Arrival,
    NewRolls,
    Plan,
    Route,
    plays_name,
    route_name,
    take_name,
)
from rulebook.stored.stamps import are_records
from rulebook.strings import Words
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Switch, verbatim
from rulebook.view.table import differences
from rulebook.view.table.dates import date

Portrait = Callable[[Words, T], Node]  # lays out the one character of an incoming table
_ADDING = {Take.THEIRS: "sending.take_new", Take.MINE: "sending.leave_out"}
_REMOVING = {Take.MINE: "sending.take_mine", Take.THEIRS: "sending.remove_here"}


def draw(call: Call[T], plan: Plan, portrait: Portrait[T] | None) -> Node:
    words = call.words
    return [
        [_piece(call, a, portrait) if a.piece else _arrival(call, a) for a in plan.arrivals],
        _rolls(words, plan.rolls, "sending.other_rolls"),
        bool(plan.values) and parts.note(words("sending.new_values", count=len(plan.values))),
    ]


def _choice(call: Call[T], name: str, options: dict[str, Caption], chosen: str, about: str) -> Node:
    field = Choice(name, "sending.what_to_do", options=options)
    label = f"{about}: {call.words(field.label)}"
    return field.control(call.words, chosen, {"name": name, "aria-label": label})


def _arrival(call: Call[T], arrival: Arrival) -> Node:
    words, incoming = call.words, arrival.parcel.campaign
    name = arrival.here.name or incoming.name
    title = " · ".join(filter(None, [words(f"{incoming.game}.name"), name]))
    routes: dict[str, Caption] = {route: f"sending.route_{route}" for route in arrival.routes}
    if arrival.here.deleted:
        routes[Route.MERGE] = "sending.route_restore"
    items = [
        (item, take) for item, take in arrival.items if item.part != "name" or arrival.here.name
    ]
    listed = [i for i, _ in arrival.items if i.part == "characters" and not i.removed_there]
    same = len(incoming.table.characters) - len(listed)
    return h.div(".arrival")[
        h.p(".subtitle")[h.bdi[title]],
        len(routes) > 1 and _choice(call, route_name(arrival.number), routes, arrival.route, title),
        not arrival.has_room and parts.note(words("sending.no_room", limit=MOST_CAMPAIGNS)),
        arrival.has_room
        and arrival.route is not Route.SKIP
        and [
            h.ul(".incoming")[[_item(call, arrival, item, take) for item, take in items]],
            bool(same) and parts.note(words("sending.same", count=same)),
            _rolls(words, arrival.rolls, "sending.new_rolls"),
            not (items or same or arrival.rolls.fitting) and parts.note(words("sending.no_news")),
        ],
    ]


def _piece(call: Call[T], arrival: Arrival, portrait: Portrait[T] | None) -> Node:
    words, incoming = call.words, arrival.parcel.campaign
    items = [pair for pair in arrival.items if pair[0].part != "name" or arrival.here.name]
    character = next(iter(incoming.table.characters), None)
    title = [words(f"sending.{arrival.piece}_title"), incoming.name] if character is None else []
    sheet: Node = None
    if character and portrait and incoming.game == call.game:
        sheet = portrait(words, cast("T", incoming.table))
    elif character:
        sheet = h.p[
            h.b[h.bdi[character.name]], " ", differences.brief(words, incoming.game, character)
        ]
    plays = Switch(plays_name(arrival.route), "sending.plays")
    return h.div(".arrival")[
        bool(title) and h.p(".arrival-title")[h.bdi[" · ".join(filter(None, title))]],
        arrival.piece is Piece.INVITATION and parts.note(words("sending.invitation_brings")),
        h.ul(".incoming")[
            [
                _item(call, arrival, item, take)
                for item, take in items
                if item.differences or item.removed_here or not character
            ]
        ],
        h.div(".fields")[
            _destination(call, arrival),
            character is not None
            and character.id != arrival.here.chosen
            and plays.draw(words, f"{call.uid}-plays", "on" * arrival.plays, {"name": plays.name}),
        ],
        sheet,
    ]


def _destination(call: Call[T], arrival: Arrival) -> Node:
    def caption(route: str) -> Caption:
        if route is Route.APART:
            return "sending.new_campaign"
        name = call.library.read(route).name
        return verbatim(name) if name else "campaigns.unnamed"

    options = {route: caption(route) for route in arrival.routes}
    field = Choice(route_name(0), "sending.destination", options=options, wide=True)
    uid = f"{call.uid}-destination"
    return len(options) > 1 and field.draw(call.words, uid, arrival.route, {"name": field.name})


def _rolls(words: Words, rolls: NewRolls, key: str) -> Node:
    return [
        bool(rolls.fitting) and parts.note(words(key, count=len(rolls.fitting))),
        bool(rolls.left_out)
        and parts.note(words("sending.rolls_left_out", count=rolls.left_out, limit=LOG_LENGTH)),
        bool(rolls.pushed_out)
        and parts.note(words("sending.rolls_pushed_out", count=rolls.pushed_out, limit=LOG_LENGTH)),
    ]


def _item(call: Call[T], arrival: Arrival, item: Item, take: Take) -> Node:
    words, game = call.words, arrival.here.game
    title = item.record.name if item.record else differences.field_name(words, game, item.part)
    captions = {t: f"sending.take_{t}" for t in item.options} if item.differences else _ADDING
    captions = _REMOVING if item.removed_there else captions
    options: dict[str, Caption] = {str(option): key for option, key in captions.items()}
    if item.removed_here:
        state = words("sending.removed_here", date=date(words, item.removed_here))
    elif item.removed_there:
        state = words("sending.removed_there", date=date(words, item.removed_there))
    else:
        state = words("sending.differs" if item.differences else "sending.new")
    is_new = not (item.differences or item.removed_there)
    summary = is_new and differences.brief(words, game, item.record)
    return h.li[
        h.p[h.b[h.bdi[title]], " ", h.small[state]],
        summary and parts.note(summary),
        _choice(call, take_name(arrival.number, arrival.route, item), options, take, title),
        bool(item.differences) and _table(words, game, item),
        _about_joining(words, item, take),
    ]


def _about_joining(words: Words, item: Item, take: Take) -> Node:
    longest = max((len(each.joined) for each in item.differences), default=0)
    limit = (bounds.NOTES if item.record else NOTES).limit
    if longest > limit:
        return parts.note(words("sending.too_long_to_join", limit=limit))
    is_joined = longest > 0 and take is (Take.NEWER if item.record else Take.BOTH)
    return is_joined and parts.note(words("sending.texts_joined"))


def _table(words: Words, game: str, item: Item) -> Node:
    def cell(text: str, time: int, *, newer: bool) -> Node:
        known = time > 2  # version 1 with no rolls has no time at all
        mark = f"{words('sending.newer')}{f', {date(words, time)}' if known else ''}"
        return h.td(class_="newer" if newer else None)[h.bdi[text], newer and [" ", h.small[mark]]]

    def named(value: object) -> object:
        """A field may hold the id of something else on the sheet."""
        lists = filter(are_records, vars(item.record).values() if item.record else ())
        return next((r.name for records in lists for r in records if r.id == value), value)

    found = [
        (each, line)
        for each in item.differences
        for label in [differences.label_of(words, game, each.trail)]
        for line in differences.lines(words, game, label, *map(named, (each.mine, each.theirs)))
    ]
    is_labelled = any(line.label for _, line in found)  # else the item's title says it all
    rows = (
        h.tr[
            is_labelled
            and h.th(scope="row")[line.label or differences.field_name(words, game, item.part)],
            cell(line.mine, each.my_time, newer=each.my_time > each.their_time),
            cell(line.theirs, each.their_time, newer=each.their_time > each.my_time),
        ]
        for each, line in found
    )
    head = ["sending.what"] * is_labelled + ["sending.here", "sending.there"]
    return h.table(".rules.differences")[
        h.thead[h.tr[[h.th(scope="col")[words(key)] for key in head]]],
        h.tbody[list(rows)],
    ]
