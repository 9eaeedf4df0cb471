"""Sending campaigns out of this browser, and bringing them in."""

from dataclasses import replace
from enum import StrEnum

import htpy as h
from htpy import Node

from rulebook.errors import DataError, RulesError
from rulebook.sharing import gathering
from rulebook.sharing.carriers import file, link
from rulebook.stored.campaign import Table
from rulebook.stored.library import CAMPAIGNS, DAMAGED, OFFERED
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.campaigns import rescue
from rulebook.view.game import Tool
from rulebook.view.sharing import incoming, link_lengths, waiting
from rulebook.view.sharing.dates import date
from rulebook.view.sharing.files import Way, offer_file


class Scope(StrEnum):
    EVERYTHING = "everything"
    CAMPAIGN = "campaign"


def _only(call: Call[Table], scope: Scope) -> str:
    return call.key if scope is Scope.CAMPAIGN else ""


def export(call: Call[Table], scope: Scope, way: Way) -> Node:
    text = file.write(gathering.backup(call.library, _only(call, scope)))
    offer_file(call, way, call.campaign.name if _only(call, scope) else "", text, f"left/{scope}")
    return None


def left(call: Call[Table], scope: Scope, way: Way) -> Node:
    library = call.library
    readable = dict(library.readable())
    for key, campaign in readable.items():
        if _only(call, scope) in ("", key) and not (campaign.deleted or library.opened(key).damage):
            library.write(key, replace(campaign, copied=call.now, uncopied=0), call.tap)
    unreadable = [key for key in library.all_keys() if key not in readable]
    return [
        h.p[call.words(f"sending.left_by_{way}")],
        [
            rescue.offer(call.words, CAMPAIGNS + key, call.words("sending.not_in_the_file"))
            for key in unreadable
            if scope is Scope.EVERYTHING
        ],
    ]


def as_link(call: Call[Table]) -> Node:
    gathered = gathering.without_log(call.library)
    if not gathered["campaigns"]:
        raise DataError("nothing_to_send")
    words, address = call.words, f"{call.game}/table/{link.write(gathered)}"
    return [
        parts.link_to_copy(words, address),
        not link_lengths.fits(address, link_lengths.DISCORD)
        and parts.note(link_lengths.advice(words, address)),
        parts.note(words("sending.link_holds")),
    ]


def _accept(call: Call[Table], shown: str) -> Node:
    """A player's sheet that waits for the GM opens, as it does when its link is followed."""
    said, plan = incoming.take_in(call, shown)
    if plan and (who := waiting.brought(plan)) and waiting.waits(plan.arrivals[0], who):
        call.effects.go = f"{plan.arrivals[0].parcel.campaign.game}/sheet/{waiting.REVIEW}{who}"
    return said


def _damage(call: Call[Table]) -> Node:
    words = call.words
    try:
        causes = [error.message(words.language) for error in call.library.opened(call.key).damage]
    except RulesError:
        causes = []  # every other tool of the page says so
    set_aside = words("sending.set_aside")
    return [
        bool(causes) and rescue.offer(words, CAMPAIGNS + call.key, set_aside, *causes, afresh=""),
        [
            rescue.offer(words, name, set_aside, afresh="store.discard")
            for name in call.documents.folder(DAMAGED)
        ],
    ]


def _offered(call: Call[Table]) -> Node:
    words = call.words
    return not incoming.is_pending(call) and [
        h.div(".refusal")[
            h.p[words("sending.old_tab")],
            parts.buttons(
                parts.button(words("sending.look"), f"look/{name.removeprefix(OFFERED)}"),
                h.button(type="button", data_afresh=name)[words("store.discard")],
            ),
        ]
        for name in call.documents.folder(OFFERED)
    ]


def draw(call: Call[Table]) -> Node:
    call.documents.need(DAMAGED, OFFERED)  # before a preview, which each round works out anew
    words, campaign = call.words, call.campaign
    pick_file, paste_link = incoming.pickers(call)

    def send(key: str, scope: Scope, way: Way) -> Node:
        main = (scope, way) == (Scope.EVERYTHING, Way.DOWNLOAD)
        style = "needs-share" if way is Way.SHARE else "primary" * main
        caption = words(key, name=campaign.name)
        return parts.button(caption, f"export/{scope}/{way}", style, data_export=main)

    one = "named" if campaign.name else "game"
    copied = words("sending.copied", date=date(words, campaign.copied))
    return [
        parts.derived(parts.note(copied if campaign.copied else words("sending.never_copied"))),
        h.div(".buttons.always")[
            send("table.export", Scope.EVERYTHING, Way.DOWNLOAD),
            send("sending.share", Scope.EVERYTHING, Way.SHARE),
            pick_file,
        ],
        h.div("#paste", data_takes_focus=True)[paste_link],
        parts.fold(
            words("sending.other_ways"),
            parts.buttons(
                send(f"sending.export_{one}", Scope.CAMPAIGN, Way.DOWNLOAD),
                send(f"sending.share_{one}", Scope.CAMPAIGN, Way.SHARE),
                parts.button(words("sending.as_link"), "link"),
            ),
            uid=f"{call.uid}-ways",
        ),
        parts.output(call),
        h.div(data_receives=True)[incoming.pending(call)],
        h.div[_damage(call), _offered(call)],
    ]


TOOL: Tool[Table] = Tool(
    "table.backup",
    draw,
    {
        "export": takes(export, Scope, Way),
        "left": takes(left, Scope, Way),
        "link": as_link,
        "look": takes(incoming.look_at_offered, str, str),
        **incoming.actions(),
        "accept": takes(_accept, str),
    },
    at_table=True,
)
