"""The GM's panel: the consent, the invitation, the seats and the relays."""

from typing import Any

import htpy as h
from htpy import Node

from rulebook.bounds import AtMost
from rulebook.sharing import envelope, pieces
from rulebook.sharing.carriers import link
from rulebook.sharing.live import seats
from rulebook.sharing.live.letters import Standing
from rulebook.sharing.live.seats import Host, Seat
from rulebook.sharing.live_address import Address, relays_in
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.live import admitting, reach, roles
from rulebook.view.widgets import tokens

_RELAYS = Text(
    "relays", "live.relays", longest=AtMost(700), hint="live.relays_hint", literal=True, wide=True
)


def begin(call: Call[Any]) -> None:
    earlier = roles.found(call, Host)
    require(not call.campaign.joined and (earlier is None or earlier.has_ended))
    with _RELAYS.at_fault():
        relays = relays_in(call[_RELAYS])
    roles.forget(call.library, call.key, call.tap)
    roles.mark(call.library, call.key, call.tap, is_live=True)
    host = Host(
        campaign=call.campaign.id,
        password=admitting.new_password(),
        table_key=admitting.new_table_key(),
        relays=relays,
    )
    seats.store(call.documents, call.key, host)


def consent(call: Call[Any]) -> Node:
    words = call.words
    return h.div(".plate", data_enter="agree", data_show=True)[
        h.p(".heading")[words("live.title")],
        h.p[words("live.about")],
        reach.consent(words),
        parts.buttons(
            parts.button(words("live.agree"), "agree", "primary", data_accept=True),
            parts.button(words("live.not_now"), "close"),
        ),
        parts.fold(
            words("live.own_relays_title"),
            parts.fields(call, _RELAYS),
            opened=bool(call.text(_RELAYS)),
        ),
    ]


def is_hosting(call: Call[Any]) -> bool:
    host = roles.found(call, Host)
    return host is not None and not host.has_ended


def _invitation(call: Call[Any], host: Host) -> Node:
    words = call.words
    if not host.reach.device:  # the page has yet to make the GM's key
        # As tall as the code to come, since this is the drawing that is scrolled into view.
        return h.div(style="height:480px")[parts.note(words("live.relay_connecting"))]
    sent = pieces.live_invitation(
        call.campaign, Address(host.reach.device, host.password, host.relays)
    )
    path = f"{call.game}/sheet/{link.write(envelope.as_data(sent))}"
    return h.div(".sending")[
        parts.note(words("live.show_code")),
        h.rule_qr(path=path, role="img", aria_label=words("sending.qr")),
        parts.link_to_copy(words, path),
        parts.buttons(h.button(type="button", data_share_link=True)[words("sending.share_link")]),
    ]


def _seat(call: Call[Any], host: Host, seat: Seat) -> Node:
    words = call.words
    sheet = roster.get(call.table.characters, seat.character)
    nameless = "live.a_screen" if seat.standing is Standing.WATCHING else "live.no_character"
    name = sheet.name if sheet else words(nameless)
    state = words("live.present" if seat.device in host.reach.present else "live.absent")
    return h.li(".line")[
        tokens.of_hero(sheet) if sheet else tokens.drawn(name, "slate"),
        h.p(".name")[h.bdi[name], h.small[state]],
        parts.button(
            words("live.remove"),
            f"live-remove/{seat.device}",
            "bare",
            data_confirm=words("live.remove_sure", name=name),
        ),
    ]


def draw(call: Call[Any], *, is_open: bool) -> Node:
    """Closed, it still says why nothing gets through."""
    words, host = call.words, roles.host(call)
    is_cut = reach.is_cut(host.reach)
    if not is_open:
        opener = parts.button(words("live.invite"), "open", data_go_live=True)
        return [parts.buttons(opener), is_cut and h.div(".plate")[reach.relays(words, host.reach)]]
    return h.div(".plate", data_show=True)[
        h.div(".line")[
            h.p(".name.heading")[words("live.title")], parts.button(words("live.hide"), "close")
        ],
        _invitation(call, host),
        h.ul(".lines")[[_seat(call, host, seat) for seat in host.inside]],
        parts.fold(words("live.connection"), reach.relays(words, host.reach), opened=is_cut),
        parts.buttons(
            parts.button(
                words("live.void_link"), "live-void", data_confirm=words("live.void_sure")
            ),
            parts.button(words("live.end"), "live-end", data_confirm=words("live.end_sure")),
        ),
    ]
