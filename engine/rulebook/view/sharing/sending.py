"""Handing a character, an invitation or a GM's records to someone else, and taking them in.

A tool spreads `actions()`, or `sends()` if it receives nothing. Each `*_button` draws a button and,
once that is tapped, a panel right under it, so give it a full-width place that stays open. The
panel is drawn from the table as it is now: its link is never older than the sheet. To receive, a
tool always draws `received(call)`, and puts `pickers(call)` one step in.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.sharing import adventures, envelope, pieces, roles
from rulebook.sharing.carriers import file, link
from rulebook.sharing.envelope import Envelope, Piece
from rulebook.stored.campaign import T
from rulebook.stored.journal import door, pages
from rulebook.stored.journal.journal import Journal
from rulebook.systems.policy import policy_of
from rulebook.systems.roster import Named
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.sharing import incoming, link_lengths
from rulebook.view.sharing.files import Way, offer_file
from rulebook.view.state import WhileShown


@dataclass(frozen=True)
class OpenPanel(WhileShown):
    subject: str = ""


class Subject(NamedTuple):
    """What is sent. `items` are a character's id, or each a `collection.id`."""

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


def character_opener(
    call: Call[T], character: Named, caption: str = "sending.send_character", style: str = ""
) -> Node:
    """The button alone, for a tool whose action `send` goes on to a screen with the panel."""
    action = f"send/{Subject(Piece.CHARACTER, (character.id,))}"
    return parts.button(call.words(caption), action, style, data_send=True)


def invitation_button(call: Call[T], style: str = "") -> Node:
    return _sender(call, Subject(Piece.INVITATION, ()), f"{call.game}/sheet/", style)


def records_button(
    call: Call[T], chosen: Mapping[str, Iterable[str]], path: str, style: str = ""
) -> Node:
    """`chosen` has ids by the table's field, or `notes` for the adventure. `path` has no anchor."""
    items = tuple(f"{name}.{record_id}" for name, ids in chosen.items() for record_id in ids)
    return bool(items) and _sender(call, Subject(Piece.RECORDS, items), path, style)


def is_receiving(call: Call[T]) -> bool:
    """Whether `received` shows a preview, which a screen may draw instead of itself."""
    return incoming.is_pending(call)


def received(call: Call[T]) -> Node:
    return h.div(data_receives=True)[incoming.pending(call)]


def pickers(call: Call[T]) -> Node:
    pick_file, paste_link = incoming.pickers(call, "sending.open_file")
    return h.div(".pickers")[paste_link, h.div(".buttons")[pick_file]]


def _address(path: str, sent: Envelope) -> str:
    """Empty if it is too much for a link."""
    try:
        return path + link.write(envelope.as_data(sent))
    except RulesError:
        return ""


def _as_gm(call: Call[T], journal: Journal, character_id: str) -> bool:
    return roles.is_gm_of(journal, character_id, on_gms_screen=call.tool.is_gms)


def _journal(call: Call[T]) -> Journal:
    return pages.read(call.library, call.key, call.tap)


def _packed(call: Call[T], journal: Journal, subject: Subject, path: str | None = None) -> Envelope:
    """With a `path` it is for a link, and is kept within a QR code where it can be."""
    if subject.piece is Piece.CHARACTER:
        who = "".join(subject.items)

        def fits(limit: int, sent: Envelope) -> bool:
            return link_lengths.fits(_address(path or "", sent), limit)

        limits = (link_lengths.QR_CODE, link_lengths.TELEGRAM) if path else ()
        sizes = [partial(fits, limit) for limit in limits]
        return pieces.character(journal, who, as_gm=_as_gm(call, journal, who), sizes=sizes)
    if subject.piece is Piece.INVITATION:
        return pieces.invitation(journal)
    named = [item.partition(".") for item in subject.items]
    lists = (name for name, part in vars(call.table).items() if isinstance(part, tuple))
    if not {name for name, _, _ in named} <= {"notes", *lists}:
        raise RulesError("unknown_choice")
    chosen: dict[str, list[str]] = {}
    for name, _, record_id in named:
        chosen.setdefault(name, []).append(record_id)
    pack = adventures.with_records if chosen.pop("notes", None) else pieces.records
    return pack(journal, chosen)


def _sender(call: Call[T], subject: Subject, path: str, style: str) -> Node:
    is_open = call.state(OpenPanel).subject == str(subject)
    button = parts.button(
        call.words(f"sending.send_{subject.piece}"),
        f"send/{subject}",
        "" if is_open else style,  # the next step is in the panel
        aria_expanded=str(is_open).lower(),
        **{f"data_send{'' if subject.piece is Piece.CHARACTER else f'_{subject.piece}'}": True},
    )
    return [button, is_open and _panel(call, subject, path)]


def _panel(call: Call[T], subject: Subject, path: str) -> Node:
    words = call.words
    try:
        journal = _journal(call)
        sent = _packed(call, journal, subject, path)
    except RulesError:  # what it was about has gone
        return None
    address = _address(path, sent)
    is_cut = subject.piece is Piece.CHARACTER and pieces.is_cut_short(sent, journal)
    fits_chat = link_lengths.fits(address, link_lengths.TELEGRAM)
    fits_code = link_lengths.fits(address, link_lengths.QR_CODE)
    file_style = "" if fits_chat else "primary"
    call.still_shows(OpenPanel(str(subject)))
    return h.div(".sending", data_show=call.scroll_to == str(subject))[
        parts.note(words(f"sending.about_{subject.piece}")),
        is_cut and parts.note(words("sending.latest_only")),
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
    """A sheet that its GM sends is thereby approved, and a player's."""
    library, key = call.library, call.key
    if (born := door.begun(library, key, call.tap)) is not library.read(key):
        library.write(key, born, call.tap)  # the link names the campaign, so it must have its id
    (parcel,) = _packed(call, _journal(call), subject).parcels
    for sheet in parcel.campaign.table.characters if parcel.from_gm else ():
        if sheet.id not in (own := library.read(key)).players:
            library.write(key, own.with_players([sheet.id], own.table.characters), call.tap)
        if approval := policy_of(type(call.table)).approval(sheet.id):
            with suppress(RulesError):  # nothing was waiting
                call.do(approval, sheet.name)
    call.set_state(OpenPanel(str(subject)))
    call.scroll_to = str(subject)


def _close(call: Call[T]) -> None:
    call.set_state(OpenPanel())


def _as_file(call: Call[T], subject: Subject, way: Way) -> None:
    packed = _packed(call, _journal(call), subject)
    campaign = packed.parcels[0].campaign
    lists = [part for part in vars(campaign.table).values() if part and isinstance(part, tuple)]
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
