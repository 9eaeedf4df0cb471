"""An attack in a fight: aiming it, its steps, and the chance to drop the target."""

from dataclasses import replace
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Attack, Stage, Step
from rulebook.systems.ddj.attack_odds import chances_to_drop
from rulebook.systems.ddj.character import Fighter
from rulebook.systems.ddj.fight import Strike
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.systems.ddj.turn_commands import Aim, RollToHit, TakeStep
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.cards import card
from rulebook.view.ddj import common, exchange
from rulebook.view.ddj.fight import panels
from rulebook.view.ddj.fight.panels import FightScreen, Panel
from rulebook.view.fields import Choice
from rulebook.view.game import Cast
from rulebook.view.widgets import names

_WEAPON = "weapon"


def on_screen(table: Table, target: Fighter) -> str:
    """An attack's arguments: what the reader sees picked, even if another tab aims elsewhere."""
    return f"{table.fight.current}/{target.id}/{table.weapon.id}"


def _meant(call: Call[Table], shown: Aim) -> Aim:
    """A row or a weapon may have been picked since the button was drawn."""
    tapped = call.state(FightScreen).chosen
    target = tapped if tapped and tapped == call.table.fight.aimed_at else shown.target
    return Aim(shown.actor, target, call.values.get(_WEAPON, shown.weapon))


def aim(call: Call[Table], *shown: str) -> None:
    call.do(_meant(call, Aim(*shown)), call.table.actor.name)


def tap_row(call: Call[Table], fighter_id: str) -> None:
    """Whoever can't be aimed at just now is opened instead."""
    table = call.table
    roster.find(table.fight.order, fighter_id)
    aimed = table.fight.round and Aim(table.fight.current, fighter_id, table.weapon.id)
    if aimed and table.is_open(aimed):
        call.do(aimed, table.actor.name)
        panels.choose(call, fighter_id)
    else:
        panels.choose(call, fighter_id, Panel.FIGHTER)


def attack(call: Call[Table], *shown: str) -> Node:
    before = call.table
    aimed = _meant(call, Aim(*shown))
    ready = aimed.applied(before, call.source)
    source = exchange.hit_source(call, ready.attack_on(ready.fighter(aimed.target)))
    logged = hit_with(call, RollToHit(*aimed), source)
    overriding = not before.fight.turn.allows(Part.ACTION)
    return [logged, overriding and parts.note(call.words("ddj.overridden"))]


def hit_with(call: Call[Table], command: RollToHit, source: FaceSource) -> Node:
    call.do(command, _about(call.table, command.target), source=source)
    return _logged(call)


def _source(call: Call[Table], step: Step) -> FaceSource:
    made = call.table.exchange
    if made is None or not made.is_open(step):
        return call.source  # the command says why not
    return exchange.step_source(call, made, step, one_row=True)


def take_step(call: Call[Table], step: Step) -> Node:
    return step_with(call, step, _source(call, step))


def step_with(call: Call[Table], step: Step, source: FaceSource) -> Node:
    strike = call.table.fight.strike
    about = _about(call.table, strike.target) if strike else ""
    call.do(TakeStep(step), about, source=source, what=f"ddj.step_{step}")
    notes = common.reroll_notes(()) if step is Step.REROLL else ()
    return _logged(call, *notes)


def _about(table: Table, target_id: str) -> str:
    return names.aimed(table.actor.name, table.fighter(target_id).name)


def _newest(table: Table, strike: Strike, *notes: str) -> Record:
    actor, target = table.actor, table.fighter(strike.target)
    record = exchange.newest(strike.exchange, actor.name, target.name, *notes)
    return replace(record, label=names.aimed(strike.weapon or actor.name, target.name))


def _cast(table: Table, strike: Strike) -> Cast:
    actor, made = table.actor.id, strike.exchange
    if made.stage is Stage.DAMAGED:
        return Cast((actor,), actor, (strike.target,), made.damage)
    return Cast((strike.target if made.dodge_face else actor,), actor, (strike.target,))


def _logged(call: Call[Table], *notes: str) -> Node:
    """Log the step just taken."""
    table = call.table
    strike = table.fight.strike
    if strike is None:
        raise RulesError("wrong_moment")
    record = _newest(table, strike, *notes)
    call.log(record, _cast(table, strike))
    panels.show(call)
    return _shown(call.words, table, strike, call.last_logged)


def _shown(words: Words, table: Table, strike: Strike, record: Record) -> Node:
    damaged = strike.exchange.stage is Stage.DAMAGED
    return [
        h.div(".strike")[card(words, record)],
        damaged and parts.note(hp_left(words, table.fighter(strike.target))),
    ]


def hp_left(words: Words, fighter: Fighter) -> str:
    if fighter.hp:
        return words("ddj.hp_left", name=fighter.name, hp=fighter.hp, max_hp=fighter.max_hp)
    return words("ddj.at_zero", name=fighter.name)


def so_far(words: Words, table: Table) -> Node:
    """Drawn from the table, so a reload or a second tab picks the attack up where it was."""
    strike = table.fight.strike
    return _shown(words, table, strike, _newest(table, strike)) if strike else None


def offers_weapons(table: Table) -> bool:
    """Whether the choice of weapon is worth a place among the main buttons."""
    is_midway = table.fight.damage_is_open
    return not is_midway and len(table.actor.usable_weapons) > 2  # bare hands are one


def weapon_choice(call: Call[Table], target: Fighter) -> Node:
    table = call.table
    weapons = [table.weapon] if table.fight.damage_is_open else table.actor.usable_weapons
    options = {each.id: common.weapon_caption(each) for each in weapons}
    field = Choice(_WEAPON, "ddj.weapon", options=options, action=f"aim/{on_screen(table, target)}")
    return common.saved_field(call, field, table.weapon.id)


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


def odds(call: Call[Table], target: Fighter) -> Node:
    words, attack = call.words, call.table.attack_on(target)
    title = words("ddj.drop_title", name=target.name)
    return [
        exchange.odds(words, attack),
        target.hp > 0
        and parts.lazy_fold(call, "drop", title, lambda: _drop_chances(words, attack, target.hp)),
    ]
