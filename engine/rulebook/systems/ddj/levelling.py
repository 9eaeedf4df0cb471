"""How a level's rewards reach the sheet, leave it with the level, and return."""

from dataclasses import replace
from typing import Any

from rulebook.errors import RulesError
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import HP, RECEPTIVITY, SLOTS, Character, Weapon
from rulebook.systems.ddj.entries import ENTRIES_WITH_REWARDS, Entry, Kind
from rulebook.systems.ddj.ledger import Ledger, Line, Passing, Pick
from rulebook.systems.ddj.levels import XP, Reward, levels_crossed, xp_after
from rulebook.systems.tracking import Counter

POINT = "modifier_point"
NUMBERS = {
    "hp": ("max_hp", HP),
    "inventory_slot": ("inventory_slots", SLOTS),
    "weapon_slot": ("weapon_slots", SLOTS),
    "magic_receptivity": ("magic_receptivity", RECEPTIVITY),
}
_BLANKS = {
    "ability": Kind.ABILITY,
    "ability_upgrade": Kind.ABILITY_UPGRADE,
    "skill": Kind.SKILL,
    "skill_level": Kind.SKILL_LEVEL,
    "subclass": Kind.SUBCLASS,
    "subclass_change": Kind.SUBCLASS,
    "random_rare_item": Kind.ITEM,
    "random_legendary_item": Kind.ITEM,
    "random_legendary_weapon": Kind.WEAPON,
}


def awarded(character: Character, change: int) -> Character:
    """The total stops at its limit, so that no sheet holds up the party's award."""
    xp = min(xp_after(character.ledger.xp, change), XP.high)
    return _following(character, character.ledger.at(xp))


def corrected(character: Character, xp: int) -> Character:
    return _following(character, character.ledger.corrected(xp))


def _following(character: Character, after: Ledger) -> Character:
    """Ruling: the levels that were granted here follow the XP, however it changes."""
    before = character.ledger
    for level in levels_crossed(before.xp, after.xp):
        passing = before.passing(level.number, after)
        for line in before.lines_of(level):
            if line.granted is None:
                continue
            if passing is Passing.LOST:
                character = _taken_back(character, line.granted)
            elif passing is Passing.RESTORED:
                character = _moved(character, line.granted)
            elif passing is Passing.GAINED:
                character = _granted(character, line, line.granted)
    moved = character.ledger
    return replace(character, ledger=replace(after, points=moved.points, untaken=moved.untaken))


def picked(character: Character, pick: Pick) -> Character:
    ledger = character.ledger.picking(pick)
    line = next(line for line in ledger.lines if (line.level, line.number) == pick.place)
    reward = Reward(pick.reward, dict(line.options)[pick.reward])
    return _granted(replace(character, ledger=ledger), line, reward)


def repicked(character: Character, pick: Pick) -> Character:
    """Ruling: the sheet becomes what it would be, had this been picked in the first place."""
    for line in character.ledger.made_picks:
        if line.granted and (line.level, line.number) == (pick.level, pick.line):
            require(line.granted.kind != pick.reward)
            return picked(_unpicked(character, line, line.granted), pick)
    raise RulesError("unknown_choice")


def _unpicked(character: Character, line: Line, reward: Reward) -> Character:
    """Wounds stay, so that picking back and forth heals nobody. Nothing written is erased."""
    after = _moved(character, reward._replace(amount=-reward.amount))
    lost = character.max_hp - after.max_hp
    if lost and character.hp <= lost:
        raise RulesError("pick_holds_hp", hp=lost)
    ids = {_blank_id(line, copy) for copy in range(reward.amount)}
    given: list[Entry | Weapon] = [*character.entries, *character.weapons]
    for each in (each for each in given if each.id in ids):
        if isinstance(each, Weapon) or each.name or each.about:
            raise RulesError("pick_described", name=each.name or each.about)
        after = after.without(each.id)
    picks = tuple(p for p in after.ledger.picks if p.place != (line.level, line.number))
    return replace(after, hp=character.hp - lost, ledger=replace(after.ledger, picks=picks))


def _granted(character: Character, line: Line, reward: Reward) -> Character:
    """Ruling: current HP rises with the maximum the first time only."""
    if reward.kind in _BLANKS:
        return _with_blanks(character, line, reward)
    after = _moved(character, reward)
    return replace(after, hp=min(HP.high, after.hp + after.max_hp - character.max_hp))


def _blank_id(line: Line, copy: int) -> str:
    """It follows from the line, so one award made on two devices gives the same blank."""
    return f"level{line.level}line{line.number}n{copy}"


def _with_blanks(character: Character, line: Line, reward: Reward) -> Character:
    kind = _BLANKS[reward.kind]
    known = {each.id for each in character.entries} | {each.id for each in character.weapons}
    for copy in range(reward.amount):
        blank = Entry(
            _blank_id(line, copy),
            "",
            kind,
            awaits_gm=kind is not Kind.SKILL_LEVEL,
            from_level=line.level,
            reward=reward.kind,
        )
        character = character if blank.id in known else _with_blank(character, blank)
    return character


def _with_blank(character: Character, blank: Entry) -> Character:
    try:
        return character.with_new(blank, ENTRIES_WITH_REWARDS)
    except RulesError:  # only an imported sheet can have used up that room
        raise RulesError("sheet_full", name=character.name) from None


def _taken_back(character: Character, reward: Reward) -> Character:
    """HP follows its maximum down, unless it was typed above it."""
    after = _moved(character, reward._replace(amount=-reward.amount))
    is_over = character.hp > character.max_hp
    return after if is_over else replace(after, hp=min(after.hp, after.max_hp))


def _moved(character: Character, reward: Reward) -> Character:
    """A number stops at 0. What it could not give up comes out of the next rise."""
    ledger = character.ledger
    if reward.kind == POINT:
        return replace(character, ledger=replace(ledger, points=ledger.points + reward.amount))
    if reward.kind not in NUMBERS:
        return character  # an entry: the ledger says whether its level is suspended
    name, allowed = NUMBERS[reward.kind]
    untaken = {each.id: each.value for each in ledger.untaken}
    value = getattr(character, name) - untaken.pop(name, 0) + reward.amount
    untaken |= {name: -value} if value < 0 else {}
    ledger = replace(ledger, untaken=tuple(Counter(key, "", n) for key, n in untaken.items()))
    change: dict[str, Any] = {name: min(max(value, 0), allowed.high)}
    return replace(character, ledger=ledger, **change)
