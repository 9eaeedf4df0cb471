"""Prepared encounters: the list, and the editor of one."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node
from markupsafe import Markup

from rulebook.bounds import NAME, NOTES, AtMost
from rulebook.errors import RulesError
from rulebook.strings import Words
from rulebook.systems import roster
from rulebook.systems.ddj.levels import XP
from rulebook.systems.ddj.prepare_commands import (
    Enlist,
    HidePack,
    KeepEncounter,
    KeepNpc,
    RemoveEncounter,
)
from rulebook.systems.ddj.prepared import (
    ENCOUNTERS,
    LOOT,
    PACK_SIZE,
    Ambush,
    Encounter,
    Pack,
    free_names,
)
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.ddj import common, sample
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import outlook, packs, shelf
from rulebook.view.fields import Choice, Field, Number, Text
from rulebook.view.table import sheet_fields
from rulebook.view.table.sheet_fields import Saved
from rulebook.view.widgets import names

_NEW = Text(
    "who", "prepare.new_encounter", longest=AtMost(300), hint="prepare.who_hint", remembered=False
)
_MORE = replace(_NEW, name="more", label="prepare.add_more")
# Each of these is named after what it edits.
_NAME = Text("name", "prepare.title", longest=NAME, hint="prepare.title_hint", wide=True)
_AMBUSH = Choice("ambush", "fields.ambush", options={a: f"prepare.ambush_{a}" for a in Ambush})
_DETAILS = (
    Number("xp", "ddj.xp_each", allowed=XP, step=10, unit=common.XP_UNIT),
    Text("loot", "fields.loot", longest=LOOT, lines=2, wide=True),
    Text("notes", "prepare.private_notes", longest=NOTES, lines=5, wide=True),
)
_COUNT = Number("count", "ddj.how_many", allowed=PACK_SIZE)


def _saved(
    path: str, field: Field[Any], value: object, changed: Callable[[Any], Encounter]
) -> Saved[Table]:
    return sheet_fields.on_table(
        path, field, value, lambda table, new: table.apply(KeepEncounter(changed(new)))
    )


def _field(encounter: Encounter, field: Field[Any]) -> Saved[Table]:
    def changed(new: Any) -> Encounter:
        value: Any = Ambush(new) if field is _AMBUSH else new
        return replace(encounter, **{field.name: value})

    return _saved(f"encounter/{encounter.id}", field, getattr(encounter, field.name), changed)


def _having(encounter: Encounter, pack: Pack) -> Encounter:
    return replace(encounter, packs=roster.put(encounter.packs, pack))


def _count(encounter: Encounter, pack: Pack) -> Saved[Table]:
    path = f"pack/{encounter.id}/{pack.id}"
    return _saved(path, _COUNT, pack.count, lambda n: _having(encounter, replace(pack, count=n)))


def _edit(call: Call[Table], encounter_id: str, _: str) -> Node:
    encounter = roster.find(call.table.encounters, encounter_id)
    fields = [_field(encounter, field) for field in (_NAME, _AMBUSH, *_DETAILS)]
    return sheet_fields.edit(call, fields, "prepare.encounter_edited", starting.title(encounter))


def _recount(call: Call[Table], encounter_id: str, npc_id: str, _: str) -> Node:
    encounter = roster.find(call.table.encounters, encounter_id)
    fields = [_count(encounter, roster.find(encounter.packs, npc_id))]
    return sheet_fields.edit(call, fields, "prepare.encounter_edited", starting.title(encounter))


def _save(call: Call[Table], table: Table, encounter_id: str, what: str = "") -> None:
    title = starting.title(roster.find(table.encounters, encounter_id))
    call.change(table, what or "prepare.encounter_edited", title)


def _enlist_typed(call: Call[Table], table: Table, encounter_id: str, field: Text) -> Node:
    """A name that isn't on the list makes a new enemy, and the GM is told so."""
    made = []
    with field.at_fault():
        if not (texts := packs.several(call[field], table.bestiary)):
            raise RulesError("name_missing")
        for text in texts:
            name, size, npc = packs.one(text, table.bestiary)
            if npc is None:
                npc = sample.enemy(call.new_id(), name[:1].upper() + name[1:])
                table = table.apply(KeepNpc(npc))
                made.append(npc.name)
            table = table.apply(Enlist(encounter_id, npc.id, size or 1))
    _save(call, table, encounter_id, "prepare.encounter_added" * (field is _NEW))
    call.fill(field.name, "")
    return bool(made) and h.p[call.words("prepare.made_npcs", names=names.listed(made))]


def _new(call: Call[Table]) -> Node:
    encounter = Encounter(call.new_id(), "")
    table = call.table.apply(KeepEncounter(encounter))
    shelf.show(call, encounter.id)
    if call[_NEW]:
        return _enlist_typed(call, table, encounter.id, _NEW)
    _save(call, table, encounter.id, "prepare.encounter_added")
    return None


def _enlist(call: Call[Table], encounter_id: str, npc_id: str) -> None:
    _save(call, call.table.apply(Enlist(encounter_id, npc_id)), encounter_id)


def _dismiss(call: Call[Table], encounter_id: str, npc_id: str) -> None:
    encounter = roster.find(call.table.encounters, encounter_id)
    fewer = replace(encounter, packs=roster.removed(encounter.packs, npc_id))
    _save(call, call.table.apply(KeepEncounter(fewer)), encounter_id)


