"""Who is about to roll, and with what: one side for a check, two for an opposed roll.

The picks are ids in the form, so every number comes from the sheets as they are now.
"""

from dataclasses import replace
from typing import NamedTuple

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Choice, Number, verbatim
from rulebook.view.three_d6 import common

SLOTS = ("first", "second")
SPENT = "spent"  # a hidden field: these picks have rolled, so the next pick begins anew
USUAL = "-"  # no id looks like this


class Pick(NamedTuple):
    slot: str
    character: Character
    trait: Trait  # the one that was tapped

    @property
    def key(self) -> str:
        return f"{self.character.id}/{self.trait.id}"

    @property
    def modifiers(self) -> Number:
        return replace(common.MODIFIERS, name=f"{self.slot}_modifiers")

    @property
    def attribute(self) -> Choice | None:
        """What a skill is rolled with."""
        attributes = self.character.attributes
        if self.trait in attributes or not attributes:
            return None
        names = {attribute.id: verbatim(attribute.name) for attribute in attributes}
        options = {USUAL: "3d6.usual", "": "3d6.none", **names}
        name = f"{self.slot}_attribute"
        return Choice(name, "3d6.attribute", USUAL, options=options, remembered=False)

    def added(self, call: Call[Table]) -> Trait | None:
        if self.attribute is None or not (chosen := call.text(self.attribute)):
            return None
        usual = self.character.usual_attribute(self.trait)
        return next((a for a in self.character.attributes if a.id == chosen), usual)

    def av(self, call: Call[Table]) -> int:
        return action_value(self.trait, self.added(call), call[self.modifiers])

    def caption(self, call: Call[Table]) -> str:
        return common.traits_caption(self.trait, self.added(call))


def _find(table: Table, slot: str, key: str) -> Pick | None:
    character_id, _, trait_id = key.partition("/")
    found = (
        Pick(slot, character, trait)
        for character in table.sheets
        if character.id == character_id
        for trait in (*character.skills, *character.attributes)
        if trait.id == trait_id
    )
    return next(found, None)


def made(call: Call[Table]) -> list[Pick]:
    """Without any whose character or trait has gone since."""
    return [p for slot in SLOTS if (p := _find(call.table, slot, call.values.get(slot, "")))]


def hidden_fields(call: Call[Table]) -> Node:
    """Each id holds its value, so the page takes the drawn one even when two taps overlap."""
    values = {name: call.values.get(name, "") for name in (*SLOTS, SPENT)}
    return [
        h.input(type="hidden", id=f"{call.uid}-{name}-{value}", name=name, value=value)
        for name, value in values.items()
    ]


def _put(call: Call[Table], slot: str, key: str) -> None:
    call.fill(slot, key)
    call.fill(f"{slot}_modifiers", common.MODIFIERS.default)
    call.fill(f"{slot}_attribute", USUAL)


def pick(call: Call[Table], character_id: str, trait_id: str) -> None:
    """A second tap takes a pick back. Another of the same character's takes its place."""
    character = call.table.sheet(character_id)
    roster.find((*character.skills, *character.attributes), trait_id)
    if call.values.get(SPENT):
        for slot in SLOTS:
            _put(call, slot, "")
        call.fill(SPENT, "")
    key, before = f"{character_id}/{trait_id}", made(call)
    theirs = next((p for p in before if p.character.id == character_id), None)
    if theirs:
        _put(call, theirs.slot, "" if theirs.key == key else key)
    else:
        free = [slot for slot in SLOTS if slot not in {p.slot for p in before}]
        _put(call, free[0] if free else SLOTS[-1], key)
