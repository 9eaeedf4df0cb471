"""Receiving a file or a link. The page sends it again with each request, until it is settled."""

from base64 import b64decode
from collections.abc import Mapping
from functools import lru_cache
from zlib import crc32

import htpy as h
from htpy import Node

from rulebook.errors import DataError, RulesError
from rulebook.stored import carriers
from rulebook.stored.campaign import T
from rulebook.stored.carriers.file import MAX_BYTES, MAX_MB
from rulebook.stored.history import IMPORTED
from rulebook.stored.reading import write_json
from rulebook.stored.sending import envelope, link
from rulebook.stored.sending.compare import Take
from rulebook.stored.sending.envelope import Envelope, Piece
from rulebook.stored.sending.merge import merge
from rulebook.stored.sending.plan import Arrival, Plan, make_plan
from rulebook.systems.commands import require
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.game import table_kinds
from rulebook.view.table import preview as preview_view
from rulebook.view.table.dates import date

PASTED = Text("pasted", "sending.paste", literal=True, remembered=False, wide=True)
_CHOICES_FOR = "choices_for"  # a hidden field: choices count only for the differences they met
_MOST_DAMAGE_SHOWN = 5


@lru_cache(maxsize=1)
def _opened(file: str, text: str) -> Envelope:
    carried = carriers.read_pasted(text) if text else carriers.read_picked(_bytes(file))
    from_data = link.from_data if carried.by_link else envelope.from_data
    return envelope.require_something(from_data(carried.data, table_kinds()))


def _bytes(file: str) -> bytes:
    try:
        return b64decode(file)
    except ValueError:  # an address can fill any field
        return b""


def _envelope(call: Call[T]) -> Envelope:
    # The page sends a file past the limit as its size alone.
    if call.values.get("file_size", "").isdigit():
        raise DataError("file_too_large", limit=MAX_MB)
    return _opened(call.values.get("file", ""), call.values.get("link", ""))


def _fingerprint(plan: Plan) -> str:
    seen = [(a.key, [(item.key, item.differences) for item, _ in a.items]) for a in plan.arrivals]
    return f"{crc32(write_json(seen).encode(errors='replace')):08x}"


def _plan(call: Call[T]) -> tuple[Plan, str]:
    """The plan with the reader's choices, and the fingerprint of what they were asked."""
    suggested = make_plan(call.library, _envelope(call), {})
    fingerprint = _fingerprint(suggested)
    if call.values.get(_CHOICES_FOR) != fingerprint:
        return suggested, fingerprint
    return make_plan(call.library, _envelope(call), call.values), fingerprint


def preview(call: Call[T]) -> Node:
    _plan(call)  # so that a refusal comes now
    call.fill(_CHOICES_FOR, "")
    call.fill(PASTED.name, "")
    return None


def accept(call: Call[T], shown: str) -> Node:
    require(is_pending(call))
    plan, _ = _plan(call)
    if any(arrival.items for arrival in plan.arrivals) and _fingerprint(plan) != shown:
        return parts.refusal(call, DataError("changed_since_preview"))
    _detach(call)
    words = call.words
    if plan.changes_something:
        name = words("sending.imported_on", date=date(words, call.now))
        merge(call.library, plan, call.step(IMPORTED), call.key, name)
    if plan.arrivals and plan.arrivals[0].piece:
        return _piece_taken(call, plan.arrivals[0])
    return (
        _imported(call, plan) if plan.changes_something else h.p[words("sending.nothing_changed")]
    )


def _piece_taken(call: Call[T], arrival: Arrival) -> Node:
    """Its campaign opens, since the reader is about to use what came."""
    words, library, incoming = call.words, call.library, arrival.parcel.campaign
    if arrival.key not in ("", library.open_key(incoming.game)):
        library.switch_to(arrival.key)
    now_open = library.read(library.open_key(incoming.game))
    said = f"taken_{arrival.piece}" if arrival.changes_something else "nothing_changed"
    sent = incoming.table.characters
    is_for_a_gm = bool(sent) and sent[0].id != now_open.chosen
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
        "added" if take is Take.BOTH or not item.differences else "updated"
        for arrival in arrivals
        for item, take in arrival.items
        if item.part == "characters" and take is not Take.MINE and not item.removed_there
    ]
    elsewhere = any(a.key != call.library.open_key(a.here.game) for a in arrivals)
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


def _detach(call: Call[T]) -> None:
    call.values = {k: v for k, v in call.values.items() if k not in ("file", "link")}


def actions() -> Mapping[str, Action[T]]:
    return {"preview": preview, "accept": takes(accept, str), "decline": _detach}


def is_pending(call: Call[T]) -> bool:
    is_refused = call.refusal and call.action == "preview"
    return not is_refused and bool(call.values.keys() & {"file", "link"})


def pending(call: Call[T], portrait: preview_view.Portrait[T] | None = None) -> Node:
    """The preview, for as long as something waits to be accepted."""
    if not is_pending(call):
        return None
    words = call.words
    try:
        plan, fingerprint = _plan(call)
    except RulesError as error:
        return parts.refusal(call, error)
    damage = _envelope(call).damage
    has_news = plan.changes_something or any(
        i.removed_there for a in plan.arrivals for i, _ in a.items
    )
    accept_ = parts.button(
        words("sending.accept"), f"accept/{_fingerprint(plan)}", "primary", data_accept=True
    )
    return h.div(".preview", data_attached=True, data_show=call.action == "preview")[
        h.p[h.strong[words("sending.preview" if has_news else "sending.all_here")]],
        h.input(type="hidden", name=_CHOICES_FOR, value=fingerprint),
        bool(damage)
        and h.div(".refusal")[
            h.p[words("sending.damaged", count=len(damage))],
            [parts.note(error.message(words.language)) for error in damage[:_MOST_DAMAGE_SHOWN]],
        ],
        preview_view.draw(call, plan, portrait),
        h.div(".buttons.decision")[accept_, parts.button(words("sending.decline"), "decline")],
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
