"""Prepared encounters: the list, and the editor of one."""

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
    Dismiss,
    EditEncounter,
    EditPack,
    Enlist,
    PrepareEncounter,
    PrepareNpc,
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
from rulebook.view.ddj import common, packs, sample
from rulebook.view.ddj.fight import starting
from rulebook.view.ddj.prepare import listing, outlook
from rulebook.view.fields import Choice, Field, Number, Text
from rulebook.view.widgets import icons, names, saved_fields, tokens
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved, prose, saved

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


def _field(encounter: Encounter, field: Field[Any]) -> Saved:
    def command(new: Any) -> EditEncounter:
        value: Any = Ambush(new) if field is _AMBUSH else new
        return EditEncounter(encounter.id, **{field.name: value})

    path, value = f"encounter/{encounter.id}", getattr(encounter, field.name)
    if isinstance(field, Text) and field.lines > 1:
        return prose(path, field, value, command)
    return saved(path, field, value, command)


def _count(encounter: Encounter, pack: Pack) -> Saved:
    path = f"pack/{encounter.id}/{pack.id}"
    return saved(path, _COUNT, pack.count, lambda n: EditPack(encounter.id, pack.id, size=n))


def _edit(call: Call[Table], encounter_id: str, _: str) -> Node:
    encounter = roster.find(call.table.encounters, encounter_id)
    fields = [_field(encounter, field) for field in (_NAME, _AMBUSH, *_DETAILS)]
    return saved_fields.edit(call, fields, starting.title(encounter))


def _recount(call: Call[Table], encounter_id: str, npc_id: str, _: str) -> Node:
    encounter = roster.find(call.table.encounters, encounter_id)
    fields = [_count(encounter, roster.find(encounter.packs, npc_id))]
    return saved_fields.edit(call, fields, starting.title(encounter))


def _title(call: Call[Table], encounter_id: str) -> str:
    return starting.title(roster.find(call.table.encounters, encounter_id))


def _change(call: Call[Table], command: Enlist | EditPack | Dismiss, what: str = "") -> None:
    """Undo names the encounter as it is afterwards, since one with no name goes by its line-up."""
    after = roster.find(call.table.apply(command).encounters, command.encounter)
    call.do(command, starting.title(after), what=what)


def _enlist_typed(call: Call[Table], encounter_id: str, field: Text) -> Node:
    """A name that isn't on the list makes a new enemy, and the GM is told so."""
    made, what = [], "commands.PrepareEncounter" * (field is _NEW)
    with field.at_fault():
        if not (texts := packs.several(call[field], call.table.bestiary)):
            raise RulesError("name_missing")
        for text in texts:
            name, size, npc = packs.one(text, call.table.bestiary)
            if npc is None:
                npc = sample.enemy(call.new_id(), name[:1].upper() + name[1:])
                call.do(PrepareNpc(npc))
                made.append(npc.name)
            _change(call, Enlist(encounter_id, npc.id, size or 1), what)
    call.reset(field)
    return bool(made) and h.p[call.words("prepare.made_npcs", names=names.listed(made))]


def _new(call: Call[Table]) -> Node:
    encounter = Encounter(call.new_id(), "")
    call.do(PrepareEncounter(encounter))
    listing.show(call, encounter.id)
    return _enlist_typed(call, encounter.id, _NEW) if call[_NEW] else None


def _enlist(call: Call[Table], encounter_id: str, npc_id: str) -> None:
    _change(call, Enlist(encounter_id, npc_id))


def _dismiss(call: Call[Table], encounter_id: str, npc_id: str) -> None:
    _change(call, Dismiss(encounter_id, npc_id))


def _set_side(call: Call[Table], encounter_id: str, npc_id: str, allied: int) -> None:
    _change(call, EditPack(encounter_id, npc_id, allied=bool(allied)))


def _hide(call: Call[Table], encounter_id: str, npc_id: str, hidden: int) -> None:
    _change(call, EditPack(encounter_id, npc_id, hidden=bool(hidden)))


def _copy(call: Call[Table], encounter_id: str) -> None:
    encounters = call.table.encounters
    model = roster.find(encounters, encounter_id)
    name = model.name and free_names(model.name, 1, {each.name for each in encounters})[0]
    copy = replace(model, id=call.new_id(), name=name)
    call.do(PrepareEncounter(copy), starting.title(copy))
    listing.show(call, copy.id)


