"""The chosen fighter: their card, and one step in, the GM's controls over them."""

from collections.abc import Callable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.commands import Command
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.fight_commands import GiveTurn, Leave, MarkAmbush, MoveInOrder, SetHidden
from rulebook.systems.ddj.prepared import Npc
from rulebook.systems.ddj.sheet_commands import Rename
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, party_bag, scores, stat_block, stat_checks
from rulebook.view.ddj.fight import order, panels, shown_effects, turn
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.widgets import effects, saved_fields
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved


def _whole(table: Table, fighter_id: str) -> Character | Npc:
    everyone: tuple[Character | Npc, ...] = (*table.characters, *table.fight.npcs)
    return roster.find(everyone, fighter_id)


def _fields(fighter: Fighter) -> list[Saved]:
    who = fighter.id
    name = saved_fields.saved(
        f"edit/{who}", stat_block.NAME, fighter.name, lambda new: Rename(who, new)
    )
    numbers = stat_block.HP, stat_block.MAX_HP, stat_block.ARMOUR, *stat_block.MODIFIERS
    return [name, *(scores.field(fighter, number) for number in numbers)]


def _edit(call: Call[Table], fighter_id: str, _: str) -> Node:
    fighter = call.table.fighter(fighter_id)
    return saved_fields.edit(call, _fields(fighter), fighter.name)


def _open(call: Call[Table], fighter_id: str) -> None:
    chosen = panels.chosen(call)
    is_open = panels.opened(call) is Panel.FIGHTER and chosen and chosen.id == fighter_id
    panels.choose(call, fighter_id, Panel.NONE if is_open else Panel.FIGHTER)


def _change(call: Call[Table], command: Command[Table], fighter_id: str) -> Node:
    before = call.table
    call.do(command, before.fighter(fighter_id).name)
    if call.table.fight.current in ("", before.fight.current):
        return None
    result = turn.moved_on(call, before)
    if not isinstance(command, GiveTurn):  # the panel stays, for one more step along the order
        panels.choose(call, fighter_id, Panel.FIGHTER)
    return result


def _on_fighter(command: Callable[[str], Command[Table]]) -> Action[Table]:
    return takes(lambda call, who: _change(call, command(who), who), str)


def _switch(command: Callable[[str, bool], Command[Table]]) -> Action[Table]:
    return takes(lambda call, who, on: _change(call, command(who, bool(on)), who), str, int)


def _roll(call: Call[Table], fighter_id: str, stat: Stat) -> Node:
    return stat_checks.roll(call, _whole(call.table, fighter_id), stat)


@lru_cache(maxsize=64)
def _particulars(words: Words, fighter: Character | Npc) -> Markup:
    ready = [weapon for weapon in fighter.usable_weapons if weapon in fighter.weapons]
    attacks = ", ".join(common.weapon_caption(weapon)(words) for weapon in ready)
    return parts.rendered(
        attacks and h.p(".prose")[h.b[words("fields.weapons"), ": "], attacks],
        fighter.notes and h.p(".prose.jotted")[fighter.notes],
        effects.chips(words, fighter.id, fighter.effects),
    )


def card(call: Call[Table], fighter: Fighter) -> Node:
    words, whole = call.words, _whole(call.table, fighter.id)
    edit = parts.button(words("fight.edit"), f"open/{fighter.id}", "bare", data_icon=Icon.EDIT)
    token = order.token(call.table, fighter)
    return stat_block.to_read(words, whole, token, _particulars(words, whole), edit)


def panel(call: Call[Table], fighter: Fighter) -> Node:
    words, table, who = call.words, call.table, fighter.id

    def offered(key: str, verb: str, command: Command[Table]) -> Node:
        return parts.button(words(key), f"{verb}/{who}", disabled=not table.is_open(command))

    def switch(key: str, verb: str, *, on: bool) -> Node:
        return parts.button(words(key), f"{verb}/{who}/{int(not on)}", aria_pressed=str(on).lower())

    place = roster.find(table.fight.order, who)
    particulars = _particulars(words, _whole(table, who))
    return [
        isinstance(fighter, Character) and party_bag.draw(call, fighter),
        stat_block.to_edit(call, who, order.token(table, fighter), _fields(fighter), particulars),
        h.div(".chips")[
            parts.button(words("fight.change_hp"), f"panel/{Panel.WOUND}"),
            parts.button(words("fight.add_effect"), f"panel/{Panel.EFFECT}"),
            bool(table.fight.round)
            and [
                offered("ddj.give_turn", "turn", GiveTurn(who)),
                offered("ddj.earlier", "earlier", MoveInOrder(who, -1)),
                offered("ddj.later", "later", MoveInOrder(who, 1)),
            ],
            switch("ddj.in_ambush", "ambush", on=place.ambush),
            isinstance(fighter, Npc) and switch("fight.hidden", "hide", on=place.hidden),
            parts.button(words("ddj.leave_fight"), f"leave/{who}"),
        ],
        who in table.fight.tied and parts.note(words("fight.tied")),
        shown_effects.buttons(words, fighter),
    ]


ACTIONS: dict[str, Action[Table]] = {
    **party_bag.ACTIONS,
    "open": takes(_open, str),
    "edit": takes(_edit, str, str),
    "show_effect": takes(shown_effects.show, str, str, int),
    "check": takes(_roll, str, Stat),
    "turn": _on_fighter(GiveTurn),
    "ambush": _switch(MarkAmbush),
    "hide": _switch(SetHidden),
    "leave": _on_fighter(Leave),
    "earlier": _on_fighter(lambda who: MoveInOrder(who, -1)),
    "later": _on_fighter(lambda who: MoveInOrder(who, 1)),
}
