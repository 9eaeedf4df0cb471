"""One hero hands an item to another. Unless both sheets are here, the GM's screen delivers it."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from rulebook.bounds import NAME, Range
from rulebook.sharing.live.seats import Guest
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import QUANTITY, Entry, Handed
from rulebook.systems.ddj.item_commands import HandOver, TakeBack
from rulebook.systems.ddj.loot_commands import Deliver
from rulebook.systems.ddj.projection import SeenHero
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.players import seen
from rulebook.view.ddj.things import facts
from rulebook.view.fields import Number, Text
from rulebook.view.live import roles
from rulebook.view.running import follow_ups
from rulebook.view.widgets import instruments, tokens

_NAMED = "-"  # in place of the id of a hero whose sheet is elsewhere; their name may follow, packed


def _to(entry: str) -> Text:
    return Text(f"hand-to-{entry}", "things.to_whom", longest=NAME, remembered=False)


def _how_many(entry: str) -> Number:
    allowed = Range(1, QUANTITY.high)
    return Number(
        f"hand-count-{entry}", "tracking.how_many", "1", allowed=allowed, remembered=False
    )


def _heroes(heroes: Sequence[Character], path: str) -> Node:
    return h.ul(".lines")[
        [
            h.li[
                h.button(".line", name="action", value=f"{path}/{c.id}")[
                    tokens.of_hero(c), h.bdi(".name")[c.name]
                ]
            ]
            for c in heroes
        ]
    ]


def _at_the_table(call: Call[Table], owner: Character) -> list[str]:
    """The other heroes of a live table, as its GM last named them."""
    guest = roles.found(call, Guest) if call.campaign.live else None
    if guest is None:
        return []
    heroes = (
        each for each in seen.received(guest.table.scene).scene.order if isinstance(each, SeenHero)
    )
    names = dict.fromkeys([*(hero.name for hero in heroes), *guest.table.here])
    return [name for name in names if name and name != owner.name]


def control(call: Call[Table], owner: Character, entry: Entry) -> Node:
    if not (entry.kind.is_gear and entry.name and entry.quantity) or owner.is_suspended(entry):
        return None
    words, path = call.words, f"hand/{owner.id}/{entry.id}/{entry.quantity}"
    others = [c for c in call.table.characters if c.id != owner.id]
    named = f"{path}/{_NAMED}"
    seated = [parts.button(n, named + follow_ups.pack(n)) for n in _at_the_table(call, owner)]
    return instruments.popup(
        f"{call.uid}-hand-{owner.id}-{entry.id}",
        words("things.hand_over"),
        h.p(".subtitle")[h.bdi[facts.counted(words, entry)]],
        entry.quantity > 1 and call.show(_how_many(entry.id)),
        _heroes(others, path),
        (call.campaign.joined or not others)
        and [
            bool(seated) and h.div(".chips")[seated],
            h.div(".entry", data_enter=named)[
                call.show(_to(entry.id)), parts.button(words("things.hand"), named, "primary")
            ],
            parts.note(words("things.through_gm")),
        ],
        style="wide",
    )


def waiting(call: Call[Table], owner: Character) -> Node:
    """On the giver's sheet."""
    words = call.words
    return [
        h.div(".callout.line")[
            h.span(".name")[
                h.bdi[facts.counted(words, handed.item)],
                " → ",
                h.bdi[handed.to],
                " ",
                h.small[words("things.awaits_delivery")],
            ],
            parts.button(words("things.take_back"), f"take_back/{owner.id}/{handed.id}", "bare"),
        ]
        for handed in owner.handed
    ]


def _meant(heroes: Sequence[Character], typed: str) -> Character | None:
    """Only if there is no doubt. Russian bends the end of a name: «Борису», «Мире»."""
    name = typed.casefold()
    exact = [c for c in heroes if c.name.casefold() == name]
    bent = [c for c in heroes if name[:-1] in (c.name.casefold(), c.name.casefold()[:-1])]
    found = exact or bent
    return found[0] if len(found) == 1 else None


def deliveries(call: Call[Table], verb: str = "deliver") -> Node:
    """On the GM's screen."""
    words, party = call.words, call.table.characters

    def line(giver: Character, handed: Handed) -> Node:
        path, meant = f"{verb}/{giver.id}/{handed.id}", _meant(party, handed.to)
        what, caption = facts.counted(words, handed.item), words("things.deliver")
        uid = f"{call.uid}-deliver-{handed.id}"
        route = h.small[h.bdi[giver.name], " → ", h.bdi[meant.name if meant else handed.to]]
        return h.div(".callout.line", id=f"{uid}-line")[
            h.span(".name")[h.bdi[what], " ", route],
            parts.button(caption, f"{path}/{meant.id}")
            if meant
            else instruments.popup(uid, f"{caption}…", _heroes(party, path)),
        ]

    return [line(giver, handed) for giver in party for handed in giver.handed]


def deliver(call: Call[Table], giver: str, handed: str, hero: str) -> Node:
    table = call.table
    what = facts.counted(call.words, roster.find(table.character(giver).handed, handed).item)
    name = table.character(hero).name
    call.do(Deliver(giver, handed, hero), f"{what} · {name}")
    return h.p(".headline")[h.bdi[what], " → ", h.bdi[name]]


def _hand(call: Call[Table], owner: str, entry_id: str, had: int, hero: str) -> Node:
    """`had` is the quantity that the screen showed, so that a second tap hands over no more."""
    table, handed, how_many = call.table, call.new_id(), _how_many(entry_id)
    entry = roster.find(table.character(owner).gear, entry_id)
    require(entry.quantity == had)
    if not hero.startswith(_NAMED):
        to = table.character(hero).name
    else:
        packed = hero.removeprefix(_NAMED)
        to = follow_ups.packed(str)(packed) if packed else call[_to(entry_id)]
    call.do(HandOver(owner, entry_id, handed, to, call[how_many] if had > 1 else 1), entry.name)
    call.reset(how_many, _to(entry_id))
    if not hero.startswith(_NAMED):
        return deliver(call, owner, handed, hero)
    return h.p(".headline")[h.bdi[entry.name], " → ", h.bdi[to]]


def _take_back(call: Call[Table], owner: str, handed: str) -> None:
    name = roster.find(call.table.character(owner).handed, handed).item.name
    call.do(TakeBack(owner, handed), name)


HAND: dict[str, Action[Table]] = {"hand": takes(_hand, str, str, int, str)}
TAKE_BACK: dict[str, Action[Table]] = {"take_back": takes(_take_back, str, str)}
DELIVER: dict[str, Action[Table]] = {"deliver": takes(deliver, str, str, str)}
