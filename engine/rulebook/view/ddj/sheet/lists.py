"""The sheet's lists as they are read, on the screen and on paper."""

from collections.abc import Iterable
from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.character import BARE_HANDS, Character, Weapon
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.entry_commands import Ready
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import rewards
from rulebook.view.widgets import counters

_MOST_AHEAD = 8  # formulas that roll before Python starts; each stores a card for every outcome
_LINE = Markup('<li class="%s"><p><b><bdi>%s</bdi></b> <small>%s</small>%s</p>%s</li>')
_ABOUT = Markup(' <span class="about">%s</span>')
_SECTION = Markup('<section><h2>%s <small>%s</small></h2><ul class="entries">%s</ul></section>')


def weapon_name(words: Words, weapon: Weapon) -> str:
    return weapon.name or words("ddj.bare_hands" if weapon is BARE_HANDS else f"ddj.{weapon.kind}")


def swap_button(words: Words, owner: str, gear: str, caption: str) -> Markup:
    return parts.button(words(caption), f"ready/{owner}/{gear}", "swap", words("sheet.costs_turn"))


def formula_buttons(call: Call[Table], character: Character, *, repeats: bool) -> Node:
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
    return bool(buttons) and h.div(".chips.formulas")[Markup().join(buttons)]


@lru_cache(maxsize=1024)
def _line(name: str, facts: tuple[str, ...], about: str, button: str, *, suspended: bool) -> Markup:
    style, said = "suspended" if suspended else "", " · ".join(filter(None, facts))
    return _LINE % (style, name, said, about and _ABOUT % about, button)


def _weapon(words: Words, owner: Character, weapon: Weapon, *, live: bool) -> Markup:
    suspended = owner.is_suspended(weapon)
    state = "suspended" if suspended else "ready" if weapon.in_hand else "put_away"
    facts = (weapon.kind.dice(weapon.dice), words(f"ddj.{weapon.kind}"), words(f"sheet.{state}"))
    may_draw = live and state == "put_away"
    button = swap_button(words, owner.id, weapon.id, "sheet.draw") if may_draw else ""
    return _line(weapon_name(words, weapon), facts, weapon.about, button, suspended=suspended)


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


def _entry(words: Words, owner: Character, entry: Entry, *, live: bool) -> Markup:
    suspended, button = owner.is_suspended(entry), Markup()
    if live and not suspended and entry.kind is Kind.ARMOUR and not entry.worn:
        button = swap_button(words, owner.id, entry.id, "sheet.wear")
    if live and not suspended and entry.formula and entry.kind is not Kind.WEAPON:
        label = words("ui.roll_formula", formula=entry.formula)
        button += parts.button(entry.formula, f"formula/{owner.id}/{entry.id}", aria_label=label)
    waits = "to_describe" if entry.is_blank else "awaits" if entry.awaits_gm else ""
    state = "suspended" if suspended else waits
    facts = (
        rating(words, owner, entry),
        "" if live else entry.formula,
        words("sheet.worn") if entry.worn else "",
        state and words(f"sheet.{state}"),
    )
    name = entry.name or rewards.of_blank(words, entry)
    return _line(name, facts, entry.about, button, suspended=suspended)


def section(title: str, lines: Iterable[Markup], count: str = "") -> Markup:
    return _SECTION % (title, count, Markup().join(lines))


def _entries(words: Words, owner: Character, *kinds: Kind, live: bool) -> list[Markup]:
    return [_entry(words, owner, entry, live=live) for entry in owner.entries_of(*kinds)]


def gear(words: Words, owner: Character, *, live: bool) -> Markup:
    """A `live` list has buttons."""
    weapons = [_weapon(words, owner, weapon, live=live) for weapon in owner.weapons]
    weapons += _entries(words, owner, Kind.WEAPON, live=live)
    in_hands = words("sheet.slots", used=owner.weapon_slots_used, slots=owner.weapon_slots)
    carried = words("sheet.slots", used=owner.inventory_used, slots=owner.inventory_slots)
    return (
        section(words("sheet.weapons"), weapons, in_hands)
        + section(words("ddj.worn_armour"), _entries(words, owner, Kind.ARMOUR, live=live))
        + section(words("sheet.inventory"), _entries(words, owner, Kind.ITEM, live=live), carried)
    )


def abilities(words: Words, owner: Character, *, live: bool) -> Markup:
    powers = _entries(words, owner, Kind.ABILITY, Kind.ABILITY_UPGRADE, live=live)
    return (
        section(words("sheet.abilities"), powers)
        + section(words("sheet.skills"), _entries(words, owner, Kind.SKILL, live=live))
        + section(words("ddj.subclass"), _entries(words, owner, Kind.SUBCLASS, live=live))
    )


def prose(words: Words, owner: Character) -> Node:
    texts = {"fields.story": owner.story, "ddj.notes": owner.notes}
    return [h.section[h.h2[words(key)], h.p(".written")[text]] for key, text in texts.items()]


def _ready(call: Call[Table], owner_id: str, gear_id: str) -> Node:
    owner = call.table.character(owner_id)
    name = (owner.weapon(gear_id) or roster.find(owner.gear, gear_id)).name
    call.do(Ready(owner_id, gear_id), name)
    return [h.p(".hp-change")[h.bdi[name]], h.p[call.words("sheet.swapped")]]


ACTIONS: dict[str, Action[Table]] = {**counters.ACTIONS, "ready": takes(_ready, str, str)}
