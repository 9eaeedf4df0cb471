"""Fields and phrases that the DDJ tools share."""

from collections.abc import Callable, Iterable
from typing import Any

from htpy import Node

from rulebook.bounds import MODIFIER as MODIFIERS
from rulebook.dice import Roll
from rulebook.stored.record import Throw
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.checks import DICE, MAIN_SIDES, STAT_OF, critical
from rulebook.systems.ddj.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Caption, Choice, Field, Number, OptionalNumber, verbatim

XP_UNIT = "xp|хр|хп|оп(?:ыта?)?"

MODIFIER = Number("modifier", "ddj.modifier", "0", allowed=MODIFIERS, personal=True)
DIFFICULTY = OptionalNumber(
    "difficulty", "ui.difficulty", "12", allowed=MODIFIERS, start=10, cleared="ui.no_difficulty"
)
DIE = Choice("die", "ddj.die", str(MAIN_SIDES), options={str(n): verbatim(f"d{n}") for n in DICE})

CHECKS: dict[str, Caption] = {name: f"ddj.{name}" for name in STAT_OF}
KINDS: dict[str, Caption] = {kind: f"ddj.{kind}" for kind in DamageKind}


def chosen(call: Call[Table]) -> Character | None:
    campaign = call.campaign
    return roster.get(campaign.table.characters, campaign.chosen)


def saved_field(call: Call[Table], field: Field[Any], text: str) -> Node:
    """A choice or switch that shows what the table holds; its action saves a change."""
    attributes = {"name": field.name, "data-action": field.action}
    return field.draw(call.words, f"{call.uid}-{field.name}", text, attributes)


def throw(check: Roll, who: str = "", role: str = "") -> Throw:
    mark = critical(check)
    return Throw.of(check, who, role, f"ddj.{mark}" if mark else "")


def critical_notes(*checks: Roll) -> tuple[str, ...]:
    return ("ddj.critical_note",) if any(map(critical, checks)) else ()


def reroll_notes(notes_before: Iterable[str]) -> tuple[str, ...]:
    """A reroll keeps the first roll's modifier, and so its mark."""
    return ("ddj.rerolled", *(note for note in notes_before if note == "ui.typed_over"))


def weapon_caption(weapon: Weapon) -> Callable[[Words], str]:
    unnamed = "ddj.bare_hands" if weapon is BARE_HANDS else f"ddj.{weapon.kind}"
    return lambda words: f"{weapon.name or words(unnamed)} ({weapon.kind.dice(weapon.dice)})"


def formula(words: Words, sides: int, modifier: int) -> str:
    return f"d{sides}{words.signed(modifier) if modifier else ''}"