def _set_side(call: Call[Table], encounter_id: str, npc_id: str, allied: int) -> None:
    encounter = roster.find(call.table.encounters, encounter_id)
    pack = replace(roster.find(encounter.packs, npc_id), allied=bool(allied))
    _save(call, call.table.apply(KeepEncounter(_having(encounter, pack))), encounter_id)


def _hide(call: Call[Table], encounter_id: str, npc_id: str, hidden: int) -> None:
    _save(call, call.table.apply(HidePack(encounter_id, npc_id, bool(hidden))), encounter_id)


def _copy(call: Call[Table], encounter_id: str) -> None:
    encounters = call.table.encounters
    model = roster.find(encounters, encounter_id)
    name = model.name and free_names(model.name, 1, {each.name for each in encounters})[0]
    copy = replace(model, id=call.new_id(), name=name)
    _save(call, call.table.apply(KeepEncounter(copy)), copy.id, "prepare.encounter_added")
    shelf.show(call, copy.id)


def _remove(call: Call[Table], encounter_id: str) -> None:
    title = starting.title(roster.find(call.table.encounters, encounter_id))
    call.change(call.table.apply(RemoveEncounter(encounter_id)), "prepare.encounter_removed", title)


def _entry(call: Call[Table], field: Text, action: str) -> Node:
    add = parts.button(call.words("tracking.add"), action)
    return h.div(".entry", data_enter=action)[call.show(field), add]


@lru_cache(maxsize=2 * ENCOUNTERS.limit)  # a forecast under way redraws the list again and again
def _row(words: Words, encounter: Encounter, odds: Markup, *, shown: bool, joining: bool) -> Markup:
    title, summary = starting.title(encounter), starting.summary(words, encounter)
    return Markup(
        h.li(data_encounter=encounter.id)[
            shelf.opener(words, encounter.id, title, summary, odds, shown=shown),
            starting.button(words, encounter, joining=joining),
        ]
    )


def listed(call: Call[Table], shown: str) -> Node:
    words, encounters, joining = call.words, call.table.encounters, call.table.is_fighting
    rows = (
        _row(words, each, outlook.headline(call, each), shown=each.id == shown, joining=joining)
        for each in encounters
    )
    return [
        h.p(".subtitle")[words("fields.encounters")],
        h.ul(".shelf-list")[Markup().join(rows)],
        _entry(call, _NEW, "new_encounter"),
        not encounters and parts.buttons(parts.button(words("prepare.load_sample"), "sample")),
    ]


def _pack(call: Call[Table], encounter: Encounter, pack: Pack) -> Node:
    words, path = call.words, f"{encounter.id}/{pack.id}"
    npc = roster.find(call.table.bestiary, pack.id)
    side = words("ddj.tag_ally" if pack.allied else "fight.short_enemy")
    switch = words("fight.switch_side", side=side, name=npc.name)
    return h.div(".pack", role="group", aria_label=npc.name, id=f"{call.uid}-pack-{pack.id}")[
        parts.button(npc.name, f"show/{npc.id}", "quiet", f"{npc.max_hp} HP · AP {npc.armour}"),
        sheet_fields.show(call, _count(encounter, pack)),
        parts.button(
            side,
            f"side/{path}/{int(not pack.allied)}",
            "friend" if pack.allied else "foe",
            aria_label=switch,
        ),
        parts.button("✕", f"dismiss/{path}", aria_label=words("table.remove", name=npc.name)),
    ]


def _hiding(words: Words, encounter: Encounter) -> Node:
    switches = [
        parts.button(
            pack.name,
            f"hide/{encounter.id}/{pack.id}/{int(not pack.hidden)}",
            "tick",
            aria_pressed=str(pack.hidden).lower(),
        )
        for pack in encounter.packs
    ]
    label = words("fields.hidden")
    return bool(switches) and [
        parts.note(label),
        h.div(".chips", role="group", aria_label=label)[switches],
    ]


def editor(call: Call[Table], encounter: Encounter) -> Node:
    words, own = call.words, encounter.id
    enlisted = {pack.id for pack in encounter.packs}
    others = [npc for npc in call.table.bestiary if npc.id not in enlisted]
    return h.div(".encounter")[
        h.div(".line-up")[
            sheet_fields.show_all(call, [_field(encounter, _NAME)]),
            h.div(".packs")[[_pack(call, encounter, pack) for pack in encounter.packs]],
            h.div(".chips")[[parts.button(f"+ {n.name}", f"enlist/{own}/{n.id}") for n in others]],
            _entry(call, _MORE, f"more/{own}"),
        ],
        h.div(".outlook")[outlook.draw(call, encounter)],
        h.div(".particulars")[
            sheet_fields.show_all(call, [_field(encounter, f) for f in (_AMBUSH, *_DETAILS)]),
            _hiding(words, encounter),
            parts.buttons(
                parts.button(words("prepare.copy"), f"copy_encounter/{own}"),
                parts.button(words("prepare.remove"), f"remove_encounter/{own}"),
            ),
            shelf.hand_over(call, [encounter]),
        ],
    ]


ACTIONS: dict[str, Action[Table]] = {
    "new_encounter": _new,
    "copy_encounter": takes(_copy, str),
    "remove_encounter": takes(_remove, str),
    "encounter": takes(_edit, str, str),
    "pack": takes(_recount, str, str, str),
    "more": takes(lambda call, own: _enlist_typed(call, call.table, own, _MORE), str),
    "enlist": takes(_enlist, str, str),
    "dismiss": takes(_dismiss, str, str),
    "hide": takes(_hide, str, str, int),
    "side": takes(_set_side, str, str, int),
}
