"""One attack, step by step."""

from dataclasses import dataclass, replace

from htpy import Node

from rulebook.bounds import MODIFIER
from rulebook.errors import RulesError
from rulebook.stored.record import Tone
from rulebook.systems.ddj import attack_odds
from rulebook.systems.ddj.attack import ARMOUR, WEAPON_DICE, Attack, DamageKind, Exchange, Stage
from rulebook.systems.ddj.character import Character
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj import common, exchange
from rulebook.view.fields import Choice, Number, Text
from rulebook.view.game import Tool
from rulebook.view.running import examples, follow_ups
from rulebook.view.widgets import opponents

DEXTERITY = Number("dexterity", "ddj.dexterity", "2", allowed=MODIFIER, personal=True)
STRENGTH = Number("strength", "ddj.strength", "1", allowed=MODIFIER, personal=True)
KIND = Choice("kind", "ddj.kind", DamageKind.MELEE, options=common.KINDS, personal=True)
DICE = Text("dice", "ddj.weapon_dice", "d8", longest=WEAPON_DICE, literal=True, personal=True)
TARGET_AP = Number("armour", "ddj.target_ap", "12", allowed=ARMOUR)
TARGET_DEXTERITY = Number("target_dexterity", "ddj.target_dexterity", "0", allowed=MODIFIER)

_OUTCOMES = {Stage.DAMAGED: Tone.SUCCESS, Stage.MISSED: Tone.FAILURE, Stage.DODGED: Tone.FAILURE}


@dataclass(frozen=True)
class UnderWay:
    exchange: Exchange
    attacker: str
    target: str


def weapon_dice(call: Call, kind: DamageKind, field: Text) -> str:
    """The field's dice, checked; an improvised weapon has its own."""
    if kind is DamageKind.IMPROVISED:
        return ""
    text = call[field]
    try:
        return kind.dice(text)
    except RulesError as error:
        error.field = call.words(field.label)
        raise


def _attack(call: Call) -> Attack:
    kind = DamageKind(call[KIND])
    return Attack(
        call[DEXTERITY],
        call[TARGET_AP],
        kind,
        weapon_dice(call, kind, DICE),
        call[STRENGTH] if kind.adds_strength else 0,
        call[TARGET_DEXTERITY],
        common.house_rules(call),
    )


def _result(call: Call, state: UnderWay, step: str = "") -> Node:
    words, current = call.words, state.exchange
    cards = exchange.log_newest(call, exchange.records(current, state.attacker, state.target), step)
    call.effects.outcome = _OUTCOMES.get(current.stage, "")
    reroll = not call.is_example and exchange.reroll_button(words, current, state)
    return [
        parts.buttons(*exchange.next_steps(words, current, state)),
        cards,
        parts.buttons(reroll),
    ]


def roll(call: Call) -> Node:
    return _result(call, UnderWay(_attack(call).roll(call.source), *opponents.names(call)))


def take_step(call: Call, step: str, packed: str) -> Node:
    state = follow_ups.unpack(UnderWay, packed)
    after = exchange.step_named(step)(state.exchange, call.source)
    return _result(call, replace(state, exchange=after), step)


def _odds(call: Call) -> Node:
    words, attack = call.words, _attack(call)
    try:
        on_hit = words(
            "ddj.mean_on_hit", mean=words.decimal(attack_odds.damage_on_hit(attack).mean)
        )
    except RulesError as error:
        on_hit = error.message(words.language)
    setup = words(
        "ddj.attack_setup",
        dexterity=words.signed(attack.dexterity),
        armour=attack.armour,
        damage=attack.damage_formula,
    )
    return [exchange.odds(words, attack), parts.note([call.is_example and setup, " ", on_hit])]


def _weapons(character: Character) -> Choice:
    weapons = character.usable_weapons
    options = {weapon.id: common.weapon_caption(weapon) for weapon in weapons}
    return Choice("weapon", "ddj.weapon", weapons[0].id, options=options, wide=True)


def _from_sheet(call: Call, character: Character) -> dict[str, str]:
    weapons = character.usable_weapons
    weapon = next((w for w in weapons if w.id == call.text(_weapons(character))), weapons[0])
    return {
        "weapon": weapon.id,
        DEXTERITY.name: str(character.dexterity),
        STRENGTH.name: str(character.strength),
        KIND.name: str(weapon.kind),
        DICE.name: weapon.kind.dice(weapon.dice),
    }


def draw(call: Call) -> Node:
    kind = DamageKind(call.text(KIND) if call.text(KIND) in KIND.options else KIND.default)
    return [
        parts.fields(
            call,
            call.character and _weapons(call.character),
            KIND,
            replace(DICE, hidden=kind is DamageKind.IMPROVISED),
            DEXTERITY,
            replace(STRENGTH, hidden=not kind.adds_strength),
            TARGET_AP,
            TARGET_DEXTERITY,
        ),
        parts.odds(call, _odds),
        examples.roll_buttons(call, "ddj.roll_to_hit"),
        parts.output(call),
        exchange.house_switches(call),
    ]


TOOL = Tool(
    "ddj.attack",
    draw,
    {"roll": roll, "step": take_step},
    (KIND, DICE, DEXTERITY, STRENGTH, TARGET_AP, TARGET_DEXTERITY, common.TIES_HIT, common.CAP),
    _from_sheet,
)
