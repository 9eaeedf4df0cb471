"""The preview of a text's enemies: each as it will be, with what was not understood."""

from collections.abc import Sequence

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj.prepare import listing, offers
from rulebook.view.ddj.prepare.offers import Offer
from rulebook.view.widgets import icons, tokens
from rulebook.view.widgets.icons import Icon

_LIKE_A_SCORE = 6  # "Str 10" is how other games print a modifier of 0


def _facts(words: Words, npc: Npc) -> Node:
    modifiers = [
        f"{words(f'fight.short_{stat}')}\N{NO-BREAK SPACE}{words.signed(npc.modifier(stat))}"
        for stat in Stat
        if npc.modifier(stat)
    ]
    attacks = [
        f"{each.name} {each.dice} ({words(f'ddj.{each.kind}').lower()})" for each in npc.weapons
    ]
    lines = [" · ".join([*listing.vitals(words, npc), *modifiers]), " · ".join(attacks)]
    return [[" ", h.small[line]] for line in lines if line]


def _remarks(words: Words, offer: Offer, npc: Npc, *, is_open: bool) -> Node:
    unread = [] if is_open else offer.typed.unread
    notes = "\n".join(line for line in npc.notes.split("\n") if line not in unread)
    fights = npc.armour or npc.weapons
    lacking = "hp" if fights and not npc.max_hp else "ap" if npc.max_hp and not npc.armour else ""
    is_a_score = any(npc.modifier(stat) >= _LIKE_A_SCORE for stat in Stat)
    return [
        offer.name_is_doubtful and h.p(".callout")[words("pasting.name_as_typed")],
        is_a_score and h.p(".callout")[words("pasting.as_modifiers")],
        not is_open and notes and h.p(".note.jotted")[notes],
        [h.p(".callout")[words("pasting.unread", text=text)] for text in unread],
        lacking and h.p(".callout")[words(f"pasting.no_{lacking}")],
    ]


def _fields(call: Call[Table], offer: Offer) -> Node:
    name, scores, attacks, notes = offers.corrections(call.words, offer)
    numbers = list(scores.values())
    return [
        parts.fields(call, name),
        [
            h.div(".scores", style=f"--count:{len(row)}")[map(call.show, row)]
            for row in (numbers[: -len(Stat)], numbers[-len(Stat) :])
        ],
        parts.fields(call, attacks, notes),
    ]


def _card(call: Call[Table], offer: Offer) -> Node:
    words, npc, key = call.words, offer.after, offer.key
    name = npc.name if npc else offer.typed.called or words("pasting.line", line=offer.typed.line)
    if not (npc or offer.problem):
        back = parts.button(words("pasting.put_back"), f"leave_out/{key}/0", "bare")
        return h.div(".plate.line", id=f"{call.uid}-{key}")[h.s(".name")[name], back]
    is_open = bool(offer.problem) or offers.name_field(key) in call.values
    news = "same" if npc == offer.before else "updated" if offer.before else "new"
    label = words("pasting.correct", name=name)
    pencil = parts.button(icons.drawn(Icon.EDIT), f"fix/{key}", "bare", aria_label=label)
    return h.div(".plate.stat-block", id=f"{call.uid}-{key}", data_offer=True)[
        h.div(".line")[
            tokens.of_npc(name),
            h.span(".name")[
                h.bdi[name],
                f" × {offer.size}" if offer.size else None,
                npc is not None
                and [" ", h.small[h.i[words(f"pasting.{news}")]], _facts(words, npc)],
            ],
            not is_open and pencil,
            icons.cross(words("pasting.leave_out", name=name), f"leave_out/{key}/1"),
        ],
        h.div(".refusal")[offer.problem.message(words.language)] if offer.problem else None,
        is_open and h.div(".corrections")[_fields(call, offer)],
        npc is not None and _remarks(words, offer, npc, is_open=is_open),
    ]


def draw(call: Call[Table], shown: Sequence[Offer]) -> Node:
    return [_card(call, offer) for offer in shown]
