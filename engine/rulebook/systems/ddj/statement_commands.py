"""Taking down what a text states about NPCs, whether they are new or prepared already."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from rulebook.bounds import NOTES
from rulebook.dice import FaceSource
from rulebook.systems import prose, tracking
from rulebook.systems.ddj.attack import Armour, DamageKind, WeaponDice
from rulebook.systems.ddj.character import HP, WEAPONS, Weapon
from rulebook.systems.ddj.prepared import BESTIARY, Npc
from rulebook.systems.ddj.table import Table
from rulebook.systems.roster import Id, Modifier, Name

SCORES = ("max_hp", "armour", "strength", "dexterity", "intelligence", "charisma", "luck")


@dataclass(frozen=True)
class StatedAttack:
    id: Id  # in case it is new
    name: Name
    dice: WeaponDice
    kind: DamageKind | None = None


@dataclass(frozen=True)
class Statement:
    """What is left as None is not stated: it stays as it was, or is 0 for a new NPC."""

    id: Id
    name: Name
    max_hp: Annotated[int, HP] | None = None
    armour: Armour | None = None
    strength: Modifier | None = None
    dexterity: Modifier | None = None
    intelligence: Modifier | None = None
    charisma: Modifier | None = None
    luck: Modifier | None = None
    attacks: Annotated[tuple[StatedAttack, ...], WEAPONS] = ()
    notes: Annotated[str, NOTES] = ""

    def made_to(self, known: Npc | None) -> Npc:
        tracking.require_name(self.name)
        old = known or Npc(self.id, self.name, 0, 0, 0)
        stated: dict[str, Any] = {s: n for s in SCORES if (n := getattr(self, s)) is not None}
        NOTES.check(notes := prose.joined(old.notes, self.notes))
        npc = replace(old, **stated, weapons=self._weapons(old.weapons), notes=notes)
        return replace(npc, hp=npc.max_hp)

    def _weapons(self, old: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
        """An attack takes the place of its namesake, or else of one that has no name."""
        weapons, free = {weapon.id: weapon for weapon in old}, list(old)
        names = {attack.name.casefold() for attack in self.attacks}
        for attack in self.attacks:
            twins = [w for w in free if w.name.casefold() == attack.name.casefold()]
            twins += [w for w in free if not w.name and "" not in names]
            if twins:
                free.remove(twins[0])
            model = twins[0] if twins else Weapon(attack.id, "", DamageKind.MELEE, attack.dice)
            kind = attack.kind or model.kind
            weapons[model.id] = replace(model, name=attack.name, dice=attack.dice, kind=kind)
        WEAPONS.check(weapons)
        return tuple(weapons.values())


class TakeDownNpcs(NamedTuple):
    statements: Annotated[tuple[Statement, ...], BESTIARY]

    def applied(self, table: Table, _: FaceSource) -> Table:
        npcs = {npc.id: npc for npc in table.bestiary}
        for statement in self.statements:
            npcs[statement.id] = statement.made_to(npcs.get(statement.id))
        BESTIARY.check(npcs)
        return replace(table, bestiary=tuple(npcs.values()))
