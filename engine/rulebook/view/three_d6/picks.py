"""Who is about to roll, and with what: one side for a check, two for an opposed roll.

The picks are ids in the screen's state, so every number comes from the sheets as they are now.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulebook.systems import roster
from rulebook.systems.three_d6.character import Character, Trait, action_value
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.fields import Choice, Number, verbatim
from rulebook.view.three_d6 import common

SLOTS = ("first", "second")
USUAL = "-"  # no id looks like this


@dataclass(frozen=True)
class Picked:
    keys: Mapping[str, str] = field(default_factory=dict)  # a `Pick.key` by slot
    spent: bool = False  # they have rolled, so the next pick begins anew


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
    keys = call.state(Picked).keys
    return [p for slot in SLOTS if (p := _find(call.table, slot, keys.get(slot, "")))]


def spend(call: Call[Table]) -> None:
    call.set_state(replace(call.state(Picked), spent=True))


def _put(call: Call[Table], slot: str, key: str) -> None:
    call.set_state(Picked({**call.state(Picked).keys, slot: key}))
    call.fill(f"{slot}_modifiers", common.MODIFIERS.default)
    call.fill(f"{slot}_attribute", USUAL)


def pick(call: Call[Table], character_id: str, trait_id: str) -> None:
    """A second tap takes a pick back. Another of the same character's takes its place."""
    character = call.table.sheet(character_id)
    roster.find((*character.skills, *character.attributes), trait_id)
    if call.state(Picked).spent:
        for slot in SLOTS:
            _put(call, slot, "")
    key, before = f"{character_id}/{trait_id}", made(call)
    theirs = next((p for p in before if p.character.id == character_id), None)
    if theirs:
        _put(call, theirs.slot, "" if theirs.key == key else key)
    else:
        free = [slot for slot in SLOTS if slot not in {p.slot for p in before}]
        _put(call, free[0] if free else SLOTS[-1], key)
