"""The party as one grid of characters by modifiers, where a tap on a number rolls."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character
from rulebook.systems.ddj.checks import Stat
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj.sheet import editor, growth
from rulebook.view.party import grid
from rulebook.view.widgets import effects, icons, instruments, real_dice, tokens
from rulebook.view.widgets.icons import Icon

# Five for each character. It escapes as htpy does, but sooner.
_ROLL = Markup('<button name="action" value="as/%s/%s" aria-label="%s: %s %s"%s>%s</button>')


@lru_cache(maxsize=2)
def _columns(words: Words) -> Markup:
    """For the eye only: each number names its own modifier to a screen reader."""
    return parts.rendered(
        h.span(data_icon=Icon[stat.name], title=words(f"ddj.{stat}"), aria_hidden="true")[
            words(f"fight.short_{stat}")
        ]
        for stat in Stat
    )


@lru_cache(maxsize=256)
def _row(words: Words, character: Character, *, is_open: bool, away: bool, repeats: bool) -> Markup:
    who, name = character.id, character.name or "?"

    def roll(stat: Stat) -> Markup:
        number, again = words.signed(modifier_for(character, stat)), " data-repeats" * repeats
        return _ROLL % (who, stat, name, words(f"ddj.{stat}"), number, again, number)

    opener = grid.opener(who, is_open=is_open)[
        tokens.of_hero(character),
        h.span(".name")[
            h.bdi[name],
            " ",
            h.small[
                h.span[f"{character.hp}/{character.max_hp}", h.span(".unseen")[" HP"]],
                " ",
                h.span[icons.named(Icon.ARMOUR, "AP "), character.armour],
            ],
            instruments.hp_bar(character.hp, character.max_hp),
        ],
    ]
    said = (
        words("prepare.away") if away else "",
        growth.waiting(words, character),
        editor.needs(words, character),
    )
    remarks = " · ".join(filter(None, said))
    return parts.rendered(
        opener,
        map(roll, Stat),
        bool(remarks or character.effects)
        and h.p(".remarks")[effects.tags(character.effects), " ", remarks],
    )


def draw(call: Call[Table], corner: Node, opened: str, details: Node) -> Node:
    """`details` go under the row of the character whose id is `opened`."""
    words, table, repeats = call.words, call.table, not real_dice.are_out(call)

    def item(character: Character) -> Markup:
        is_open, away = character.id == opened, character.id in table.tonight.away
        row = _row(words, character, is_open=is_open, away=away, repeats=repeats)
        return grid.item(row, is_open and details, "away" * away)

    return h.div(".party-grid.by-modifier.plate")[
        h.div(".columns")[corner, _columns(words)],
        h.ul(".lines", aria_label=words("ddj.party_title"))[
            Markup().join(map(item, table.characters))
        ],
    ]
