"""A player's strip: what has just happened, and the one thing that the table wants of them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import parse, roll_formula
from rulebook.errors import RulesError
from rulebook.sharing.live.letters import WHISPER, Asked, Deed, Doing, Said, Standing, ToTable
from rulebook.sharing.live.seats import Guest, Reach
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
WHISPER_DICE = f"whisper_{real_dice.USE}"


def _thrown(
    call: Call[Any], title: str, about: str, formula: str, slot: str = ""
) -> tuple[Record, Node]:
    name = call.table.sheet(roles.guest(call).character).name
    is_in_sight = slot or seating_of(call.game).shows_real_dice
    source = real_dice.source(call, formula, slot=slot) if is_in_sight else call.source
    rolled = roll_formula(parse(formula), source)
    shown = own_sheet.rolled(call, Record((Throw.of(rolled, name),), title, about))
    return call.last_logged, shown


def answer(call: Call[Any], ask_id: str, slot: str = "") -> Node:
    asked = roster.get(roles.guest(call).open_asks, ask_id)
    if asked is None:
        raise RulesError("wrong_moment")
    record, shown = _thrown(call, asked.title, asked.about, asked.formula, slot)
    deeds.add(call, Deed(kind=Doing.ROLL, record=record, ask=ask_id))
    return shown


def answer_with_real_dice(call: Call[Any], ask_id: str) -> Node:
    """Each ask has a field of its own, so that nothing typed is left for another."""
    return answer(call, ask_id, slot=ask_id)


def whisper(call: Call[Any], rolls: int, slot: str = "") -> Node:
    with WORDS.at_fault():
        if not (text := call[WORDS]):
            raise RulesError("nothing_to_whisper")
    record, shown = None, parts.note(call.words("live.whispered"))
    covert = seating_of(call.game).covert(call.table.sheet(roles.guest(call).character))
    if rolls and covert:
        record, shown = _thrown(call, covert[0], "", covert[1], slot)
    deeds.add(call, Deed(kind=Doing.WHISPER, text=text, record=record))
    call.reset(WORDS)
    return shown


def whisper_with_real_dice(call: Call[Any]) -> Node:
    return whisper(call, rolls=True, slot=WORDS.name)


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


@lru_cache(maxsize=2)
def _whisper_form(words: Words, field: Markup, formula: str, thrown: Markup | None) -> Markup:
    """`thrown` is a field for real dice."""
    roll = words("live.send_and_roll")
    return parts.rendered(
        h.div(".fields")[field],
        parts.buttons(
            parts.button(words("live.send"), "live-whisper/0", "primary"),
            formula and parts.button(roll, "live-whisper/1", "", formula),
        ),
        thrown
        and parts.fold(
            words("ui.real_dice"),
            thrown,
            parts.buttons(parts.button(words("live.send_with_dice"), f"live-{WHISPER_DICE}")),
        ),
    )


@lru_cache(maxsize=2)
def _whispers(
    words: Words, uid: str, said: tuple[Said, ...], form: Markup, *, is_unread: bool
) -> Markup:
    return parts.rendered(
        instruments.popup(
            f"{uid}-whispers",
            icons.named(Icon.WHISPER, words("live.whisper")),
            h.p(".subtitle")[words("live.whisper")],
            thread(words, said, words("live.you")),
            h.div(class_={"typing": not is_unread}, data_enter="live-whisper/0")[form],
            style="bare unread" if is_unread else "bare",
        )
    )


@lru_cache(maxsize=2)
def _at_the_table(words: Words, game: str, table: ToTable, own: Reach) -> Markup:
    return parts.rendered(
        bool(table.here) and parts.note(words("live.at_table", names=listed(table.here))),
        h.div(".overview")[
            read_aloud.drawn(words, table.read_aloud), seating_of(game).overview(words, table)
        ],
        parts.fold(
            words("live.connection"),
            reach.relays(words, own),
            parts.buttons(parts.button(words("live.leave"), "live-leave")),
            opened=reach.is_cut(own),
        ),
    )


@lru_cache(maxsize=4)
def _overview(words: Words, uid: str, status: str, content: Markup) -> Markup:
    title = words("live.title")
    heading = h.p(".subtitle")[title], h.p[status]
    icon = icons.named(Icon.PARTY, title)
    return parts.rendered(
        instruments.popup(f"{uid}-overview", icon, heading, content, style="bare whole")
    )


def _popups(call: Call[Any], guest: Guest, status: str) -> Node:
    """They are drawn with every roll on the sheet, and seldom change, hence their caches."""
    words, sheet = call.words, call.character
    unsent = (Said(deed.text, by_gm=False) for deed in guest.deeds if deed.text)
    said, field = (*guest.told.thread, *unsent), parts.rendered(call.show(WORDS))
    seating, thrown = seating_of(call.game), None
    covert = seating.covert(sheet) if sheet else None
    formula = covert[1] if covert else ""
    if formula and not seating.shows_real_dice:
        row = real_dice.row(call, f"live-{WHISPER_DICE}", WORDS.name, dice=formula)
        thrown = parts.rendered(row)
    form = _whisper_form(words, field, formula, thrown)
    return [
        _whispers(words, call.uid, said, form, is_unread=guest.has_unread),
        _overview(
            words, call.uid, status, _at_the_table(words, call.game, guest.table, guest.reach)
        ),
    ]


def _trouble(words: Words, guest: Guest) -> str:
    if guest.needs_update:
        return words("live.update")
    if guest.is_too_long or guest.told.is_too_long:
        return words("live.too_long")
    return words("live.gone") if guest.told.is_gone else ""


def _real_dice(call: Call[Any], asked: Asked) -> Node:
    action = f"live-{real_dice.USE}/{asked.id}"
    return instruments.popup(
        f"{call.uid}-real-{asked.id}",
        icons.named(Icon.DICE, call.words("ui.real_dice")),
        real_dice.row(call, action, asked.id, call.words("ui.real_dice"), dice=asked.formula),
        real_dice.use_button(call, action),
        style="bare",
    )


def _asking(call: Call[Any], asked: Asked, *, is_narrow: bool) -> tuple[str, Node]:
    """The status and the controls. A narrow button leaves the roll's name to the status."""
    words, title = call.words, call.words.stored(asked.title)
    has_own_field = not seating_of(call.game).shows_real_dice
    is_brief = is_narrow or has_own_field
    about = " · ".join(filter(None, [asked.about, title * is_brief]))
    caption = words("ui.roll") if is_brief else title
    return ": ".join(filter(None, [words("live.gm_asks"), about])), [
        parts.button(caption, f"live-answer/{asked.id}", "primary", asked.formula),
        has_own_field and _real_dice(call, asked),
    ]


