"""The rolls that a player makes from the sheet. They change nothing but the log."""

from dataclasses import replace

from htpy import Node

from rulebook.dice import parse, plus, roll_formula
from rulebook.dice.parser import parse_one
from rulebook.stored.record import Record, Throw
from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj import checks, stand_ins
from rulebook.systems.ddj.character import BARE_HANDS, Weapon
from rulebook.systems.ddj.checks import MAIN_DIE, MAIN_SIDES
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.rolls import Check, modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import check, exchange
from rulebook.view.ddj.sheet.next_roll import ATTACK_TOTAL, DIE, DIFFICULTY, ONCE, TARGET_AP
from rulebook.view.running import follow_ups
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import icons, real_dice
from rulebook.view.widgets.icons import Icon

_HIT, _DODGE = "attack_roll", "dodge"


def _shown(call: Call[Table], record: Record, reroll: str = "") -> Node:
    caption = parts.rendered(icons.named(Icon.REROLL, call.words("ddj.reroll")))
    return own_sheet.rolled(call, record, reroll and parts.button(caption, reroll))


def _record(table: Table, rolled: Check) -> Record:
    """An attack must exceed its number and a dodge meet it, so each has its own verdict."""
    if rolled.difficulty is None or rolled.preset not in (_HIT, _DODGE):
        return check.record(rolled)
    if rolled.preset == _HIT:
        return exchange.hit_record(rolled.rolled, rolled.who, rolled.difficulty, table.house)
    return exchange.dodge_record(rolled.rolled, rolled.who, rolled.difficulty)


def _checked(call: Call[Table], rolled: Check, label: str, *notes: str) -> Node:
    record = _record(call.table, rolled)
    record = replace(record, label=label, notes=(*notes, *record.notes))
    state = f"{follow_ups.pack(rolled)}/{follow_ups.pack(label)}"
    return _shown(call, record, f"again/{state}" if rolled.may_reroll else "")


def _roll(
    call: Call[Table],
    preset: str,
    who: str,
    modifier: int,
    against: int | None,
    *,
    sides: int = MAIN_SIDES,
    label: str = "",
) -> Node:
    rolled = check.thrown(call, preset, who, modifier + call[ONCE], against, sides)
    call.reset(ONCE)
    return _checked(call, rolled, label)


def make_check(call: Call[Table], character_id: str, preset: str, *used: Entry) -> Node:
    """Of a contest, a player rolls only their own side."""
    character = call.table.character(character_id)
    modifier = modifier_for(character, preset) + sum(entry.bonus for entry in used)
    label = check.helped_by(call.words, character, preset, *used)
    if preset in checks.CONTESTS:
        return _roll(call, preset, character.name, modifier, None, label=label)
    sides = int(call[DIE])
    call.reset(DIE)
    return _roll(call, preset, character.name, modifier, call[DIFFICULTY], sides=sides, label=label)


def _dodge(call: Call[Table], character_id: str) -> Node:
    character, against = call.table.character(character_id), call[ATTACK_TOTAL]
    call.reset(ATTACK_TOTAL)
    modifier = stand_ins.dodge_modifier(character, call.table.house)
    return _roll(call, _DODGE, character.name, modifier, against)


def _label(call: Call[Table], weapon: Weapon) -> str:
    return call.words("ddj.bare_hands") if weapon is BARE_HANDS else weapon.name


def _hit(call: Call[Table], character_id: str, weapon_id: str) -> Node:
    character = call.table.character(character_id)
    weapon, told = roster.find(character.usable_weapons, weapon_id), call[TARGET_AP]
    attack = stand_ins.attack_by(character, weapon, call.table.house, told)
    against = None if told is None else attack.armour
    return _roll(call, _HIT, character.name, attack.dexterity, against, label=_label(call, weapon))


def _again(call: Call[Table], before: Check, label: str) -> Node:
    return _checked(call, check.thrown_again(call, before), label, "ddj.rerolled")


def _with_once(call: Call[Table], formula: str) -> str:
    once = call[ONCE]
    call.reset(ONCE)
    return plus(formula, once)


def _damage(call: Call[Table], character_id: str, weapon_id: str) -> Node:
    character = call.table.character(character_id)
    weapon = roster.find(character.usable_weapons, weapon_id)
    attack = stand_ins.attack_by(character, weapon, call.table.house, None)
    formula = _with_once(call, attack.damage_formula)
    source = real_dice.amount(call, formula, cap=attack.cap)
    rolled = roll_formula(parse(formula), source)
    record = exchange.damage_record(rolled, character.name, attack)
    return _shown(call, replace(record, label=_label(call, weapon)))


def _initiative(call: Call[Table], character_id: str) -> Node:
    """Ruling: a bare d20, with no critical."""
    source = real_dice.source(call, MAIN_DIE)
    throw = Throw.of(checks.roll_check(0, source=source), call.table.character(character_id).name)
    return _shown(call, Record((throw,), "ddj.initiative", verdict="ddj.tell_gm"))


def _formula(call: Call[Table], character_id: str, entry_id: str) -> Node:
    character = call.table.character(character_id)
    entry = roster.find(character.entries, entry_id)
    require(entry in character.rollable)
    formula = parse_one(entry.formula)
    source = real_dice.amount(call, formula.text)
    rolled = roll_formula(formula, source)
    record = replace(Record.of(rolled), throws=(Throw.of(rolled, character.name),))
    return _shown(call, replace(record, label=entry.name or record.label))


ACTIONS: dict[str, Action[Table]] = {
    "check": takes(make_check, str, str),
    "dodge": takes(_dodge, str),
    "initiative": takes(_initiative, str),
    "hit": takes(_hit, str, str),
    "damage": takes(_damage, str, str),
    "formula": takes(_formula, str, str),
    "again": takes(_again, follow_ups.packed(Check), follow_ups.packed(str)),
}
