"""Receiving a file or a link. The page sends it again with each request, until it is settled."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import htpy as h
from htpy import Node

from rulebook.errors import DataError, RulesError
from rulebook.sharing import accepting, carriers, envelope
from rulebook.sharing.carriers.file import MAX_BYTES, MAX_MB
from rulebook.sharing.envelope import Envelope, Piece
from rulebook.sharing.plan import Arrival, Plan, choice_name, make_plan
from rulebook.sharing.versions import Joining
from rulebook.stored.campaign import Step, T
from rulebook.stored.codec import fingerprint
from rulebook.stored.library import OFFERED
from rulebook.stored.undoing import IMPORTED
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.roster import Named
from rulebook.view import live_hooks, parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.editions import sent as sent_adventure
from rulebook.view.fields import Text
from rulebook.view.game import table_kinds
from rulebook.view.sharing import preview as preview_view
from rulebook.view.state import WhileShown

PASTED = Text("pasted", "sending.paste", literal=True, remembered=False, wide=True)
_SOURCES = ("file", "link")
_PREVIEW = "preview"
_MOST_DAMAGE_SHOWN = 5


@dataclass(frozen=True)
class Offered(WhileShown):
    key: str = ""  # of an old tab's campaign that is being taken in


@lru_cache(maxsize=1)
def _opened(file: str, text: str) -> Envelope:
    data = carriers.read_pasted(text) if text else carriers.read_picked(_bytes(file))
    return envelope.require_something(envelope.from_data(data, table_kinds()))


def _bytes(file: str) -> bytes:
    try:
        return b64decode(file)
    except ValueError:  # an address can fill any field
        return b""


def _envelope(call: Call[T]) -> Envelope:
    # The page sends a file past the limit as its size alone.
    if call.values.get("file_size", "").isdigit():
        raise DataError("file_too_large", limit=MAX_MB)
    if key := call.state(Offered).key:
        return _opened("", call.documents.get(OFFERED + key) or "{}")
    return _opened(call.values.get("file", ""), call.values.get("link", ""))


def _fingerprint(plan: Plan) -> str:
    """Of what the reader was shown. The data here may have changed since."""
    return fingerprint([[a.key, a.here.state, len(a.here.replay.entries)] for a in plan.arrivals])


def _plan(call: Call[T]) -> Plan:
    def joining(key: str) -> Joining:
        return partial(sent_adventure.joined, call, key)

    return make_plan(call.library, _envelope(call), call.values, call.tap, joining)


def preview(call: Call[T]) -> Node:
    """Choices that were made for another file don't carry over."""
    is_stale = choice_name(0, "").partition("-")[0]
    call.values = {k: text for k, text in call.values.items() if not k.startswith(is_stale)}
    call.set_state(Offered())
    _envelope(call)  # so that a refusal comes now
    call.reset(PASTED)
    call.scroll_to = _PREVIEW
    return None


def look_at_offered(call: Call[T], game: str, name: str) -> None:
    detach(call)
    call.set_state(Offered(f"{game}/{name}"))


class Taken(NamedTuple):
    said: Node
    plan: Plan | None = None  # none if nothing was taken in


def take_in(call: Call[T], shown: str) -> Taken:
    require(is_pending(call))
    plan, words, address = _plan(call), call.words, _envelope(call).live
    if _fingerprint(plan) != shown:
        return Taken(parts.refusal(call, DataError("changed_since_preview")))
    if key := call.state(Offered).key:
        call.documents.put(OFFERED + key, None)
    detach(call)
    accepting.accept(call.library, plan, Step(IMPORTED, "", call.tap), call.now, call.key)
    if address:
        _piece_taken(call, plan.arrivals[0])
        live_hooks.join(call, plan.arrivals[0].parcel.campaign.game, address)
        return Taken(None, plan)
    if plan.arrivals and plan.arrivals[0].piece:
        return Taken(_piece_taken(call, plan.arrivals[0]), plan)
    if plan.changes_something:
        return Taken(_imported(call, plan), plan)
    return Taken(h.p[words("sending.nothing_changed")], plan)


def _piece_taken(call: Call[T], arrival: Arrival) -> Node:
    """Its campaign opens, since the reader is about to use what came."""
    words, library, incoming = call.words, call.library, arrival.parcel.campaign
    if arrival.key not in ("", library.open_key(incoming.game)):
        library.switch_to(arrival.key)
    now_open = library.read(library.open_key(incoming.game))
    is_greeted = call.tool.players_own and now_open.joined and not now_open.table.characters
    if arrival.piece is Piece.INVITATION and is_greeted:
        return None
    said = f"taken_{arrival.piece}" if arrival.changes_something else "nothing_changed"
    before, after = arrival.here.state, arrival.meeting.after.state
    if arrival.piece is Piece.RECORDS and before.notes != after.notes:
        theirs = arrival.parcel.journal.state.notes
        sent_adventure.remember(call, library.open_key(incoming.game), before.notes, theirs)
        said = "taken_adventure" if before.table == after.table else "taken_adventure_and_records"
    sent = incoming.table.characters
    has_party = any(each.id != now_open.chosen for each in now_open.table.characters)
    is_for_a_gm = bool(sent) and has_party and not now_open.joined
    return h.p[
        words(f"sending.{said}"),
        now_open.name and [" ", words("sending.now_open", name=now_open.name)],
        is_for_a_gm and [" ", _link_to(call, incoming.game, "party")],
        arrival.piece is Piece.RECORDS and [" ", _link_to(call, incoming.game, "prepare")],
    ]


