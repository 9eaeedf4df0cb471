"""An attack in a fight: aiming it, its steps, and the chance to drop the target."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.record import Record
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import Attack, Stage
from rulebook.systems.ddj.attack_odds import chances_to_drop
from rulebook.systems.ddj.character import Fighter, Weapon
from rulebook.systems.ddj.table import Table
from rulebook.systems.ddj.turn import Part
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, exchange
from rulebook.view.fields import Choice, verbatim
from rulebook.view.running import follow_ups
from rulebook.view.table import tabletop
from rulebook.view.widgets.cards import card

DROP_ROWS = 6
_AIMED = "aimed"  # a hidden field: the turn that the target and weapon were picked in


def _aim(call: Call, table: Table) -> tuple[Fighter | None, Weapon]:
    """The picks made in this turn, else the likeliest ones."""
    actor = table.actor
    turn = f"{table.fight.round} {[actor.id, *(weapon.id for weapon in actor.usable_weapons)]}"
    picked = call.values if call.values.get(_AIMED) == turn else {}
    others = (f for f in table.combatants if f is not actor)
    target = next((f for f in others if f.id == picked.get("target")), table.target)
    weapons = actor.usable_weapons
    weapon = next((w for w in weapons if w.id == picked.get("weapon")), weapons[0])
    call.values.update({_AIMED: turn, "target": target.id if target else "", "weapon": weapon.id})
    return target, weapon


def _records(table: Table) -> list[Record]:
    strike = table.strike
    target = roster.find(table.fighters, strike.target)
    label = f"{strike.weapon or table.actor.name} → {target.name}"
    return exchange.records(strike.exchange, table.actor.name, target.name, label)


def attack(call: Call, actor_id: str) -> Node:
    table: Table = call.table
    if table.fight.current != actor_id:
        raise RulesError("wrong_moment")
    target, weapon = _aim(call, table)
    if target is None:
        raise RulesError("gone")
    overriding = not table.fight.turn.allows(Part.ACTION)
    table = table.attacked(target, weapon, common.house_rules(call), call.source)
    cards = exchange.log_newest(call, _records(table))
    call.change(table, "ddj.attack_roll")
    return [cards, overriding and parts.note(call.words("ddj.overridden"))]


def take_step(call: Call, step: str) -> Node:
    table: Table = call.table
    table = table.strike_continued(exchange.step_named(step)(table.strike.exchange, call.source))
    cards = exchange.log_newest(call, _records(table), step)
    call.change(table, f"ddj.step_{step}")
    return [_aftermath(call.words, table), cards]


def _aftermath(words: Words, table: Table) -> Node:
    if table.strike.exchange.stage is not Stage.DAMAGED:
        return None
    target = roster.find(table.fighters, table.strike.target)
    if target.hp:
        return h.p[words("ddj.hp_left", name=target.name, hp=target.hp, max_hp=target.max_hp)]
    return [
        h.p[h.strong[words("ddj.at_zero", name=target.name)]],
        parts.buttons(follow_ups.follow_up(words("ddj.leave_fight"), f"leave/{target.id}")),
    ]


def so_far(words: Words, table: Table) -> Node:
    """Drawn from the save, so a reload or a second tab picks the attack up where it was."""
    if table.fight.strike is None:
        return ""
    return [_aftermath(words, table), [card(words, r) for r in reversed(_records(table))]]


@lru_cache(maxsize=8)
def _drop_chances(words: Words, attack: Attack, hp: int) -> Markup:
    try:
        plain, dodged = (
            chances_to_drop(attack, hp, dodging=dodging, rows=DROP_ROWS)
            for dodging in (False, True)
        )
    except RulesError as error:
        return Markup(parts.note(error.message(words.language)))
    if not plain:
        return Markup(parts.note(words("ddj.cannot_drop")))
    rows = [
        (words.number(n), words.percent(chance), words.percent(dodged.get(n, 0 * chance)))
        for n, chance in plain.items()
    ]
    fewest = min(plain)
    head = words("ddj.attacks_needed"), words("ddj.no_dodge"), words("ddj.with_dodge")
    too_few = fewest > 1 and parts.note(words("ddj.fewest_attacks", count=fewest))
    return parts.rendered(parts.table(head, rows, "figures"), too_few)


def aiming(call: Call, table: Table) -> Node:
    target, weapon = _aim(call, table)
    if target is None:
        return None
    actor, made = table.actor, table.fight.strike
    if made and made.exchange.stage in (Stage.HIT, Stage.NOT_DODGED):
        # The attack under way keeps its target, whatever else is picked.
        target = roster.find(table.fighters, made.target)
        offered, aimed = [target], made.exchange.attack
        held = [next((w for w in actor.usable_weapons if w.name == made.weapon), weapon)]
    else:
        offered, held = [f for f in table.combatants if f is not actor], list(actor.usable_weapons)
        aimed = actor.attack_on(target, weapon, common.house_rules(call))
    targets = {f.id: verbatim(f"{f.name} · {f.hp} HP") for f in offered}
    weapons = {w.id: common.weapon_caption(w) for w in held}
    return [
        h.input(type="hidden", name=_AIMED, value=call.values[_AIMED]),
        parts.fields(
            call,
            Choice("target", "ddj.target", options=targets, memory="", wide=True),
            Choice("weapon", "ddj.weapon", options=weapons, memory="", wide=True),
        ),
        exchange.odds(call.words, aimed),
    ]


def drop_fold(call: Call, table: Table) -> Node:
    target, weapon = _aim(call, table)
    if target is None or target.hp == 0:
        return None
    aimed = table.actor.attack_on(target, weapon, common.house_rules(call))
    title = call.words("ddj.drop_title", name=target.name)
    return tabletop.lazy_fold(
        call, "drop", title, lambda: _drop_chances(call.words, aimed, target.hp)
    )
