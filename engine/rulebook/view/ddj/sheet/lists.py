"""The sheet's lists: what each line says, on the screen and on paper."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.entry_commands import Ready
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import rewards
from rulebook.view.ddj.things import facts as item_facts
from rulebook.view.widgets import counters
from rulebook.view.widgets.icons import Icon

_MOST_AHEAD = 8  # formulas that roll before Python starts; each stores a card for every outcome
_LINE = Markup('<li class="%s"><p><b><bdi>%s</bdi></b> <small>%s</small>%s</p></li>')
_ABOUT = Markup(' <span class="about">%s</span>')
_SECTION = Markup('<section><h2>%s <small>%s</small></h2><ul class="entries">%s</ul></section>')

WEAPON_ICONS = {
    DamageKind.MELEE: Icon.PLAY,
    DamageKind.RANGED: Icon.BOW,
    DamageKind.MAGIC: Icon.FIRE,
    DamageKind.IMPROVISED: Icon.STRENGTH,
}
_ENTRY_ICONS = {
    Kind.WEAPON: Icon.PLAY,
    Kind.ARMOUR: Icon.ARMOUR,
    Kind.ITEM: Icon.GEAR,
    Kind.SKILL: Icon.BOOK,
    Kind.SUBCLASS: Icon.CROWN,
}


class Shelf(NamedTuple):
    title: str  # a key
    kinds: tuple[Kind, ...]  # what is added to it is of the first


GEAR = (
    Shelf("sheet.weapons", (Kind.WEAPON,)),
    Shelf("ddj.worn_armour", (Kind.ARMOUR,)),
    Shelf("sheet.inventory", (Kind.ITEM,)),
)
ABILITIES = (
    Shelf("sheet.abilities", (Kind.ABILITY, Kind.ABILITY_UPGRADE)),
    Shelf("sheet.skills", (Kind.SKILL,)),
    Shelf("ddj.subclass", (Kind.SUBCLASS,)),
)


class Listed(NamedTuple):
    icon: Icon
    name: str
    facts: str
    about: str
    suspended: bool


def weapon_name(words: Words, weapon: Weapon) -> str:
    return weapon.name or words("ddj.bare_hands" if weapon is BARE_HANDS else f"ddj.{weapon.kind}")


def swap_button(words: Words, owner: str, gear: str, caption: str) -> Markup:
    return parts.button(
        words(caption), f"ready/{owner}/{gear}", "swap bare", words("sheet.costs_turn")
    )


def formula_buttons(call: Call[Table], character: Character, *more: Node, repeats: bool) -> Node:
    buttons = [
        parts.button(
            e.name,
            action,
            "",
            e.formula,
            repeats=repeats,
            data_ahead=place < _MOST_AHEAD and call.rolls_ahead(action),
        )
        for place, e in enumerate(character.rollable)
        for action in [f"formula/{character.id}/{e.id}"]
    ]
    return bool(buttons or more) and h.div(".chips.rolling")[more, Markup().join(buttons)]


def of_weapon(words: Words, owner: Character, weapon: Weapon) -> Listed:
    suspended = owner.is_suspended(weapon)
    state = "suspended" if suspended else "ready" if weapon.in_hand else "put_away"
    facts = (weapon.kind.dice(weapon.dice), words(f"ddj.{weapon.kind}"), words(f"sheet.{state}"))
    name = weapon_name(words, weapon)
    return Listed(WEAPON_ICONS[weapon.kind], name, " · ".join(facts), weapon.about, suspended)


def rating(words: Words, owner: Character, entry: Entry) -> str:
    if entry.is_blank:
        return ""
    if entry.kind is Kind.SKILL:
        return words("sheet.skill_at", number=owner.skill_level(entry))
    if entry.kind is Kind.ABILITY_UPGRADE:
        return words("ddj.ability_upgrade")
    if entry.rating is None:
        return ""
    is_armour = entry.kind is Kind.ARMOUR
    return f"AP {entry.rating}" if is_armour else words("sheet.takes_slots", count=entry.rating)


def of_entry(words: Words, owner: Character, entry: Entry, *, with_formula: bool = True) -> Listed:
    suspended = owner.is_suspended(entry)
    waits = "to_describe" if entry.is_blank else "awaits" if entry.awaits_gm else ""
    state = "suspended" if suspended else waits
    facts = (
        rating(words, owner, entry),
        item_facts.left(words, entry),
        item_facts.roll(words, entry) if with_formula else "",
        item_facts.bonus(words, entry),
        words("sheet.worn") if entry.worn else "",
        state and words(f"sheet.{state}"),
    )
    icon, said = _ENTRY_ICONS.get(entry.kind, Icon.ABILITIES), " · ".join(filter(None, facts))
    return Listed(icon, entry.name or rewards.of_blank(words, entry), said, entry.about, suspended)


def slots(words: Words, owner: Character, kind: Kind) -> str:
    """Empty for a kind that takes none."""
    if kind is Kind.WEAPON:
        return words("sheet.slots", used=owner.weapon_slots_used, slots=owner.weapon_slots)
    if kind is Kind.ITEM:
        return words("sheet.slots", used=owner.inventory_used, slots=owner.inventory_slots)
    return ""


@lru_cache(maxsize=1024)
def _line(listed: Listed) -> Markup:
    style, about = "suspended" if listed.suspended else "", listed.about
    return _LINE % (style, listed.name, listed.facts, about and _ABOUT % about)


def section(title: str, lines: Iterable[Markup], count: str = "") -> Markup:
    return _SECTION % (title, count, Markup().join(lines))


def on_paper(words: Words, owner: Character, shelf: Shelf) -> Markup:
    listed = [of_weapon(words, owner, w) for w in owner.weapons if Kind.WEAPON in shelf.kinds]
    listed += [of_entry(words, owner, entry) for entry in owner.entries_of(*shelf.kinds)]
    return section(words(shelf.title), map(_line, listed), slots(words, owner, shelf.kinds[0]))


def prose(words: Words, owner: Character) -> Node:
    texts = {"fields.story": owner.story, "ddj.notes": owner.notes}
    return [h.section[h.h2[words(key)], h.p(".written")[text]] for key, text in texts.items()]


def _ready(call: Call[Table], owner_id: str, gear_id: str) -> Node:
    owner = call.table.character(owner_id)
    name = (owner.weapon(gear_id) or roster.find(owner.gear, gear_id)).name
    call.do(Ready(owner_id, gear_id), name)
    return [h.p(".headline")[h.bdi[name]], h.p[call.words("sheet.swapped")]]


ACTIONS: dict[str, Action[Table]] = {**counters.ACTIONS, "ready": takes(_ready, str, str)}