def draw(call: Call[Any]) -> Node:
    guest, words = roles.found(call, Guest), call.words
    if guest is None or lobby.waits_in_it(call, guest):
        return None
    standing = guest.told.standing
    if standing is not Standing.SEATED:
        said = reach.why_nothing_comes(words, guest)
        key, action = (
            ("live.dismiss", "leave") if standing.is_over else ("live.think_again", "unclaim")
        )
        button = parts.button(words(key), f"live-{action}")
        return h.div(".strip.plate.line")[h.p(".name", role="status")[said], button]
    glance, asks = seating_of(call.game).glance(call, guest), guest.open_asks
    controls = glance.controls
    status = " · ".join(filter(None, [glance.status, "" if glance.is_all else guest.notice]))
    if asks:
        status, controls = _asking(call, asks[0], is_narrow=glance.ending is not None)
    status = _trouble(words, guest) or status or words("live.idle")
    waiting = len(guest.deeds) + guest.unsent_sheet
    return h.div(class_=["strip seat plate", {"calls": bool(asks) or glance.is_own_turn}])[
        h.div(".line", role="status")[
            h.p(".name.two-lines")[status],
            bool(waiting) and h.small(".unsent")[words("live.unsent", count=waiting)],
        ],
        h.div(".line")[
            h.div(".line.wanted")[controls, glance.ending], _popups(call, guest, status)
        ],
    ]
