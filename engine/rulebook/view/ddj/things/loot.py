"""Loot as a list that the GM gives out. Any screen can show one: `draw`, with `actions`."""

from collections.abc import Callable
from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.dice import roll_formula
from rulebook.dice.parser import parse_one
from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.entries import QUANTITY
from rulebook.systems.ddj.loot_commands import GiveLoot, NoteRolledLoot, SplitCoins
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, WithArguments
from rulebook.view.call import Call
from rulebook.view.ddj.things import facts, loot_ids, loot_text, money
from rulebook.view.ddj.things.loot_text import Piece
from rulebook.view.widgets import icons, instruments, names, tokens
from rulebook.view.widgets.icons import Icon

_EVERYONE = "-"  # in place of a hero's id


def _pieces(call: Call[Table], source: str, text: str) -> dict[str, Piece]:
    table = call.table

    def amount(loot: str, piece: Piece) -> int:
        one = table.rolled_for(loot) if piece.dice else piece.amount
        if piece.is_for_each:  # once given it is all gone, whoever joins later
            return table.given_of(loot) or one * max(len(table.present), 1)
        return one

    found = loot_ids.pieces(table.given, source, text)
    return {loot: piece._replace(amount=amount(loot, piece)) for loot, piece in found.items()}


def _chooser(call: Call[Table], uid: str, path: str, piece: Piece, left: int) -> Node:
    words = call.words

    def hero(c: Character) -> Node:
        whole = h.button(".line", name="action", value=f"give_loot/{path}/{c.id}/{left}")
        one = left > 1 and piece.item is not None
        label = words("things.one_to", name=c.name)
        return h.li(".line")[
            whole[tokens.of_hero(c), h.bdi(".name")[c.name]],
            one
            and parts.button(words("things.one"), f"give_loot/{path}/{c.id}/1", aria_label=label),
        ]

    item = piece.item and replace(piece.item, quantity=left)
    what = facts.in_full(words, item) if item else f"{words(f'things.{piece.money}')} ×{left}"
    return instruments.popup(
        uid,
        words("things.give"),
        h.p(".subtitle")[h.bdi[what]],
        bool(piece.kept) and parts.note(words("things.stays_here", text=", ".join(piece.kept))),
        h.ul(".lines")[map(hero, call.table.present)],
        aria_label=f"{words('things.give')}: {piece.text}",
    )


def _line(call: Call[Table], source: str, loot: str, piece: Piece) -> Node:
    if piece.is_plain:
        return h.li(".line")[h.span(".name")[h.bdi[piece.text]]]
    words, party, gone = call.words, len(call.table.present), call.table.given_of(loot)
    left, path = piece.amount - gone, f"{source}/{loot}/{gone}"
    state = words("things.left", count=left) if left > 0 else words("things.given")
    control: Node = None
    if piece.dice and not piece.amount:
        control = parts.button(words("things.roll"), f"roll_loot/{source}/{loot}")
        return h.li(".line")[h.span(".name")[h.bdi[piece.text], " "], control]
    if piece.money and left >= party > 1:
        share, over = divmod(left, party)
        state = words("things.each_and_over" if over else "things.each", each=share, over=over)
        control = parts.button(words("things.split"), f"give_loot/{path}/{_EVERYONE}/{share}")
    elif not (gone or piece.dice):
        state = ""
    was = roster.get(call.table.given, loot)
    if was and was.name and piece.item and was.name != piece.item.name:
        state += f" ({words('things.given_as', name=was.name)})"
    if left <= 0:
        control = icons.drawn(Icon.DONE)
    elif party and not control:
        control = _chooser(call, f"{call.uid}-loot-{loot}-{gone}", path, piece, left)
    return h.li(".line")[h.span(".name")[h.bdi[piece.text], " ", h.small[state]], control]


def draw(call: Call[Table], source: str, text: str, line: int | None = None) -> Node:
    """`source` tells this loot from any other: an id, with no slash. `line` picks one of `text`."""
    pieces = list(_pieces(call, source, text).items())
    if line is not None:
        *before, own = (len(loot_text.read(each)) for each in text.split("\n")[: line + 1])
        pieces = pieces[sum(before) :][:own]
    return h.ul(".lines.loot")[[_line(call, source, *each) for each in pieces]]


def _purse(hero: Character, kind: str, name: str) -> str:
    own = (c.id for c in hero.counters if money.kind(c.name) == kind)
    return next(own, tracking.id_from(name))


def _give(
    call: Call[Table], source: str, piece: Piece, loot: str, gone: int, hero: str, each: int
) -> Node:
    words, table = call.words, call.table
    heroes = table.present if hero == _EVERYONE else [table.character(hero)]
    over, who = piece.amount - gone - each * len(heroes), names.in_brief(c.name for c in heroes)
    require(over >= 0 and each > 0)
    if piece.item:
        item = replace(piece.item, id=f"{loot}n{gone}", quantity=each)
        what = facts.counted(words, item)
        call.do(GiveLoot(loot, gone, hero, item, source), f"{what} · {who}")
    else:
        name = words(f"things.{piece.money}")
        purses, what = {c.id: _purse(c, piece.money, name) for c in heroes}, f"{name} +{each}"
        call.do(SplitCoins(loot, gone, each, purses, name, source), f"{what} · {who}")
    return [
        h.p(".whose.line")[h.bdi[what], " → ", h.bdi[who]],
        bool(over) and parts.note(words("things.remainder", count=over)),
    ]


def actions(text_of: Callable[[Call[Table], str], str]) -> dict[str, Action[Table]]:
    """`text_of` gives the loot that a `source` has now."""

    def find(call: Call[Table], source: str, loot: str) -> Piece:
        if (piece := _pieces(call, source, text_of(call, source)).get(loot)) is None:
            raise RulesError("gone")
        return piece

    def give(call: Call[Table], source: str, loot: str, gone: int, hero: str, each: int) -> Node:
        return _give(call, source, find(call, source, loot), loot, gone, hero, each)

    def roll(call: Call[Table], source: str, loot: str) -> Node:
        piece = find(call, source, loot)
        require(piece.dice and not piece.amount)
        rolled = roll_formula(parse_one(piece.dice), call.source)
        amount = max(0, min(rolled.total, QUANTITY.high) if piece.item else rolled.total)
        call.do(NoteRolledLoot(loot, amount, source), piece.text)
        return call.log(Record.of(rolled))

    return {
        "give_loot": WithArguments(give, (str, str, int, str, int)),
        "roll_loot": WithArguments(roll, (str, str)),
    }
