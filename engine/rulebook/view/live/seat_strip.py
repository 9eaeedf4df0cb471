"""A player's strip: what has just happened, and the one thing that the table wants of them."""

from dataclasses import replace
from typing import Any

import htpy as h
from htpy import Node

from rulebook.dice import parse, roll_formula
from rulebook.errors import RulesError
from rulebook.sharing.live.letters import WHISPER, Deed, Doing, Said, Standing
from rulebook.sharing.live.seats import Guest
from rulebook.stored.record import Record, Throw
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.view import parts
from rulebook.view.adventure import read_aloud
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.live import deeds, lobby, reach, roles
from rulebook.view.live.seating import seating_of
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import icons, instruments, real_dice
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.names import listed

WORDS = Text("whisper", "live.whisper_field", longest=WHISPER, remembered=False, wide=True)


def _thrown(call: Call[Any], title: str, about: str, formula: str) -> tuple[Record, Node]:
    name = call.table.sheet(roles.guest(call).character).name
    rolled = roll_formula(parse(formula), real_dice.source(call, formula))
    shown = own_sheet.rolled(call, Record((Throw.of(rolled, name),), title, about))
    return call.last_logged, shown


def answer(call: Call[Any], ask_id: str) -> Node:
    asked = roster.get(roles.guest(call).open_asks, ask_id)
    if asked is None:
        raise RulesError("wrong_moment")
    record, shown = _thrown(call, asked.title, asked.about, asked.formula)
    deeds.add(call, Deed(kind=Doing.ROLL, record=record, ask=ask_id))
    return shown


def whisper(call: Call[Any], rolls: int) -> Node:
    with WORDS.at_fault():
        if not (text := call[WORDS]):
            raise RulesError("nothing_to_whisper")
    record, shown = None, parts.note(call.words("live.whispered"))
    covert = seating_of(call.game).covert(call.table.sheet(roles.guest(call).character))
    if rolls and covert:
        record, shown = _thrown(call, covert[0], "", covert[1])
    deeds.add(call, Deed(kind=Doing.WHISPER, text=text, record=record))
    call.reset(WORDS)
    return shown


def aim(call: Call[Any], handle: str) -> Node:
    roles.keep(call, roles.guest(call), target=handle[:40], notice="")
    return None


def end_turn(call: Call[Any], moment: str) -> Node:
    guest = roles.guest(call)
    deed = Deed(kind=Doing.END_TURN, moment=moment[:40])
    require(all(replace(each, number=0) != deed for each in guest.deeds))
    deeds.add(call, deed)
    return None


def thread(words: Words, lines: tuple[Said, ...], player: str) -> Node:
    said = [h.p[h.b[h.bdi[words("live.gm") if s.by_gm else player], ": "], s.text] for s in lines]
    return h.div(".thread")[said]


def _whispers(call: Call[Any], guest: Guest) -> Node:
    words, sheet = call.words, call.character
    unsent = tuple(Said(deed.text, by_gm=False) for deed in guest.deeds if deed.text)
    covert = seating_of(call.game).covert(sheet) if sheet else None
    return instruments.popup(
        f"{call.uid}-whispers",
        icons.named(Icon.WHISPER, words("live.whisper")),
        h.p(".subtitle")[words("live.whisper")],
        thread(words, (*guest.told.thread, *unsent), words("live.you")),
        h.div(class_={"typing": not guest.has_unread}, data_enter="live-whisper/0")[
            parts.fields(call, WORDS),
            parts.buttons(
                parts.button(words("live.send"), "live-whisper/0", "primary"),
                covert is not None
                and parts.button(words("live.send_and_roll"), "live-whisper/1", "", covert[1]),
            ),
        ],
        style="unread" * guest.has_unread,
    )


def _overview(call: Call[Any], guest: Guest, status: str) -> Node:
    words = call.words
    return instruments.popup(
        f"{call.uid}-overview",
        icons.named(Icon.PARTY, words("live.title")),
        h.p(".subtitle")[words("live.title")],
        status and h.p[status],
        bool(guest.table.here)
        and parts.note(words("live.at_table", names=listed(guest.table.here))),
        h.div(".overview")[
            read_aloud.drawn(words, guest.table.read_aloud),
            seating_of(call.game).overview(words, guest.table),
        ],
        parts.fold(
            words("live.connection"),
            reach.relays(words, guest.reach),
            parts.buttons(parts.button(words("live.leave"), "live-leave")),
            opened=reach.is_cut(guest.reach),
        ),
    )


def _trouble(words: Words, guest: Guest) -> str:
    if guest.needs_update:
        return words("live.update")
    if guest.is_too_long or guest.told.is_too_long:
        return words("live.too_long")
    return words("live.gone") if guest.told.is_gone else ""


def draw(call: Call[Any]) -> Node:
    guest, words = roles.found(call, Guest), call.words
    if guest is None or lobby.draw(call):
        return None
    standing = guest.told.standing
    if standing is not Standing.SEATED:
        said = words(f"live.{standing}") if standing.is_over else lobby.waiting(call, guest)
        key, action = (
            ("live.dismiss", "leave") if standing.is_over else ("live.think_again", "unclaim")
        )
        button = parts.button(words(key), f"live-{action}")
        return h.div(".strip.outside")[h.p(role="status")[said], button]
    glance, asks = seating_of(call.game).glance(call, guest), guest.open_asks
    controls, status = glance.controls, guest.notice or glance.status
    if glance.is_own_turn:
        status = " · ".join(filter(None, [glance.status, "" if glance.is_all else guest.notice]))
    if asks:
        first, status = asks[0], words("live.gm_asks")
        caption = " · ".join(filter(None, [words.stored(first.title), first.about]))
        controls = parts.button(caption, f"live-answer/{first.id}", "primary", first.formula)
    status = _trouble(words, guest) or status or words("live.idle")
    waiting = len(guest.deeds) + guest.unsent_sheet
    return h.div(class_=["strip seat", {"calls": bool(asks) or glance.is_own_turn}])[
        h.p(role="status")[
            h.span[status],
            bool(waiting) and h.small(".unsent")[words("live.unsent", count=waiting)],
        ],
        h.div(".wanted")[controls],
        _whispers(call, guest),
        _overview(call, guest, status),
    ]
