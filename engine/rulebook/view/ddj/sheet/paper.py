"""The whole sheet on one page: beside the instruments on a wide screen, and in print."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.entries import Kind
from rulebook.view.ddj.sheet import growth, lists
from rulebook.view.widgets import effects, tokens
from rulebook.view.widgets.icons import Icon

_BOX = Markup('<p class="tile" data-icon="%s"><span>%s</span> <b>%s</b></p>')
_NUMBERS = {
    "ddj.hp": Icon.HEALTH,
    "ddj.ap": Icon.ARMOUR,
    "sheet.tab_level": Icon.LEVEL,
    "ddj.xp": Icon.BOOK,
    "ddj.magic_receptivity": Icon.STAFF,
}
_BOXES = {**{f"ddj.{stat}": Icon[stat.name] for stat in Stat}, **_NUMBERS}
_TRACKED = ("tracking.counters", "tracking.effects")


def _page(words: Words, who: Node, numbers: list[str], *columns: Node, foot: Node) -> Markup:
    labelled = zip(_BOXES.items(), numbers, strict=True)
    boxes = [_BOX % (icon, words(key), text) for (key, icon), text in labelled]
    return Markup(
        h.div(".paper.plate")[
            h.p(".paper-name.line")[who, " ", h.small[words("ddj.name")]],
            h.div(".boxes.spanning")[boxes[: len(Stat)]],
            h.div(".boxes.spanning")[boxes[len(Stat) :]],
            h.div(".columns")[[h.div[column] for column in columns]],
            foot,
        ]
    )


@lru_cache(maxsize=4)
def filled(words: Words, character: Character) -> Markup:
    numbers = [
        *(words.signed(character.modifier(stat)) for stat in Stat),
        f"{character.hp}/{character.max_hp}",
        str(character.armour),
        str(character.ledger.level.number),
        words.number(character.ledger.xp),
        str(character.magic_receptivity),
    ]
    counters = [
        Markup(h.li[h.p[h.bdi[c.name], f": {words.number(c.value)}"]]) for c in character.counters
    ]
    affected = [Markup(h.li[effects.tags(character.effects)])] if character.effects else []
    waiting = growth.waiting(words, character)
    counted, lasting = map(words, _TRACKED)
    gear, abilities = (
        [lists.on_paper(words, character, shelf) for shelf in shelves]
        for shelves in (lists.GEAR, lists.ABILITIES)
    )
    return _page(
        words,
        [tokens.of_hero(character), h.bdi[character.name]],
        numbers,
        [gear, lists.section(counted, counters)],
        [abilities, lists.section(lasting, affected)],
        foot=[waiting and h.p(".note")[waiting], lists.prose(words, character)],
    )


@lru_cache(maxsize=2)
def blank(words: Words) -> Markup:
    def ruled(key: str, lines: int, count: str = "") -> Markup:
        return lists.section(words(key), [Markup('<li class="ruled"></li>')] * lines, count)

    slots = words("sheet.slots", used="__", slots="__")
    gear = [
        ruled(shelf.title, 2) if Kind.ARMOUR in shelf.kinds else ruled(shelf.title, 5, slots)
        for shelf in lists.GEAR
    ]
    other = [ruled(s.title, lines) for s, lines in zip(lists.ABILITIES, (6, 4, 2), strict=True)]
    counters, lasting = (ruled(key, 2) for key in _TRACKED)
    foot = [ruled("fields.story", 3), ruled("ddj.notes", 2)]
    name = h.small[words("table.name")]
    return _page(words, name, [""] * len(_BOXES), [gear, counters], [other, lasting], foot=foot)
