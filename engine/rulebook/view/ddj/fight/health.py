"""Damage, healing or an effect, for whoever is ticked in the order."""

from dataclasses import replace
from functools import partial

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.health_commands import Heal, Wound
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.effect_actions import EACH_TURN, EFFECTS
from rulebook.view.ddj.fight import order, panels, strike
from rulebook.view.ddj.fight.panels import FightScreen, Panel
from rulebook.view.game import Cast
from rulebook.view.widgets import amount_pad, effects
from rulebook.view.widgets.names import in_brief, in_line

_TITLES = {
    Panel.WOUND: "tracking.damage",
    Panel.HEAL: "tracking.healing",
    Panel.EFFECT: "tracking.effect",
}


def _likeliest(table: Table, panel: Panel) -> str:
    """The target, except that a hero is likelier to heal themselves than a foe."""
    fight, target = table.fight, table.target
    if target is None:
        return fight.current
    own, theirs = (roster.find(fight.order, who).side for who in (fight.current, target.id))
    heals_a_foe = panel is Panel.HEAL and (own, theirs) == (Side.PARTY, Side.ENEMY)
    return fight.current if heals_a_foe else target.id


def guessed(call: Call[Table]) -> str:
    """Whom it reaches while nobody is ticked. A guess is never a tick, so it never adds to them."""
    who = call.state(FightScreen).guessed
    return who if who in call.table.fight.ids and not order.ticked(call) else ""


def prepare(call: Call[Table], panel: Panel) -> None:
    """Whom the GM has opened or ticked stays ticked from one of these panels to another."""
    table, before, chosen = call.table, panels.opened(call), panels.chosen(call)
    opened = [chosen.id] if chosen and before is Panel.FIGHTER else []
    if not before.ticks_fighters:
        order.tick_only(call, *opened)
    is_guessing = table.fight.round and not order.ticked(call)
    guess = _likeliest(table, panel) if is_guessing else ""
    call.set_state(replace(call.state(FightScreen), guessed=guess))
    call.scroll_to = next(iter(order.ticked(call)), guess)


def _reached(call: Call[Table]) -> list[Fighter]:
    ids = order.ticked(call) or (guessed(call),)
    return [fighter for fighter in call.table.combatants if fighter.id in ids]


def _names(call: Call[Table]) -> str:
    return in_brief(fighter.name for fighter in _reached(call))


def _ticked(call: Call[Table]) -> tuple[tuple[str, ...], str]:
    """Their ids, and their names in a line."""
    ids = tuple([fighter.id for fighter in _reached(call)])
    if not ids:
        raise RulesError("nobody_ticked")
    return ids, _names(call)


def _change_hp(panel: Panel, call: Call[Table], key: str) -> Node:
    (ids, names), title = _ticked(call), _TITLES[panel]
    amount, card = amount_pad.taken(call, panel, key, title, names)
    table = call.do((Heal if panel is Panel.HEAL else Wound)(ids, amount), f"{amount} · {names}")
    touched: list[Fighter] = [fighter for fighter in table.combatants if fighter.id in ids]
    call.announce(Cast(at=ids, amount=amount))
    panels.show(call)
    return [
        h.p(".whose.line")[f"{call.words(title)}: {call.words.number(amount)}"],
        card and h.div(".in-brief")[card],
        parts.note(" ".join(strike.hp_left(call.words, fighter) for fighter in touched)),
    ]


def _add_effect(call: Call[Table], _: str) -> None:
    EFFECTS.add(call, *_ticked(call)[0])
    panels.show(call)


def modes(words: Words, opened: Panel) -> Node:
    return [
        parts.button(words(title), f"panel/{mode}", aria_pressed=str(mode is opened).lower())
        for mode, title in _TITLES.items()
    ]


def panel(call: Call[Table], opened: Panel) -> Node:
    words, title = call.words, call.words(_TITLES[opened])
    everyone = ", ".join(in_line(fighter.name) for fighter in _reached(call))
    hint = "fight.guess_hint" if guessed(call) else "fight.tick_hint"
    return [
        h.div(".callout.reach", tabindex=0)[
            h.p(".ticked")[title, " → ", everyone or "…"],
            not order.ticked(call) and parts.note(words(hint)),
        ],
        effects.form(call, "ticked", more=EACH_TURN)
        if opened is Panel.EFFECT
        else amount_pad.draw(call, opened, words("fight.apply")),
    ]


ACTIONS: dict[str, Action[Table]] = {
    Panel.WOUND: takes(partial(_change_hp, Panel.WOUND), str),
    Panel.HEAL: takes(partial(_change_hp, Panel.HEAL), str),
    **EFFECTS.by_verb,
    "add_effect": takes(_add_effect, str),
}
