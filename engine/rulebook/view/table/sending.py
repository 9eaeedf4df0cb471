"""Handing a character, an invitation or a GM's records to someone else, and taking them in.

A tool spreads `actions()`, or `sends()` if it receives nothing. Each `*_button` draws a button and,
once that is tapped, a panel right under it, so give it a full-width place that stays open. The
panel is drawn from the table as it is now: its link is never older than the sheet. To receive, a
tool always draws `received(call)`, and puts `pickers(call)` one step in.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import Campaign, T, Table
from rulebook.stored.carriers import file
from rulebook.stored.sending import envelope, link, pieces
from rulebook.stored.sending.envelope import Envelope, Piece
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.table import incoming, link_lengths
from rulebook.view.table.files import Way, offer_file
from rulebook.view.table.preview import Portrait

_OPEN = "sending"  # a hidden field: which panel is open


class Subject(NamedTuple):
    """What is sent. `items` are a character's id, parts' names, or `collection.id`."""

    piece: Piece
    items: tuple[str, ...]

    def __str__(self) -> str:
        return "+".join((self.piece, *self.items))

    @classmethod
    def read(cls, text: str) -> "Subject":
        piece, *items = text.split("+")
        return cls(Piece(piece), tuple(items))


def character_button(call: Call[T], character: Named, style: str = "") -> Node:
    subject = Subject(Piece.CHARACTER, (character.id,))
    return _sender(call, subject, f"{call.game}/sheet/", style)


def character_opener(call: Call[T], character: Named) -> Node:
    """The button alone, for a tool whose action `send` goes on to a screen with the panel."""
    action = f"send/{Subject(Piece.CHARACTER, (character.id,))}"
    return parts.button(call.words("sending.send_character"), action, data_send=True)


def invitation_button(call: Call[T], names: Iterable[str] = (), style: str = "") -> Node:
    """`names` are the fields of the table that every player gets, such as the house rules."""
    return _sender(call, Subject(Piece.INVITATION, tuple(names)), f"{call.game}/sheet/", style)


def records_button(
    call: Call[T], chosen: Mapping[str, Iterable[str]], path: str, style: str = ""
) -> Node:
    """`chosen` has ids by the table's field, with all that they refer to. `path` has no anchor."""
    items = tuple(f"{name}.{record_id}" for name, ids in chosen.items() for record_id in ids)
    return bool(items) and _sender(call, Subject(Piece.RECORDS, items), path, style)


def is_receiving(call: Call[T]) -> bool:
    """Whether `received` shows a preview, which a screen may draw instead of itself."""
    return incoming.is_pending(call)


def received(call: Call[T], portrait: Portrait[T] | None = None) -> Node:
    return h.div(data_receives=True)[incoming.pending(call, portrait)]


def pickers(call: Call[T]) -> Node:
    pick_file, paste_link = incoming.pickers(call, "sending.open_file")
    return h.div(".pickers")[paste_link, h.div(".buttons")[pick_file]]


def _packed(call: Call[T], subject: Subject) -> Envelope:
    campaign = cast("Campaign[Table]", call.campaign)
    if subject.piece is Piece.CHARACTER:
        return pieces.character(campaign, "".join(subject.items))
    named = [item.partition(".") for item in subject.items]
    if any(name not in vars(campaign.table) for name, _, _ in named):
        raise RulesError("unknown_choice")
    if subject.piece is Piece.INVITATION:
        return pieces.invitation(campaign, subject.items, call.now)
    chosen: dict[str, list[str]] = {}
    for name, _, record_id in named:
        chosen.setdefault(name, []).append(record_id)
    return pieces.records(campaign, chosen)


def _sender(call: Call[T], subject: Subject, path: str, style: str) -> Node:
    is_open = call.values.get(_OPEN) == str(subject)
    button = parts.button(
        call.words(f"sending.send_{subject.piece}"),
        f"send/{subject}",
        style,
        aria_expanded=str(is_open).lower(),
        **{f"data_send{'' if subject.piece is Piece.CHARACTER else f'_{subject.piece}'}": True},
    )
    return [button, is_open and _panel(call, subject, path)]


def _panel(call: Call[T], subject: Subject, path: str) -> Node:
    words = call.words
    try:
        address = path + link.as_fragment(_packed(call, subject))
    except RulesError:
        address = ""
    fits_chat = link_lengths.fits(address, link_lengths.TELEGRAM)
    fits_code = link_lengths.fits(address, link_lengths.QR_CODE)
    file_style = "" if fits_chat else "primary"
    return h.div(".sending", data_show=call.action == f"send/{subject}")[
        h.input(type="hidden", name=_OPEN, value=str(subject)),
        parts.note(words(f"sending.about_{subject.piece}")),
        not fits_code and h.p(".too-long")[link_lengths.advice(words, address)],
        address and parts.link_to_copy(words, address),
        fits_code and h.rule_qr(path=address, role="img", aria_label=words("sending.qr")),
        parts.buttons(
            fits_chat
            and h.button(".primary", type="button", data_share_link=True)[
                words("sending.share_link")
            ],
            not fits_code
            and parts.button(
                words("sending.share_file"), f"send-file/{subject}/{Way.SHARE}", "needs-share"
            ),
            parts.button(
                words("sending.save_file"), f"send-file/{subject}/{Way.DOWNLOAD}", file_style
            ),
            parts.button(words("sending.close"), "send-close", "quiet"),
        ),
    ]


def open_panel(call: Call[T], subject: Subject) -> None:
    _packed(call, subject)  # so that a refusal comes now
    if subject.piece is Piece.INVITATION and not call.campaign.id:
        call.keep(replace(call.campaign, id=call.new_id()))
    call.fill(_OPEN, str(subject))


def _close(call: Call[T]) -> None:
    call.fill(_OPEN, "")


def _as_file(call: Call[T], subject: Subject, way: Way) -> None:
    packed = _packed(call, subject)
    campaign = packed.parcels[0].campaign
    lists = [part for part in campaign.parts.values() if part and isinstance(part, tuple)]
    title = campaign.name or (lists[-1][0].name if lists and len(lists[-1]) == 1 else "")
    offer_file(call, way, title, file.write(envelope.as_data(packed)), "send-left")


def _left(call: Call[T], way: Way) -> Node:
    return h.p[call.words(f"sending.left_by_{way}")]


def sends() -> Mapping[str, Action[T]]:
    return {
        "send": takes(open_panel, Subject.read),
        "send-close": _close,
        "send-file": takes(_as_file, Subject.read, Way),
        "send-left": takes(_left, Way),
    }


def actions() -> Mapping[str, Action[T]]:
    return {**sends(), **incoming.actions()}
