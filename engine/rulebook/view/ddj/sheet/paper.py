"""The whole sheet on one page: beside the instruments on a wide screen, and in print."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.view.ddj.sheet import growth, lists
from rulebook.view.widgets import effects

_BOX = Markup("<p><small>%s</small> <b>%s</b></p>")
_NUMBERS = ("sheet.tab_level", "ddj.xp", "ddj.hp", "ddj.ap", "sheet.receptivity_box")
_LABELS = (*(f"ddj.{stat}" for stat in Stat), *_NUMBERS)
_GEAR = {"sheet.weapons": True, "ddj.worn_armour": False, "sheet.inventory": True}  # with slots?
_OTHER = ("sheet.abilities", "sheet.skills", "ddj.subclass")
_TRACKED = ("tracking.counters", "tracking.effects")


def _page(words: Words, name: str, numbers: list[str], *columns: Node, foot: Node) -> Markup:
    boxes = (_BOX % (words(key), text) for key, text in zip(_LABELS, numbers, strict=True))
    return Markup(
        h.div(".paper")[
            h.p(".paper-name")[
                h.bdi[name] if name else h.small[words("table.name")],
                " ",
                h.small[words("ddj.name")],
            ],
            h.div(".boxes")[Markup().join(boxes)],
            h.div(".columns")[[h.div[column] for column in columns]],
            foot,
        ]
    )


@lru_cache(maxsize=4)
def filled(words: Words, character: Character) -> Markup:
    numbers = [
        *(words.signed(character.modifier(stat)) for stat in Stat),
        str(character.ledger.level.number),
        words.number(character.ledger.xp),
        f"{character.hp}/{character.max_hp}",
        str(character.armour),
        str(character.magic_receptivity),
    ]
    counters = [
        Markup(h.li[h.p[h.bdi[c.name], f": {words.number(c.value)}"]]) for c in character.counters
    ]
    affected = [Markup(h.li[effects.tags(character.effects)])] if character.effects else []
    waiting = growth.waiting(words, character)
    counted, lasting = map(words, _TRACKED)
    return _page(
        words,
        character.name,
        numbers,
        [lists.gear(words, character, live=False), lists.section(counted, counters)],
        [lists.abilities(words, character, live=False), lists.section(lasting, affected)],
        foot=[waiting and h.p[h.small[waiting]], lists.prose(words, character)],
    )


@lru_cache(maxsize=2)
def blank(words: Words) -> Markup:
    def ruled(key: str, lines: int, count: str = "") -> Markup:
        return lists.section(words(key), [Markup('<li class="ruled"></li>')] * lines, count)

    slots = words("sheet.slots", used="__", slots="__")
    gear = [
        ruled(key, 6, slots) if has_slots else ruled(key, 2) for key, has_slots in _GEAR.items()
    ]
    other = [ruled(key, lines) for key, lines in zip(_OTHER, (7, 5, 2), strict=True)]
    counters, lasting = (ruled(key, 2) for key in _TRACKED)
    foot = [ruled("fields.story", 3), ruled("ddj.notes", 2)]
    return _page(words, "", [""] * len(_LABELS), [gear, counters], [other, lasting], foot=foot)