def _link_to(call: Call[T], game: str, tab: str) -> Node:
    """Whatever receives is on a sheet or a table, two folders deep."""
    return h.a(href=f"../../{game}/table/#{tab}")[call.words(f"sending.to_{tab}")]


def _imported(call: Call[T], plan: Plan) -> Node:
    words = call.words
    arrivals = [arrival for arrival in plan.arrivals if arrival.changes_something]
    taken = [
        "updated" if roster.get(arrival.here.state.table.characters, sheet.id) else "added"
        for arrival in arrivals
        for sheet in arrival.meeting.after.state.table.characters
        if sheet not in arrival.here.state.table.characters
    ]
    elsewhere = any(a.key != call.library.open_key(a.here.campaign.game) for a in arrivals)
    left_out = sum(not arrival.has_room for arrival in plan.arrivals)
    counts = [(kind, taken.count(kind)) for kind in ("added", "updated") if kind in taken]
    rolls = len(plan.rolls.fitting) + sum(len(arrival.rolls.fitting) for arrival in arrivals)
    said = [words(f"sending.{kind}", count=count) for kind, count in counts]
    said = said or [words("sending.new_rolls", count=rolls)] * bool(rolls)
    return [
        h.p[words("sending.done"), [[" ", text] for text in said]],
        bool(left_out) and h.p[words("sending.left_for_room", count=left_out)],
        elsewhere and h.p[h.a(href="#campaigns")[words("sending.in_another_campaign")]],
    ]


def detach(call: Call[T]) -> None:
    call.values = {k: v for k, v in call.values.items() if k not in _SOURCES}
    call.set_state(Offered())


def actions() -> Mapping[str, Action[T]]:
    accept: Action[T] = takes(lambda call, shown: take_in(call, shown).said, str)
    return {"preview": preview, "accept": accept, "decline": detach}


def is_pending(call: Call[T]) -> bool:
    is_refused = call.refusal and call.action == "preview"
    return not is_refused and bool(call.values.keys() & _SOURCES or call.state(Offered).key)


def character(call: Call[T]) -> Named | None:
    """The sheet of this game that is being previewed, as it was sent."""
    try:
        sent = _envelope(call) if is_pending(call) else None
    except RulesError:  # the preview says why
        return None
    if sent is None or sent.piece is not Piece.CHARACTER:
        return None
    campaign = sent.parcels[0].campaign
    return campaign.table.characters[0] if campaign.game == call.game else None


def pending(call: Call[T]) -> Node:
    """The preview, for as long as something waits to be accepted."""
    if not is_pending(call):
        return None
    words = call.words
    try:
        plan = _plan(call)
    except RulesError as error:
        return parts.refusal(call, error)
    damage, address = _envelope(call).damage, _envelope(call).live
    is_old = not address and preview_view.is_old(plan)  # accepting notes what the sender has seen
    caption = words("live.agree" if address else "sending.close" if is_old else "sending.accept")
    accept_ = parts.button(caption, f"accept/{_fingerprint(plan)}", "primary", data_accept=True)
    call.still_shows(call.state(Offered))
    return h.div(".preview", data_attached=True, data_show=call.scroll_to == _PREVIEW)[
        bool(damage)
        and h.div(".refusal")[
            h.p[words("sending.damaged", count=len(damage))],
            [parts.note(error.message(words.language)) for error in damage[:_MOST_DAMAGE_SHOWN]],
        ],
        preview_view.draw(call, plan, is_live=bool(address)),
        live_hooks.consent(call, address)
        if address
        else not (plan.changes_something or is_old) and parts.note(words("sending.all_here")),
        h.div(".buttons.decision")[
            accept_, not is_old and parts.button(words("sending.decline"), "decline", "bare")
        ],
    ]


def pickers(call: Call[T], caption: str = "table.import") -> tuple[Node, Node]:
    """The button that picks a file, and the field into which a link is pasted."""
    words = call.words
    file = h.input(
        ".unseen",
        type="file",
        accept=".json,.txt,.md,application/json,text/plain",
        name="file",
        data_max_bytes=MAX_BYTES,
    )
    pasted = PASTED.draw(
        words, f"{call.uid}-pasted", call.text(PASTED), {"name": PASTED.name, "data-pasted": True}
    )
    return h.label(".button")[file, words(caption)], h.div(".fields")[pasted]
