"""The chosen fighter: their card, and one step in, the GM's controls over them."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import NAME
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.fight_commands import GiveTurn, Leave, MarkAmbush, MoveInOrder
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.sheet_commands import Rename, Score, SetScore
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, stat_checks
from rulebook.view.ddj.fight import panels
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.fields import Number, Text
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved
from rulebook.view.widgets import effects, instruments

_NAME = Text("name", "table.name", longest=NAME)
_SCORES = {Score.HP: "ddj.hp", Score.ARMOUR: "ddj.ap", Score.MAX_HP: "ddj.max_hp"}


def _whole(table: Table, fighter_id: str) -> Character | Npc:
    everyone: tuple[Character | Npc, ...] = (*table.characters, *table.fight.npcs)
    return roster.find(everyone, fighter_id)


def _fields(fighter: Fighter) -> list[Saved[Table]]:
    who, path = fighter.id, f"edit/{fighter.id}"

    def number(score: Score, label: str) -> Saved[Table]:
        field, value = Number(score, label, allowed=score.allowed), getattr(fighter, score)
        return sheet_fields.on_table(
            path, field, value, lambda table, new: table.apply(SetScore(who, score, new))
        )

    name: Saved[Table] = sheet_fields.on_table(
        path, _NAME, fighter.name, lambda table, new: table.apply(Rename(who, new))
    )
    return [*(number(*each) for each in _SCORES.items()), name]


def _edit(call: Call[Table], fighter_id: str, _: str) -> Node:
    fighter = call.table.fighter(fighter_id)
    return sheet_fields.edit(call, _fields(fighter), "table.sheet_edited", fighter.name)


def _open(call: Call[Table], fighter_id: str) -> None:
    chosen = panels.chosen(call)
    is_open = panels.opened(call) is Panel.FIGHTER and chosen and chosen.id == fighter_id
    panels.choose(call, fighter_id, Panel.NONE if is_open else Panel.FIGHTER)


def _on_fighter(what: str, command: Callable[[str], Command[Table]]) -> Action[Table]:
    def action(call: Call[Table], fighter_id: str) -> None:
        table = call.table
        call.change(table.apply(command(fighter_id)), what, table.fighter(fighter_id).name)

    return takes(action, str)


def _give_turn(call: Call[Table], fighter_id: str) -> None:
    table = call.table.apply(GiveTurn(fighter_id))
    call.change(table, "ddj.turn_given", table.actor.name)
    panels.choose(call, "")


def _toggle_ambush(call: Call[Table], fighter_id: str) -> None:
    table = call.table
    marked = MarkAmbush(fighter_id, not roster.find(table.fight.order, fighter_id).ambush)
    call.change(table.apply(marked), "ddj.ambush_marked", table.fighter(fighter_id).name)


def _roll(call: Call[Table], fighter_id: str, stat: Stat) -> Node:
    return stat_checks.roll(call, _whole(call.table, fighter_id), stat)


@lru_cache(maxsize=64)
def _card(words: Words, fighter: Character | Npc) -> Markup:
    ready = [weapon for weapon in fighter.usable_weapons if weapon in fighter.weapons]
    attacks = ", ".join(common.weapon_caption(weapon)(words) for weapon in ready)
    return parts.rendered(
        h.p(".fighter-head")[
            h.b[h.bdi[fighter.name]],
            " ",
            h.span[f"{fighter.hp}/{fighter.max_hp} HP · AP {fighter.armour}"],
        ],
        instruments.hp_bar(fighter.hp, fighter.max_hp),
        stat_checks.buttons(words, fighter),
        attacks and h.p[h.small[words("fields.weapons"), ": "], attacks],
        effects.chips(words, fighter.id, fighter.effects),
        fighter.notes and h.p(".note.jotted")[fighter.notes],
    )


def card(call: Call[Table], fighter: Fighter) -> Node:
    return _card(call.words, _whole(call.table, fighter.id))


def panel(call: Call[Table], fighter: Fighter) -> Node:
    words, table, who = call.words, call.table, fighter.id

    def move(key: str, verb: str, steps: int) -> Node:
        is_open = table.is_open(MoveInOrder(who, steps))
        return parts.button(words(key), f"{verb}/{who}", disabled=not is_open)

    pressed = str(roster.find(table.fight.order, who).ambush).lower()
    return [
        card(call, fighter),
        h.div(".chips")[
            parts.button(words("fight.change_hp"), f"panel/{Panel.WOUND}"),
            parts.button(words("fight.add_effect"), f"panel/{Panel.EFFECT}"),
            table.is_open(GiveTurn(who))
            and [
                parts.button(words("ddj.give_turn"), f"turn/{who}"),
                move("ddj.earlier", "earlier", -1),
                move("ddj.later", "later", 1),
            ],
            parts.button(words("ddj.in_ambush"), f"ambush/{who}", aria_pressed=pressed),
            parts.button(words("ddj.leave_fight"), f"leave/{who}"),
        ],
        sheet_fields.show_all(call, _fields(fighter)),
    ]


ACTIONS: dict[str, Action[Table]] = {
    "open": takes(_open, str),
    "edit": takes(_edit, str, str),
    "check": takes(_roll, str, Stat),
    "turn": takes(_give_turn, str),
    "ambush": takes(_toggle_ambush, str),
    "leave": _on_fighter("ddj.left_fight", Leave),
    "earlier": _on_fighter("ddj.reordered", lambda who: MoveInOrder(who, -1)),
    "later": _on_fighter("ddj.reordered", lambda who: MoveInOrder(who, 1)),
}
