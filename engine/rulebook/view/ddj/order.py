"""The turn order, with the GM's controls for whichever row is open."""

from functools import lru_cache

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.strings import Words
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.fight import Place, Side
from rulebook.systems.ddj.fight_commands import GiveTurn, MoveInOrder
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj.sheet import editor
from rulebook.view.table import sheet_fields

OPEN = "open"
_TAGS = ("ddj.tag_ally", "ddj.tag_ambush", "ddj.tag_tied", "ddj.tag_down")
_ROW = Markup(
    '<li id="%s-%s" data-combatant="%s" aria-current="%s">'
    '<button name="action" value="open/%s" class="%s" aria-expanded="%s">'
    '<b class="initiative">%s</b> <span><bdi>%s</bdi> <small>%s</small></span> '
    '<span class="numbers">%s/%s HP <small>AP %s</small></span></button>'
)


def toggle_row(call: Call[Table], fighter_id: str) -> None:
    call.fill(OPEN, "" if call.values.get(OPEN) == fighter_id else fighter_id)


def _fields(fighter: Fighter) -> list[sheet_fields.Saved[Table]]:
    return [editor.score_field(fighter, score) for score in (Score.HP, Score.ARMOUR)]


def edit(call: Call[Table], fighter_id: str, _: str) -> Node:
    fighter = call.table.fighter(fighter_id)
    return sheet_fields.edit(call, _fields(fighter), "table.sheet_edited", fighter.name)


def _controls(call: Call[Table], table: Table, fighter: Fighter, place: Place) -> Markup:
    words, who = call.words, fighter.id

    def move(key: str, verb: str, steps: int) -> Node:
        is_open = table.is_open(MoveInOrder(who, steps))
        return parts.button(words(key), f"{verb}/{who}", disabled=not is_open)

    pressed = str(place.ambush).lower()
    return parts.rendered(
        sheet_fields.show_all(call, _fields(fighter)),
        h.div(".chips")[
            parts.button(words("ddj.in_ambush"), f"ambush/{who}", aria_pressed=pressed),
            table.is_open(GiveTurn(who))
            and [
                move("ddj.earlier", "earlier", -1),
                move("ddj.later", "later", 1),
                parts.button(words("ddj.give_turn"), f"turn/{who}"),
            ],
            parts.button(words("ddj.leave_fight"), f"leave/{who}"),
        ],
    )


@lru_cache(maxsize=1024)  # a tap changes one or two rows of many, and plain values hash quickly
def _row_start(
    language: str,
    uid: str,
    who: tuple[str, str],
    numbers: tuple[int | None, int, int, int],
    tags: tuple[bool, ...],
    current: bool,
    opened: bool,
) -> Markup:
    words, (id_, name), (initiative, hp, max_hp, armour) = Words(language), who, numbers
    said = ", ".join(words(key) for key, holds in zip(_TAGS, tags, strict=True) if holds)
    row = uid, id_, id_, str(current).lower()
    button = id_, "" if hp else "down", str(opened).lower()
    return _ROW % (*row, *button, initiative or "–", name, said, hp, max_hp, armour)


def draw(call: Call[Table], table: Table) -> Node:
    language, fight, opened = call.words.language, table.fight, call.values.get(OPEN, "")
    tied = fight.tied
    rows: list[str] = []
    for place, fighter in zip(fight.order, table.combatants, strict=True):
        is_ally = place.side is Side.PARTY and not isinstance(fighter, Character)
        start = _row_start(
            language,
            call.uid,
            (fighter.id, fighter.name),
            (place.initiative, fighter.hp, fighter.max_hp, fighter.armour),
            (is_ally, place.ambush, place.id in tied, fighter.hp == 0),
            place.id == fight.current,
            place.id == opened,
        )
        controls = _controls(call, table, fighter, place) if place.id == opened else ""
        rows += start, controls, "</li>"
    return [
        h.input(type="hidden", name=OPEN, value=opened),
        h.ol(".order", aria_label=call.words("ddj.order"))[Markup("".join(rows))],
    ]
