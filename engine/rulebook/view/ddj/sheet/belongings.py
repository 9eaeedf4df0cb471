"""The Gear and Abilities tabs: lists whose lines open to be edited where they stand."""

from collections.abc import Callable
from functools import lru_cache, partial

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.systems.ddj.character import Character, Weapon
from rulebook.systems.ddj.entries import Entry, Kind
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.call import Call
from rulebook.view.ddj.sheet import editor, entry_editor, lists
from rulebook.view.ddj.sheet.lists import Listed
from rulebook.view.ddj.things import handing
from rulebook.view.sheet import own_sheet
from rulebook.view.widgets import counters, icons
from rulebook.view.widgets.icons import Icon


@lru_cache(maxsize=512)
def _line(fold: str, listed: Listed, buttons: str, closing: str | None, *, is_open: bool) -> Markup:
    opener = h.button(
        ".line",
        type="button",
        name=fold,
        aria_expanded=str(is_open).lower(),
        data_fold=True,
        data_action=closing,
    )
    about = listed.about and not is_open and h.small(".about")[listed.about]
    name = h.span(".name")[h.b[h.bdi[listed.name]], " ", h.small[listed.facts], " ", about]
    mark = icons.drawn(Icon.DONE if is_open else Icon.EDIT)
    style = "line suspended" if listed.suspended else "line"
    return Markup(h.div(class_=style)[opener[icons.drawn(listed.icon), name, mark], buttons])


def _opening(
    call: Call[Table],
    fold: str,
    listed: Listed,
    buttons: str,
    fields: Callable[[], Node],
    closing: str | None = None,
) -> Node:
    """`closing` is an action that goes with closing the line."""
    is_open = call.values.get(fold) == "on"
    line = _line(fold, listed, buttons, closing if is_open else None, is_open=is_open)
    return h.li(id=f"{call.uid}-{fold}")[line, is_open and fields()]


def _weapon(call: Call[Table], owner: Character, weapon: Weapon) -> Node:
    listed = lists.of_weapon(call.words, owner, weapon)
    may_draw = not (weapon.in_hand or listed.suspended)
    button = lists.swap_button(call.words, owner.id, weapon.id, "sheet.draw") if may_draw else ""
    fields = partial(editor.weapon_form, call, owner, weapon)
    return _opening(call, entry_editor.fold_name(owner.id, weapon.id), listed, button, fields)


def _entry(call: Call[Table], owner: Character, entry: Entry) -> Node:
    words, buttons = call.words, Markup()
    listed = lists.of_entry(words, owner, entry, with_formula=entry not in owner.rollable)
    if not listed.suspended and entry.kind is Kind.ARMOUR and not entry.worn:
        buttons = lists.swap_button(words, owner.id, entry.id, "sheet.wear")
    if entry in owner.rollable:
        label = words("ui.roll_formula", formula=entry.formula)
        buttons += parts.button(entry.formula, f"formula/{owner.id}/{entry.id}", aria_label=label)
    fields = partial(entry_editor.draw, call, owner, entry)
    closing = f"close_entry/{owner.id}/{entry.id}" if entry.is_blank else None
    return _opening(
        call, entry_editor.fold_name(owner.id, entry.id), listed, buttons, fields, closing
    )


def _shelf(call: Call[Table], owner: Character, shelf: lists.Shelf) -> Node:
    words, kind = call.words, shelf.kinds[0]
    has_weapons = kind is Kind.WEAPON
    lines = [_weapon(call, owner, weapon) for weapon in owner.weapons if has_weapons]
    lines += [_entry(call, owner, entry) for entry in owner.entries_of(*shelf.kinds)]
    action = f"add_weapon/{owner.id}" if has_weapons else f"add_entry/{owner.id}/{kind}"
    caption, title = words("tracking.add"), words(shelf.title)
    add = parts.button(
        caption, action, "bare", aria_label=f"{caption}: {title}", data_icon=Icon.ADD
    )
    return h.section[
        own_sheet.heading(title, lists.slots(words, owner, kind), add),
        bool(lines) and h.div(".plate")[h.ul(".lines.belongings")[lines]],
    ]


def gear(call: Call[Table], owner: Character) -> Node:
    return [
        handing.waiting(call, owner),
        [_shelf(call, owner, shelf) for shelf in lists.GEAR],
        own_sheet.heading(call.words("tracking.counters")),
        counters.draw(call, owner.id, owner.counters),
    ]


def abilities(call: Call[Table], owner: Character) -> Node:
    receptivity = h.p(".line")[
        icons.drawn(Icon.STAFF),
        h.span(".name")[call.words("ddj.magic_receptivity")],
        " ",
        h.b(".numeral")[owner.magic_receptivity],
    ]
    return [[_shelf(call, owner, shelf) for shelf in lists.ABILITIES], h.div(".plate")[receptivity]]
