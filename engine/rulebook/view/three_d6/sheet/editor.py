"""Editing any 3d6 sheet. A tool spreads `ACTIONS`, which include those of `tracking`."""

from itertools import count

import htpy as h
from htpy import Node

from rulebook.bounds import MODIFIER, NAME, NOTES
from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, named
from rulebook.systems.three_d6.sheet_commands import (
    AddTrait,
    EditTrait,
    RemoveTrait,
    Rename,
    TraitKind,
    WriteNotes,
)
from rulebook.systems.three_d6.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.fields import BareNumber, Choice, Text, verbatim
from rulebook.view.party import members
from rulebook.view.three_d6.sheet import tracking
from rulebook.view.widgets import icons, saved_fields, tokens
from rulebook.view.widgets.icons import Icon
from rulebook.view.widgets.saved_fields import Saved, prose, saved

_NAME = Text("name", "table.name", longest=NAME, wide=True)
_NOTES = Text("notes", "fields.notes", longest=NOTES, lines=4, wide=True)
_TRAIT_NAME = Text("name", "3d6.trait_name", longest=NAME)
_TRAIT_VALUE = BareNumber("value", "3d6.trait_value", allowed=MODIFIER)


def _name_field(character: Character) -> Saved:
    who = character.id
    return saved(f"rename/{who}", _NAME, character.name, lambda name: Rename(who, name))


def _notes_field(character: Character) -> Saved:
    who = character.id
    return prose(f"notes/{who}", _NOTES, character.notes, lambda edit: WriteNotes(who, edit))


def _trait_fields(owner: Character, kind: TraitKind, trait: Trait) -> list[Saved]:
    path, edit = f"trait/{owner.id}/{kind}/{trait.id}", EditTrait(owner.id, kind, trait.id)
    fields = [
        saved(path, _TRAIT_NAME, trait.name, lambda new: edit._replace(name=new)),
        saved(path, _TRAIT_VALUE, trait.value, lambda new: edit._replace(value=new)),
    ]
    if kind is TraitKind.ATTRIBUTES or not owner.attributes:
        return fields
    options = {attribute.id: verbatim(attribute.name) for attribute in owner.attributes}
    usual = Choice("usual", "traits.usual", options={"": "3d6.none", **options}, wide=True)
    return [*fields, saved(path, usual, trait.usual, lambda new: edit._replace(usual=new))]


def _edit_text(call: Call[Table], character_id: str, _: str) -> Node:
    character = call.table.sheet(character_id)
    fields = [_name_field(character), _notes_field(character)]
    return saved_fields.edit(call, fields, character.name)


def _edit_trait(
    call: Call[Table], character_id: str, kind: TraitKind, trait_id: str, _: str
) -> Node:
    owner = call.table.sheet(character_id)
    fields = _trait_fields(owner, kind, roster.find(kind.of(owner), trait_id))
    return saved_fields.edit(call, fields, owner.name)


def _add_trait(call: Call[Table], character_id: str, kind: TraitKind) -> None:
    traits = kind.of(call.table.sheet(character_id))
    names = (call.words(f"3d6.new_{kind}", number=number) for number in count(len(traits) + 1))
    trait = Trait(call.new_id(), next(name for name in names if not named(traits, name)))
    call.do(AddTrait(character_id, kind, trait), trait.name)
    call.focus_on = trait.id


def _remove_trait(call: Call[Table], character_id: str, kind: TraitKind, trait_id: str) -> None:
    trait = roster.find(kind.of(call.table.sheet(character_id)), trait_id)
    call.do(RemoveTrait(character_id, kind, trait_id), trait.name)


def _traits(call: Call[Table], owner: Character, kind: TraitKind) -> Node:
    words, traits, add = call.words, kind.of(owner), f"add_trait/{owner.id}/{kind}"

    def row(trait: Trait) -> Node:
        name, value, *usual = _trait_fields(owner, kind, trait)
        label = words("table.remove", name=trait.name)
        uid = f"{call.uid}-{owner.id}-{trait.id}"
        remove = f"untrait/{owner.id}/{kind}/{trait.id}"
        return h.div(".trait", id=uid, role="group", aria_label=trait.name)[
            saved_fields.show(call, name, autofocus=call.focus_on == trait.id),
            saved_fields.show(call, value),
            [saved_fields.show(call, field) for field in usual],
            parts.button(icons.drawn(Icon.CLOSE), remove, "quiet", aria_label=label),
        ]

    has_usual = kind is TraitKind.SKILLS and bool(traits and owner.attributes)
    return h.div(".traits", id=f"{call.uid}-{kind}")[
        h.p(".subtitle")[words(f"3d6.{kind}"), " ", has_usual and h.small[words("traits.usual")]],
        not traits and parts.note(words(f"traits.about_{kind}")),
        h.div[[row(trait) for trait in traits]],
        parts.button(words(f"3d6.add_{kind}"), add, "bare", data_icon=Icon.ADD),
    ]


def draw(call: Call[Table], character: Character, token: Node = None) -> Node:
    """The name and traits, as a stat block. A new character's name takes the focus."""
    name = saved_fields.show(call, _name_field(character), autofocus=call.focus_on == character.id)
    return h.div(".plate.stat-block")[
        h.div(".line")[token or tokens.of_hero(character), name],
        [_traits(call, character, kind) for kind in TraitKind],
    ]


def numbers(call: Call[Table], owner: Character, *below: Node) -> Node:
    """The stat block in play, where only the numbers are fields."""

    def row(kind: TraitKind, trait: Trait) -> Node:
        usual = owner.usual_attribute(trait) if kind is TraitKind.SKILLS else None
        about = usual is not None and [" ", h.small["+ ", h.bdi[usual.name]]]
        return h.div(".trait.line", role="group", aria_label=trait.name)[
            h.span(".name")[h.bdi[trait.name], about],
            saved_fields.show(call, _trait_fields(owner, kind, trait)[1]),
        ]

    def section(kind: TraitKind) -> Node:
        rows = [row(kind, trait) for trait in kind.of(owner)]
        return bool(rows) and h.div(".traits")[h.p(".subtitle")[call.words(f"3d6.{kind}")], rows]

    head = h.p(".line")[tokens.of_hero(owner), h.bdi(".name")[owner.name]]
    return h.div(".plate.stat-block")[head, map(section, TraitKind), below]


def notes(call: Call[Table], character: Character, style: str = "") -> Node:
    notes = members.as_notes(call, _notes_field(character))
    return saved_fields.show_all(call, [notes], style=style)


ACTIONS: dict[str, Action[Table]] = {
    "rename": takes(_edit_text, str, str),
    "notes": takes(_edit_text, str, str),
    "trait": takes(_edit_trait, str, TraitKind, str, str),
    "add_trait": takes(_add_trait, str, TraitKind),
    "untrait": takes(_remove_trait, str, TraitKind, str),
    **tracking.ACTIONS,
}
