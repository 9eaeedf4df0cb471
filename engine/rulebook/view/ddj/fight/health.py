"""Damage, healing or an effect, for whoever is ticked in the order."""

from functools import partial

import htpy as h
from htpy import Node

from rulebook.bounds import NAME
from rulebook.errors import RulesError
from rulebook.systems import roster
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import Affect
from rulebook.systems.ddj.health_commands import CountDownEffect, DropEffect, Heal, Wound
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj.fight import order, panels, strike
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.game import Cast
from rulebook.view.widgets import amount_pad, effects
from rulebook.view.widgets.names import in_line, listed

_GUESSED = "guessed"  # a hidden field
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


def _guessed(call: Call[Table]) -> str:
    """Who is ticked only by our guess. Once the GM has touched a tick, nobody is."""
    guessed = call.values.get(_GUESSED, "")
    return guessed if order.ticked(call) == (guessed,) else ""


def prepare(call: Call[Table], panel: Panel) -> None:
    """Whom the GM has opened or ticked stays ticked from one of these panels to another."""
    table, before, chosen = call.table, panels.opened(call), panels.chosen(call)
    if before.ticks_fighters and not _guessed(call):
        return
    is_meant = before is Panel.FIGHTER or not table.fight.round
    guess = "" if is_meant else _likeliest(table, panel)
    order.tick_only(call, guess or (chosen.id if chosen else ""))
    call.fill(_GUESSED, guess)


def _tick(call: Call[Table]) -> None:
    """Harm spreads to the target's neighbours. Anyone else who is ticked replaces our guess."""
    guessed, ticked = call.values.get(_GUESSED, ""), order.ticked(call)
    sides = [place.side for place in call.table.fight.order if place.id in ticked]
    if guessed in ticked and len(ticked) > 1:
        own = roster.find(call.table.fight.order, guessed).side
        if panels.opened(call) is Panel.HEAL or sides.count(own) == 1:
            call.fill(f"on-{guessed}", "")
    call.fill(_GUESSED, "")


def _names(call: Call[Table]) -> str:
    ids = order.ticked(call)
    names = listed(fighter.name for fighter in call.table.combatants if fighter.id in ids)
    return names if len(names) <= 2 * NAME.limit else f"{names[: 2 * NAME.limit]}…"


def _ticked(call: Call[Table]) -> tuple[tuple[str, ...], str]:
    """Their ids, and their names in a line."""
    ids = order.ticked(call)
    if not ids:
        raise RulesError("nobody_ticked")
    return ids, _names(call)


def _change_hp(panel: Panel, call: Call[Table], key: str) -> Node:
    (ids, names), title = _ticked(call), _TITLES[panel]
    amount, card = amount_pad.taken(call, key, title, names)
    table = call.table.apply((Heal if panel is Panel.HEAL else Wound)(ids, amount))
    call.change(table, title, f"{amount} · {names}")
    touched: list[Fighter] = [fighter for fighter in table.combatants if fighter.id in ids]
    if card:
        call.announce(Cast(at=ids, amount=amount))
    panels.show(call)
    return [
        h.p(".whose")[f"{call.words(title)}: {call.words.number(amount)}"],
        card and h.div(".in-brief")[card],
        h.p[" ".join(strike.hp_left(call.words, fighter) for fighter in touched)],
    ]


def _add_effect(call: Call[Table], _: str) -> None:
    (ids, names), effect = _ticked(call), effects.typed(call)
    call.change(
        call.table.apply(Affect(ids, effect)),
        "tracking.effect",
        f"{in_line(effect.name)} · {names}",
    )
    panels.show(call)


def _on_effect(what: str, command: type[CountDownEffect | DropEffect]) -> Action[Table]:
    def action(call: Call[Table], fighter_id: str, effect_id: str) -> None:
        name = roster.find(call.table.fighter(fighter_id).effects, effect_id).name
        call.change(call.table.apply(command(fighter_id, effect_id)), what, name)

    return takes(action, str, str)


def panel(call: Call[Table], opened: Panel) -> Node:
    words = call.words
    modes = [
        parts.button(words(title), f"panel/{mode}", aria_pressed=str(mode is opened).lower())
        for mode, title in _TITLES.items()
    ]
    return [
        h.input(type="hidden", name=_GUESSED, value=_guessed(call)),
        h.div(".modes")[modes],
        effects.form(call, "ticked")
        if opened is Panel.EFFECT
        else amount_pad.draw(call, opened, words(_TITLES[opened])),
        h.p(".ticked")[words(_TITLES[opened]), " → ", _names(call) or "…"],
    ]


ACTIONS: dict[str, Action[Table]] = {
    Panel.WOUND: takes(partial(_change_hp, Panel.WOUND), str),
    Panel.HEAL: takes(partial(_change_hp, Panel.HEAL), str),
    "tick": _tick,
    "add_effect": takes(_add_effect, str),
    "count_down": _on_effect("tracking.counted_down", CountDownEffect),
    "drop_effect": _on_effect("tracking.effect_dropped", DropEffect),
}
