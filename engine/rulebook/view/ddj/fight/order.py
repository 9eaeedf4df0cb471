"""The turn order. A row is a target to tap, a box to tick, or a field for its initiative."""

from functools import lru_cache
from typing import NamedTuple

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook import typed
from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.fight import INITIATIVE, Place, Side
from rulebook.systems.ddj.table import Table
from rulebook.systems.tracking import Effect
from rulebook.view.call import Call
from rulebook.view.ddj.fight.panels import Panel
from rulebook.view.widgets import effects, instruments, tokens
from rulebook.view.widgets.icons import Icon

_TAGS = (
    "fight.tag_hidden",
    "fight.tag_waiting",
    "fight.tag_acted",
    "ddj.tag_ally",
    "ddj.tag_ambush",
)
_KEYED_ROWS = 9
_ROW = Markup('<li id="%s-%s" data-combatant="%s" class="%s" aria-current="%s"%s>%s</li>')
_FACE = Markup(
    '<span class="initiative">%s</span> %s<span class="name"><bdi>%s</bdi>%s %s%s</span> '
    '<span class="health">%s/%s<span class="unseen"> HP</span>%s</span> '
    f'<span class="armour" data-icon="{Icon.ARMOUR}"><span class="unseen">AP </span>%s</span>'
)
_UNSEEN = Markup('<span class="unseen"> (%s)</span>')
_SAID = Markup("<small>%s</small>")
_OPENS = Markup(f'<i data-icon="{Icon.NEXT}"></i>')
_TO_TAP = Markup('<button class="line" name="action" value="%s/%s" aria-pressed="%s"%s>%s</button>')
_HIDDEN = Markup(f'<span class="token npc" data-icon="{Icon.HIDDEN}"></span>')
_KEY = Markup(' data-key="%d" aria-keyshortcuts="%d"')
_EXPANDED = Markup(' aria-expanded="true"')
_TO_TICK = Markup('<label class="line%s">%s<input type="checkbox" name="on-%s"%s></label>')
_TO_TYPE = Markup(
    '<label class="line">%s<input name="initiative-%s" value="%s" placeholder="%s"'
    ' inputmode="numeric" autocomplete="off" enterkeyhint="%s"%s></label>'
)


class _Row(NamedTuple):
    """Plain values, which hash quickly: a tap changes one or two rows of many."""

    id: str
    name: str
    token: Markup
    initiative: int | None
    health: tuple[int, int, int]  # HP, its maximum, AP
    effects: tuple[Effect, ...]
    is_enemy: bool
    tags: tuple[bool, ...]
    is_current: bool
    scrolled_to: bool


def ticked(call: Call[Table]) -> tuple[str, ...]:
    return tuple([who for who in call.table.fight.ids if call.values.get(f"on-{who}") == "on"])


def tick_only(call: Call[Table], *fighter_ids: str) -> None:
    for who in {*ticked(call), *fighter_ids}:
        call.fill(f"on-{who}", "on" * (who in fighter_ids))


def typed_initiative(call: Call[Table]) -> dict[str, int]:
    """Initiative is a bare d20, so its total is its face."""
    faces = {}
    for fighter in call.table.combatants:
        if text := call.values.get(f"initiative-{fighter.id}", "").strip():
            try:
                faces[fighter.id] = typed.whole_number(text, INITIATIVE)
            except RulesError as error:
                cause = error.message(call.words.language)
                raise RulesError("in_field", field=fighter.name, cause=cause) from None
    return faces


def _token(who: Fighter, place: Place) -> Markup:
    if isinstance(who, Character):
        return tokens.of_hero(who)
    return _HIDDEN if place.hidden else tokens.of_npc(who.name, is_enemy=place.side is Side.ENEMY)


def token(table: Table, who: Fighter) -> Markup:
    return _token(who, roster.find(table.fight.order, who.id))


def _face(words: Words, row: _Row, *, opens: bool = False) -> Markup:
    said = ", ".join(words(key) for key, holds in zip(_TAGS, row.tags, strict=True) if holds)
    side = _UNSEEN % words("fight.tag_enemy") if row.is_enemy else Markup()
    name = row.name, side + _OPENS * opens, effects.tags(row.effects), said and _SAID % said
    hp, max_hp, armour = row.health
    numbers = hp, max_hp, instruments.hp_bar(hp, max_hp), armour
    return _FACE % (row.initiative or "–", row.token, *name, *numbers)


def _item(uid: str, row: _Row, content: Markup) -> Markup:
    style = "" if row.health[0] else "down"
    current, shown = str(row.is_current).lower(), " data-show" * row.scrolled_to
    return _ROW % (uid, row.id, row.id, style, current, shown, content)


@lru_cache(maxsize=1024)
def _to_tap(language: str, uid: str, row: _Row, key: int, aimed: bool, opened: bool) -> Markup:
    """A tap aims at a fighter, and a tap on the one aimed at opens them."""
    opens = aimed or opened
    more = (_KEY % (key, key) if key else Markup()) + _EXPANDED * opened
    face = _face(Words(language), row, opens=opens)
    verb = "open" if opens else "target"
    return _item(uid, row, _TO_TAP % (verb, row.id, str(aimed).lower(), more, face))


@lru_cache(maxsize=512)
def _to_tick(language: str, uid: str, row: _Row, checked: bool, aimed: bool) -> Markup:
    face = _face(Words(language), row)
    return _item(uid, row, _TO_TICK % (" aimed" * aimed, face, row.id, " checked" * checked))


@lru_cache(maxsize=512)
def _to_type(language: str, uid: str, row: _Row, text: str, focused: bool, last: bool) -> Markup:
    face = _face(Words(language), row)
    keys = "done" if last else "next", " autofocus" * focused
    return _item(uid, row, _TO_TYPE % (face, row.id, text, row.initiative or "d20", *keys))


def draw(call: Call[Table], panel: Panel, target_id: str, chosen_id: str) -> Node:
    table, language, uid, values = call.table, call.words.language, call.uid, call.values
    fight, ticking = table.fight, panel.ticks_fighters
    opened = chosen_id if panel is Panel.FIGHTER else ""
    followed = opened or call.scroll_to
    waiting = fight.waiting if fight.out_of_order else []
    rows: list[str] = []
    for number, (place, who) in enumerate(zip(fight.order, table.combatants, strict=True), 1):
        is_enemy = place.side is Side.ENEMY
        is_ally = not is_enemy and not isinstance(who, Character)
        row = _Row(
            who.id,
            who.name,
            _token(who, place),
            place.initiative,
            (who.hp, who.max_hp, who.armour),
            who.effects,
            is_enemy,
            (
                place.hidden,
                who.id in fight.out_of_order and who.id in waiting,
                who.id in fight.out_of_order and who.id not in waiting,
                is_ally,
                place.ambush and fight.round <= 1,
            ),
            who.id == fight.current,
            who.id == followed,
        )
        if ticking:
            checked = values.get(f"on-{who.id}") == "on"
            rows.append(_to_tick(language, uid, row, checked, who.id == target_id))
        elif panel is Panel.INITIATIVE:
            text, last = values.get(f"initiative-{who.id}", ""), number == len(fight.order)
            focused = number == 1 and call.focus_on == panel
            rows.append(_to_type(language, uid, row, text, focused, last))
        else:
            key = number if number <= _KEYED_ROWS else 0
            rows.append(_to_tap(language, uid, row, key, who.id == target_id, who.id == opened))
    enter = "initiative" if panel is Panel.INITIATIVE else None
    return h.ol(".order.lines", aria_label=call.words("ddj.order"), data_enter=enter)[
        Markup("".join(rows))
    ]
