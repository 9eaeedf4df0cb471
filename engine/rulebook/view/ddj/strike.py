"""An attack in a fight: aiming it, its steps, and the chance to drop the target."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.systems.ddj.attack import Attack, Stage, Step
from rulebook.systems.ddj.attack_odds import chances_to_drop
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Strike
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.systems.ddj.turn_commands import Aim, RollToHit, TakeStep
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, exchange
from rulebook.view.fields import Choice, verbatim

_TARGET, _WEAPON = "target", "weapon"


def _on_screen(call: Call[Table], actor_id: str) -> Aim:
    """What the reader sees picked, even if another tab has aimed elsewhere since."""
    return Aim(actor_id, call.values.get(_TARGET, ""), call.values.get(_WEAPON, ""))


def aim(call: Call[Table], actor_id: str) -> None:
    table = call.table.apply(_on_screen(call, actor_id))
    call.change(table, "ddj.aimed", table.actor.name)


def attack(call: Call[Table], actor_id: str) -> Node:
    overriding = not call.table.fight.turn.allows(Part.ACTION)
    table = call.table.apply(RollToHit(*_on_screen(call, actor_id)), call.source)
    shown = _logged(call, table, "ddj.attack_roll")
    return [shown, overriding and parts.note(call.words("ddj.overridden"))]


def take_step(call: Call[Table], step: Step) -> Node:
    table = call.table.apply(TakeStep(step), call.source)
    notes = common.reroll_notes(()) if step is Step.REROLL else ()
    return _logged(call, table, f"ddj.step_{step}", *notes)


def _records(table: Table, strike: Strike) -> list[Record]:
    actor, target = table.actor, table.fighter(strike.target)
    label = f"{strike.weapon or actor.name} → {target.name}"
    records = exchange.records(strike.exchange, actor.name, target.name)
    return [replace(record, label=label) for record in records]


def _logged(call: Call[Table], table: Table, what: str, *notes: str) -> Node:
    """Log and save the step just taken."""
    strike = table.fight.strike
    if strike is None:
        raise RulesError("wrong_moment")
    *earlier, newest = _records(table, strike)
    newest = replace(newest, notes=(*notes, *newest.notes))
    call.log(newest)
    call.change(table, what, f"{table.actor.name} → {table.fighter(strike.target).name}")
    return _shown(call.words, table, strike, [*earlier, newest])


def _shown(words: Words, table: Table, strike: Strike, records: list[Record]) -> Node:
    damaged = strike.exchange.stage is Stage.DAMAGED
    return [
        damaged and _aftermath(words, table.fighter(strike.target)),
        exchange.cards(words, strike.exchange, records),
    ]


def _aftermath(words: Words, target: Fighter) -> Node:
    if target.hp:
        return h.p[words("ddj.hp_left", name=target.name, hp=target.hp, max_hp=target.max_hp)]
    return [
        h.p[h.strong[words("ddj.at_zero", name=target.name)]],
        parts.buttons(parts.button(words("ddj.leave_fight"), f"leave/{target.id}")),
    ]


def so_far(words: Words, table: Table) -> Node:
    """Drawn from the table, so a reload or a second tab picks the attack up where it was."""
    strike = table.fight.strike
    return _shown(words, table, strike, _records(table, strike)) if strike else ""


def aiming(call: Call[Table], table: Table, target: Fighter) -> Node:
    actor, weapon = table.actor, table.weapon
    targets, weapons = [target], [weapon]
    if table.is_open(Aim(actor.id, target.id, weapon.id)):
        targets = [fighter for fighter in table.combatants if fighter is not actor]
        weapons = list(actor.usable_weapons)
    options = {
        _TARGET: {f.id: verbatim(f"{f.name} · {f.hp} HP") for f in targets},
        _WEAPON: {w.id: common.weapon_caption(w) for w in weapons},
    }

    def choice(name: str, label: str, picked: str) -> Node:
        field = Choice(name, label, options=options[name], action=f"aim/{actor.id}", wide=True)
        return common.saved_field(call, field, picked)

    return [
        h.div(".fields")[
            choice(_TARGET, "ddj.target", target.id), choice(_WEAPON, "ddj.weapon", weapon.id)
        ],
        exchange.odds(call.words, table.attack_on(target)),
    ]


@lru_cache(maxsize=8)
def _drop_chances(words: Words, attack: Attack, hp: int) -> Markup:
    try:
        drops = chances_to_drop(attack, hp)
    except RulesError as error:
        return Markup(parts.note(error.message(words.language)))
    if not drops:
        return Markup(parts.note(words("ddj.cannot_drop")))
    rows = [(words.number(count), *map(words.percent, chances)) for count, *chances in drops]
    head = words("ddj.attacks_needed"), words("ddj.no_dodge"), words("ddj.with_dodge")
    return Markup(parts.table(head, rows, "figures"))


def drop_fold(call: Call[Table], table: Table, target: Fighter) -> Node:
    title = call.words("ddj.drop_title", name=target.name)
    return target.hp > 0 and parts.lazy_fold(
        call, "drop", title, lambda: _drop_chances(call.words, table.attack_on(target), target.hp)
    )
