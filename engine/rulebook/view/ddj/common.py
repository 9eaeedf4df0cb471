"""Fields and phrases that the DDJ tools share."""

from collections.abc import Mapping

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER as MODIFIERS
from rulebook.dice import Roll
from rulebook.stored.record import Throw
from rulebook.strings import Words
from rulebook.systems.ddj.attack import DamageKind, HouseRules
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.checks import DICE, MAIN_SIDES, NAMED_CHECKS, Stat, critical
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Number, OptionalNumber, Switch, verbatim

XP_UNIT = "xp|хр|хп|оп(?:ыта?)?"

MODIFIER = Number("modifier", "ddj.modifier", "0", allowed=MODIFIERS, personal=True)
DIFFICULTY = OptionalNumber("difficulty", "ui.difficulty", "12", allowed=MODIFIERS, start=10)
DIE = Choice("die", "ddj.die", str(MAIN_SIDES), options={str(n): verbatim(f"d{n}") for n in DICE})

STAT_OF = {**{str(stat): stat for stat in Stat}, **NAMED_CHECKS}
CHECKS: dict[str, Caption] = {name: f"ddj.{name}" for name in STAT_OF}
KINDS: dict[str, Caption] = {kind: f"ddj.{kind}" for kind in DamageKind}

# The house rules belong to the table, so every tool remembers them under one key.
TIES_HIT = Switch("ties_hit", "ddj.ties_hit", memory="ddj/ties_hit")
CAP = Switch("cap_improvised", "ddj.cap_improvised", memory="ddj/cap_improvised")


def house_rules(call: Call) -> HouseRules:
    return HouseRules(call[TIES_HIT], call[CAP])


def throw(check: Roll, who: str = "", role: str = "") -> Throw:
    mark = critical(check)
    return Throw.of(check, who, role, f"ddj.{mark}" if mark else "")


def critical_notes(*checks: Roll) -> tuple[str, ...]:
    return ("ddj.critical_note",) if any(map(critical, checks)) else ()


def modifier_from_sheet(character: Character, stat: Stat) -> dict[str, str]:
    return {MODIFIER.name: str(character.modifier(stat))}


def weapon_caption(weapon: Weapon) -> Caption:
    unnamed = "ddj.bare_hands" if weapon is BARE_HANDS else f"ddj.{weapon.kind}"
    return lambda words: f"{weapon.name or words(unnamed)} ({weapon.kind.dice(weapon.dice)})"


def formula(words: Words, sides: int, modifier: int) -> str:
    return f"d{sides}{words.signed(modifier) if modifier else ''}"


def one_tap_rolls(words: Words, character: Character, stats: Mapping[str, Stat]) -> Node:
    rolls = [
        parts.button(
            words(f"ddj.{preset}"),
            f"as/{character.id}/{preset}",
            small=words.signed(character.modifier(stat)),
        )
        for preset, stat in stats.items()
    ]
    return h.div(".chips.rolls.pairs")[rolls]
