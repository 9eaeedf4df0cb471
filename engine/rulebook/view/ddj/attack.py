"""One attack, step by step."""

from dataclasses import dataclass, replace
from functools import lru_cache

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER
from rulebook.errors import RulesError
from rulebook.stored.record import Record, Tone
from rulebook.systems.ddj import attack_odds, stand_ins
from rulebook.systems.ddj.attack import ARMOUR, Attack, DamageKind, Exchange, Stage, Step
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, exchange, house
from rulebook.view.ddj.exchange import DICE, KIND
from rulebook.view.fields import Choice, Number, Text
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import opponents, real_dice

DEXTERITY = Number("dexterity", "ddj.dexterity", "2", allowed=MODIFIER, personal=True)
STRENGTH = Number("strength", "ddj.strength", "1", allowed=MODIFIER, personal=True)
TARGET_AP = Number("armour", "ddj.target_ap", "12", allowed=ARMOUR)
TARGET_DEXTERITY = Number("target_dexterity", "ddj.target_dexterity", "0", allowed=MODIFIER)

_OUTCOMES = {Stage.DAMAGED: Tone.SUCCESS, Stage.MISSED: Tone.FAILURE, Stage.DODGED: Tone.FAILURE}
# Hidden fields: the attack on the screen, and an unfinished one that a new roll replaced.
_SHOWN, _SET_ASIDE = "shown_attack", "attack_set_aside"
_HIT = "hit"


@dataclass(frozen=True)
class Made:
    """An attack and its cards, oldest first."""

    exchange: Exchange
    cards: tuple[Record, ...]


def _made(call: Call[Table], name: str) -> Made | None:
    return _unpacked(call.values.get(name, ""))


@lru_cache(maxsize=4)
def _unpacked(text: str) -> Made | None:
    try:
        return follow_ups.packed(Made)(text) if text else None
    except ValueError:
        return None


def _attack(call: Call[Table]) -> Attack:
    kind = DamageKind(call[KIND])
    dexterity, armour = call[DEXTERITY], call[TARGET_AP]
    weapon = stand_ins.weapon(kind, exchange.weapon_dice(call, kind, DICE))
    strength = call[STRENGTH] if kind.adds_strength else 0
    attacker = stand_ins.fighter(strength=strength, dexterity=dexterity)
    target = stand_ins.fighter(armour=armour, dexterity=call[TARGET_DEXTERITY])
    return attacker.attack_on(target, weapon, house.on_screen(call))


def _show(call: Call[Table], made: Made) -> None:
    call.fill(_SHOWN, follow_ups.pack(made))
    call.effects.outcome = _OUTCOMES.get(made.exchange.stage, "")


def _is_unfinished(call: Call[Table], name: str) -> bool:
    made = _made(call, name)
    return made is not None and made.exchange.damage_is_open


def _set_aside(call: Call[Table]) -> None:
    if _is_unfinished(call, _SHOWN):
        call.fill(_SET_ASIDE, call.values[_SHOWN])


def roll(call: Call[Table]) -> None:
    attack = _attack(call)
    rolled = attack.roll(exchange.hit_source(call, attack))
    call.log(exchange.newest(rolled, *opponents.names(call), *call.typed_over(DEXTERITY)))
    _set_aside(call)
    _show(call, Made(rolled, (call.last_logged,)))


def take_step(call: Call[Table], step: Step) -> None:
    made = _made(call, _SHOWN)
    if made is None:
        raise RulesError("wrong_moment")
    if step is Step.REROLL:
        *earlier, redone = made.cards
        source = exchange.step_source(call, made.exchange, step)
        after, who = made.exchange.reroll(source, house.on_screen(call)), redone.throws[0].who
        notes = common.reroll_notes(redone.notes)
        record = exchange.newest(after, who, who, *notes)
    else:
        earlier, current = list(made.cards), _attack(call)
        before = made.exchange.following(current)
        source = exchange.step_source(call, before, step)
        after = before.take(step, source)
        notes = _damage_typed_over(call, current.kind) if step is Step.DAMAGE else ()
        record = exchange.newest(after, *opponents.names(call), *notes)
    call.log(record)
    _show(call, Made(after, (*earlier, call.last_logged)))


def use_typed(call: Call[Table], step: Step | None) -> None:
    return take_step(call, step) if step else roll(call)


def _damage_typed_over(call: Call[Table], kind: DamageKind) -> tuple[str, ...]:
    return call.typed_over(*(field for field in _damage_fields(kind) if not field.hidden))


