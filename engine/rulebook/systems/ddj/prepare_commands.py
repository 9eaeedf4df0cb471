"""Commands for what the GM prepares, and for bringing it into a fight."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rulebook.bounds import NOTES, AtMost
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj import prepared
from rulebook.systems.ddj.attack import DamageKind
from rulebook.systems.ddj.character import WEAPONS, Weapon
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import BringNpcs, BringParty, EndFight, RollInitiative
from rulebook.systems.ddj.prepared import Ambush, Encounter, Npc, Pack
from rulebook.systems.ddj.sheet_commands import Score
from rulebook.systems.ddj.table import Table
from rulebook.systems.prose import Edit

R = TypeVar("R", Npc, Encounter, Pack)


def _kept(records: tuple[R, ...], record: R, limit: AtMost) -> tuple[R, ...]:
    is_known = any(other.id == record.id for other in records)
    return roster.put(records, record) if is_known else roster.added(records, [record], limit)


def _with_npc(table: Table, npc: Npc) -> Table:
    """Copies that are fighting stay as they are."""
    npc = replace(npc, hp=npc.max_hp)

    def renamed(encounter: Encounter) -> Encounter:
        stale = [p for p in encounter.packs if p.id == npc.id and p.name != npc.name]
        packs = stale and roster.put(encounter.packs, replace(stale[0], name=npc.name))
        return replace(encounter, packs=packs) if packs else encounter

    return replace(
        table,
        bestiary=_kept(table.bestiary, npc, prepared.BESTIARY),
        encounters=tuple(map(renamed, table.encounters)),
    )


class PrepareNpc(NamedTuple):
    npc: Npc

    def applied(self, table: Table, _: FaceSource) -> Table:
        tracking.require_name(self.npc.name)
        require(all(other.id != self.npc.id for other in table.bestiary))
        return _with_npc(table, self.npc)


class DescribeNpc(NamedTuple):
    """What is left as None stays."""

    npc: str
    name: str | None = None
    notes: Edit | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        old = roster.find(table.bestiary, self.npc)
        notes = self.notes.made_to(old.notes, NOTES) if self.notes else old.notes
        return _with_npc(
            table, replace(old, name=tracking.renamed(old.name, self.name), notes=notes)
        )


class SetNpcScore(NamedTuple):
    npc: str
    score: Score
    value: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        self.score.allowed.check(self.value)
        change: dict[str, Any] = {self.score.value: self.value}
        return _with_npc(table, replace(roster.find(table.bestiary, self.npc), **change))


class ArmNpc(NamedTuple):
    npc: str
    weapon: Weapon

    def applied(self, table: Table, _: FaceSource) -> Table:
        npc = roster.find(table.bestiary, self.npc)
        weapons = roster.added(npc.weapons, [self.weapon], WEAPONS)
        return _with_npc(table, replace(npc, weapons=weapons))


class EditNpcWeapon(NamedTuple):
    """What is left as None stays."""

    npc: str
    weapon: str
    name: str | None = None
    kind: DamageKind | None = None
    dice: str | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        npc = roster.find(table.bestiary, self.npc)
        given: dict[str, Any] = {"name": self.name, "kind": self.kind, "dice": self.dice}
        change = {name: value for name, value in given.items() if value is not None}
        weapon = replace(roster.find(npc.weapons, self.weapon), **change)
        return _with_npc(table, replace(npc, weapons=roster.put(npc.weapons, weapon)))


class DisarmNpc(NamedTuple):
    npc: str
    weapon: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        npc = roster.find(table.bestiary, self.npc)
        return _with_npc(table, replace(npc, weapons=roster.removed(npc.weapons, self.weapon)))


class UpdateCopies(NamedTuple):
    """Those in the fight catch up with the prepared NPC."""

    npc: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        model, fight = roster.find(table.bestiary, self.npc), table.fight
        npcs = tuple([n.like(model) if n.copy_of == model.id else n for n in fight.npcs])
        require(npcs != fight.npcs)
        return table.with_fight(replace(fight, npcs=npcs))


class RemoveNpc(NamedTuple):
    """It leaves every encounter too."""

    npc: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return replace(table, bestiary=roster.removed(table.bestiary, self.npc)).mended()


def _with_encounter(table: Table, encounter: Encounter) -> Table:
    return replace(table, encounters=_kept(table.encounters, encounter, prepared.ENCOUNTERS))


class PrepareEncounter(NamedTuple):
    encounter: Encounter

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(all(other.id != self.encounter.id for other in table.encounters))
        return _with_encounter(table, self.encounter.keeping({npc.id for npc in table.bestiary}))


class EditEncounter(NamedTuple):
    """What is left as None stays."""

    encounter: str
    name: str | None = None
    ambush: Ambush | None = None
    xp: int | None = None
    loot: Edit | None = None
    notes: Edit | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        old = roster.find(table.encounters, self.encounter)
        new = replace(
            old,
            name=old.name if self.name is None else self.name,
            ambush=self.ambush or old.ambush,
            xp=old.xp if self.xp is None else self.xp,
            loot=self.loot.made_to(old.loot, prepared.LOOT) if self.loot else old.loot,
            notes=self.notes.made_to(old.notes, NOTES) if self.notes else old.notes,
        )
        return _with_encounter(table, new)


class RemoveEncounter(NamedTuple):
    encounter: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return replace(table, encounters=roster.removed(table.encounters, self.encounter))


class Enlist(NamedTuple):
    """More of a prepared NPC for an encounter."""

    encounter: str
    npc: str
    more: int = 1

    def applied(self, table: Table, _: FaceSource) -> Table:
        encounter = roster.find(table.encounters, self.encounter)
        npc = roster.find(table.bestiary, self.npc)
        before = next((p for p in encounter.packs if p.id == npc.id), Pack(npc.id, npc.name, 0))
        pack = replace(before, count=before.count + self.more)
        packs = _kept(encounter.packs, pack, prepared.PACKS)
        return _with_encounter(table, replace(encounter, packs=packs))


class EditPack(NamedTuple):
    """What is left as None stays."""

    encounter: str
    npc: str
    size: int | None = None
    allied: bool | None = None
    hidden: bool | None = None

    def applied(self, table: Table, _: FaceSource) -> Table:
        encounter = roster.find(table.encounters, self.encounter)
        given: dict[str, Any] = {"count": self.size, "allied": self.allied, "hidden": self.hidden}
        change = {name: value for name, value in given.items() if value is not None}
        packs = roster.put(
            encounter.packs, replace(roster.find(encounter.packs, self.npc), **change)
        )
        return _with_encounter(table, replace(encounter, packs=packs))


class Dismiss(NamedTuple):
    encounter: str
    npc: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        encounter = roster.find(table.encounters, self.encounter)
        packs = roster.removed(encounter.packs, self.npc)
        return _with_encounter(table, replace(encounter, packs=packs))


class BringPack(NamedTuple):
    """Copies of one NPC, each with a name of its own."""

    npc: Npc
    size: int
    new_id: str  # the copies' ids are made from it
    side: Side = Side.ENEMY
    ambush: bool = False
    hidden: bool = False

    def applied(self, table: Table, source: FaceSource) -> Table:
        if not self.npc.max_hp:
            raise RulesError("does_not_fight", name=self.npc.name)
        roster.COMBATANTS.check_count(len(table.fight.order) + self.size)
        names = prepared.free_names(self.npc.name, self.size, {f.name for f in table.fighters})
        model = replace(self.npc, copy_of=self.npc.id)
        copies = [
            replace(model, id=f"{self.new_id}n{n}", name=name) for n, name in enumerate(names)
        ]
        return BringNpcs(tuple(copies), self.side, self.ambush, self.hidden).applied(table, source)


class StartEncounter(NamedTuple):
    """With everyone who is here tonight. A fight that is won ends first."""

    encounter: str
    new_id: str  # its NPCs' ids are made from it

    def applied(self, table: Table, source: FaceSource) -> Table:
        require(not table.is_fighting)
        if table.fight.round:
            table = EndFight().applied(table, source)
        if table.bystanders:
            table = BringParty().applied(table, source)
        encounter = roster.find(table.encounters, self.encounter)
        if encounter.ambush is Ambush.PARTY:
            order = [replace(p, ambush=p.ambush or p.side is Side.PARTY) for p in table.fight.order]
            table = table.with_fight(replace(table.fight, order=tuple(order)))
        return RollInitiative().applied(_joined(table, encounter, self.new_id, source), source)


class JoinEncounter(NamedTuple):
    """Its NPCs are reinforcements for the fight under way."""

    encounter: str
    new_id: str

    def applied(self, table: Table, source: FaceSource) -> Table:
        require(table.fight.round)
        return _joined(table, roster.find(table.encounters, self.encounter), self.new_id, source)


def _joined(table: Table, encounter: Encounter, new_id: str, source: FaceSource) -> Table:
    """Each time that an encounter joins, it brings its XP and loot."""
    if not encounter.packs:
        raise RulesError("nobody_fights")
    ambushers = {Ambush.ENEMIES: Side.ENEMY, Ambush.PARTY: Side.PARTY}.get(encounter.ambush)
    for number, pack in enumerate(encounter.packs):
        npc = roster.find(table.bestiary, pack.id)
        side = Side.PARTY if pack.allied else Side.ENEMY
        bring = BringPack(
            npc, pack.count, f"{new_id}p{number}", side, side is ambushers, pack.hidden
        )
        table = bring.applied(table, source)
    met = (*table.fight.encounters, encounter.id)
    prepared.ENCOUNTERS.check(met)
    return table.with_fight(replace(table.fight, encounters=met))