def _remove(call: Call[Table], encounter_id: str) -> None:
    call.do(RemoveEncounter(encounter_id), _title(call, encounter_id))


def _entry(call: Call[Table], field: Text, action: str) -> Node:
    add = parts.button(call.words("tracking.add"), action)
    return h.div(".entry", data_enter=action)[call.show(field), add]


@lru_cache(maxsize=2 * ENCOUNTERS.limit)  # a forecast under way redraws the list again and again
def _row(
    words: Words, encounter: Encounter, odds: Markup, *, shown: bool, joining: bool, again: bool
) -> Markup:
    title, summary = starting.title(encounter), starting.summary(words, encounter)
    face = icons.drawn(Icon.FIGHT)
    return Markup(
        h.li(".plate.line", data_encounter=encounter.id)[
            listing.opener(words, encounter.id, face, title, summary, odds, shown=shown),
            starting.button(words, encounter, joining=joining, again=again),
            listing.excerpt(encounter.notes),
        ]
    )


def listed(call: Call[Table], shown: str) -> Node:
    words, encounters, joining = call.words, call.table.encounters, call.table.is_fighting
    rows = (
        _row(
            words,
            each,
            outlook.headline(call, each),
            shown=each.id == shown,
            joining=joining,
            again=each.id in call.table.fight.encounters,
        )
        for each in encounters
    )
    return [
        h.p(".heading")[words("fields.encounters")],
        h.ul(".encounters")[Markup().join(rows)],
        _entry(call, _NEW, "new_encounter"),
        not encounters and parts.buttons(parts.button(words("prepare.load_sample"), "sample")),
    ]


def _pack(call: Call[Table], encounter: Encounter, pack: Pack) -> Node:
    words, path = call.words, f"{encounter.id}/{pack.id}"
    npc = roster.find(call.table.bestiary, pack.id)
    side = words("ddj.tag_ally" if pack.allied else "fight.short_enemy")
    switch = words("fight.switch_side", side=side, name=npc.name)
    return h.div(
        ".pack.counter.line", role="group", aria_label=npc.name, id=f"{call.uid}-pack-{pack.id}"
    )[
        h.button(".line", name="action", value=f"show/{npc.id}")[
            tokens.of_npc(npc.name, is_enemy=not pack.allied),
            h.span(".name")[h.bdi[npc.name], " ", h.small[f"{npc.max_hp} HP · AP {npc.armour}"]],
        ],
        saved_fields.show(call, _count(encounter, pack)),
        parts.button(
            side,
            f"side/{path}/{int(not pack.allied)}",
            "bare",
            aria_label=switch,
        ),
        icons.cross(words("table.remove", name=npc.name), f"dismiss/{path}"),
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
    others = [npc for npc in call.table.bestiary if npc.max_hp and npc.id not in enlisted]
    return h.div(".encounter")[
        h.div(".line-up.plate")[
            saved_fields.show_all(call, [_field(encounter, _NAME)]),
            h.div(".packs")[[_pack(call, encounter, pack) for pack in encounter.packs]],
            h.div(".chips")[[parts.button(f"+ {n.name}", f"enlist/{own}/{n.id}") for n in others]],
            _entry(call, _MORE, f"more/{own}"),
        ],
        h.div(".outlook")[outlook.draw(call, encounter)],
        h.div(".particulars")[
            saved_fields.show_all(call, [_field(encounter, f) for f in (_AMBUSH, *_DETAILS)]),
            _hiding(words, encounter),
            parts.buttons(
                parts.button(words("prepare.copy"), f"copy_encounter/{own}", "bare"),
                parts.button(words("prepare.remove"), f"remove_encounter/{own}", "bare"),
            ),
            listing.hand_over(call, [encounter]),
        ],
    ]


ACTIONS: dict[str, Action[Table]] = {
    "new_encounter": _new,
    "copy_encounter": takes(_copy, str),
    "remove_encounter": takes(_remove, str),
    "encounter": takes(_edit, str, str),
    "pack": takes(_recount, str, str, str),
    "more": takes(lambda call, own: _enlist_typed(call, own, _MORE), str),
    "enlist": takes(_enlist, str, str),
    "dismiss": takes(_dismiss, str, str),
    "hide": takes(_hide, str, str, int),
    "side": takes(_set_side, str, str, int),
}