def go_back(call: Call[Table]) -> None:
    unfinished = _made(call, _SET_ASIDE)
    if unfinished is None:
        raise RulesError("wrong_moment")
    call.fill(_SET_ASIDE, "")
    _set_aside(call)
    _show(call, unfinished)


def _result(call: Call[Table]) -> Node:
    words, made = call.words, _made(call, _SHOWN)
    if made is None:
        return ""
    can_go_back = bool(call.values.get(_SET_ASIDE))
    return [
        parts.buttons(*exchange.next_steps(words, made.exchange)),
        exchange.cards(words, made.exchange, made.cards, rerolls=not call.is_example),
        parts.buttons(can_go_back and parts.button(words("ddj.back_to_attack"), "back", "quiet")),
    ]


def _odds(call: Call[Table]) -> Node:
    words, attack = call.words, _attack(call)
    if call.is_example:
        setup = words(
            "ddj.attack_setup",
            dexterity=words.signed(attack.dexterity),
            armour=attack.armour,
            damage=attack.damage_formula,
        )
        chance = attack_odds.chance_to_land(attack, dodging=False)
        return [parts.chance(words, words("ddj.lands"), chance, exact=False), parts.note(setup)]
    try:
        on_hit = words("ddj.mean_on_hit", mean=words.decimal(attack_odds.mean_on_hit(attack)))
    except RulesError as error:
        on_hit = error.message(words.language)
    return [exchange.odds(words, attack), parts.note(on_hit)]


def _weapons(character: Character) -> Choice:
    weapons = character.usable_weapons
    options = {weapon.id: common.weapon_caption(weapon) for weapon in weapons}
    return Choice("weapon", "ddj.weapon", weapons[0].id, options=options, wide=True)


def _supplies(call: Call[Table]) -> dict[str, str]:
    rules, character = house.supplied(call.table), common.chosen(call)
    if character is None:
        return rules
    weapons = character.usable_weapons
    weapon = next((w for w in weapons if w.id == call.text(_weapons(character))), weapons[0])
    return {
        **rules,
        "weapon": weapon.id,
        DEXTERITY.name: str(character.dexterity),
        STRENGTH.name: str(character.strength),
        KIND.name: str(weapon.kind),
        DICE.name: weapon.kind.dice(weapon.dice),
    }


def _damage_fields(kind: DamageKind) -> tuple[Choice, Text, Number]:
    return (
        KIND,
        replace(DICE, hidden=kind is DamageKind.IMPROVISED),
        replace(STRENGTH, hidden=not kind.adds_strength),
    )


def _on_enter(call: Call[Table]) -> str:
    return f"step/{Step.DAMAGE}" if _is_unfinished(call, _SHOWN) else "roll"


def _carried(call: Call[Table], name: str) -> Node:
    """The page keeps these over a turn of the page, and while one is unfinished, over a reload."""
    return h.input(
        type="hidden",
        name=name,
        value=call.values.get(name, ""),
        data_of_result=True,
        data_unfinished=not call.is_example and _is_unfinished(call, name),
    )


def draw(call: Call[Table]) -> Node:
    character = common.chosen(call)
    kind = DamageKind(call.text(KIND) if call.text(KIND) in KIND.options else KIND.default)
    _, dice, strength = _damage_fields(kind)
    weapon = _weapons(character) if character else None
    made = _made(call, _SHOWN)
    may_dodge = made is not None and made.exchange.is_open(Step.DODGE)
    dodge = replace(TARGET_DEXTERITY, enter=f"step/{Step.DODGE}" if may_dodge else "")
    return [
        parts.fields(call, weapon, KIND, dice, DEXTERITY, strength, TARGET_AP, dodge),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ddj.roll_to_hit", repeats=False),
        parts.output(call, _result(call)),
        exchange.typed_rolls(call, made.exchange if made else None, f"{real_dice.USE}/{_HIT}"),
        house.tool_switches(call),
        [_carried(call, name) for name in (_SHOWN, _SET_ASIDE)],
    ]


TOOL = Tool(
    "ddj.attack",
    draw,
    {
        "roll": roll,
        "step": takes(take_step, Step),
        real_dice.USE: takes(use_typed, lambda text: None if text == _HIT else Step(text)),
        "back": go_back,
        **house.TOOL_ACTIONS,
    },
    (KIND, DICE, DEXTERITY, STRENGTH, TARGET_AP, TARGET_DEXTERITY, *house.SWITCHES.values()),
    _supplies,
    enter=_on_enter,
)
