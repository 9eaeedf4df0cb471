"""What a file or a link would do here, before the reader accepts it."""

import htpy as h
from htpy import Node

from rulebook.sharing.envelope import Piece
from rulebook.sharing.plan import Arrival, Plan, Route, choice_name, plays_name
from rulebook.sharing.rolls import NewRolls
from rulebook.stored.campaign import T
from rulebook.stored.library import MOST_CAMPAIGNS
from rulebook.stored.log import LOG_LENGTH
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Switch, verbatim
from rulebook.view.sharing import news
from rulebook.view.sharing.teller import teller_of
from rulebook.view.widgets.names import listed

_MOST_PORTRAITS = 8


def draw(call: Call[T], plan: Plan, *, is_live: bool = False) -> Node:
    words, invites = call.words, "live.invitation" if is_live else "sending.invitation_brings"
    arrivals = sorted(plan.arrivals, key=lambda each: each.is_wanted and not _has_news(each))
    return [
        [_piece(call, each, invites) if each.piece else _campaign(call, each) for each in arrivals],
        _rolls(words, plan.rolls, "sending.other_rolls"),
        bool(plan.values)
        and not plan._replace(values={}).changes_something
        and parts.note(words("sending.new_values", count=len(plan.values))),
    ]


def is_old(plan: Plan) -> bool:
    """Whether it brings nothing, as opposed to the reader having left all of it out."""
    is_known = all(each.is_wanted and not _has_news(each) for each in plan.arrivals)
    return is_known and not plan.changes_something


def _campaign(call: Call[T], arrival: Arrival) -> Node:
    words, incoming = call.words, arrival.parcel.campaign
    name = arrival.here.campaign.name or incoming.name
    title = " · ".join(filter(None, [words(f"{incoming.game}.name"), name]))
    routes: dict[str, Caption] = {route: f"sending.route_{route}" for route in arrival.routes}
    if arrival.here.campaign.deleted:
        routes[Route.ADD_UP] = "sending.route_restore"
    field = Choice(choice_name(arrival.number, "route"), "sending.what_to_do", options=routes)
    is_settled = arrival.route == Route.ADD_UP and not (
        _has_news(arrival) or arrival.here.campaign.deleted
    )
    label = {"name": field.name, "aria-label": f"{title}: {words(field.label)}"}
    return h.div(".arrival")[
        h.p(".arrival-title.heading")[h.bdi[title]],
        not arrival.has_room and parts.note(words("sending.no_room", limit=MOST_CAMPAIGNS)),
        arrival.is_wanted
        and [
            _brought(words, arrival),
            _changes(call, arrival, headed=True),
            _rolls(words, arrival.rolls, "sending.new_rolls"),
            not _has_news(arrival) and parts.note(words("sending.no_news")),
        ],
        len(routes) > 1 and not is_settled and field.control(words, arrival.route, label),
    ]


def _has_news(arrival: Arrival) -> bool:
    meeting = arrival.meeting
    differs = meeting.after.state != arrival.here.state
    return bool(differs or meeting.lines or meeting.versions or arrival.rolls.fitting)


def _brought(words: Words, arrival: Arrival) -> Node:
    """A campaign that is new here."""
    meeting, after = arrival.meeting, arrival.meeting.after.state
    if meeting.lines or meeting.versions or after == arrival.here.state:
        return None
    names = listed(each.name for each in after.table.characters)
    return h.p[words("news.whole_campaign"), names and [" ", words("news.party", names=names)]]


def _changes(call: Call[T], arrival: Arrival, *, headed: bool) -> Node:
    words, meeting = call.words, arrival.meeting
    teller, party = teller_of(arrival.here.campaign.game), meeting.after.state.table.characters
    told_of = {line.character for line in meeting.lines}
    sheets = [each for each in party if each.id in told_of][:_MOST_PORTRAITS]
    return [
        news.lines(call, arrival, headed=headed),
        news.versions(call, arrival),
        news.own_lines(call, arrival, headed=headed),
        [
            h.div(".outcome.plate")[
                parts.note(words("news.outcome")), teller.portrait(words, sheet)
            ]
            for sheet in sheets
        ],
    ]


def _piece(call: Call[T], arrival: Arrival, invites: str) -> Node:
    words, incoming, here = call.words, arrival.parcel.campaign, arrival.here.campaign
    sheet = next(iter(incoming.table.characters), None)
    is_new = sheet is not None and not roster.get(here.table.characters, sheet.id)
    if sheet is None:
        title = " · ".join(filter(None, [words(f"sending.{arrival.piece}_title"), incoming.name]))
    elif is_new:
        title = words("news.joins", name=sheet.name)
    elif arrival.parcel.from_gm:
        title = words("news.from_gm")
    else:
        title = words("news.from_player", name=sheet.name)
    plays = Switch(choice_name(0, plays_name(arrival.route)), "sending.plays")
    is_played = sheet is not None and arrival.meeting.after.campaign.chosen == sheet.id
    return h.div(".arrival")[
        h.p(".arrival-title.heading")[h.bdi[title]],
        arrival.piece is Piece.INVITATION and parts.note(words(invites)),
        _changes(call, arrival, headed=False),
        (sheet is not None or not arrival.changes_something)
        and not _has_news(arrival)
        and parts.note(words("sending.no_news")),
        h.div(".fields")[
            _destination(call, arrival),
            sheet is not None
            and sheet.id != here.chosen
            and (is_new or arrival.parcel.from_gm)
            and plays.draw(words, f"{call.uid}-plays", "on" * is_played, {"name": plays.name}),
        ],
        is_new and teller_of(incoming.game).whole_sheet(words, sheet),
    ]


def _destination(call: Call[T], arrival: Arrival) -> Node:
    def caption(route: str) -> Caption:
        if route is Route.APART:
            return "sending.new_campaign"
        name = call.library.read(route).name
        return verbatim(name) if name else "campaigns.unnamed"

    options = {route: caption(route) for route in arrival.routes}
    field = Choice(choice_name(0, "route"), "sending.destination", options=options, wide=True)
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
