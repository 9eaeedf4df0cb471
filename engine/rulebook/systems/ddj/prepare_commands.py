"""Commands for what the GM prepares, and for bringing it into a fight."""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from rulebook.bounds import AtMost
from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.ddj import prepared
from rulebook.systems.ddj.fight import Side
from rulebook.systems.ddj.fight_commands import BringNpcs, BringParty, EndFight, RollInitiative
from rulebook.systems.ddj.prepared import Ambush, Encounter, Npc, Pack
from rulebook.systems.ddj.table import Table

R = TypeVar("R", Npc, Encounter, Pack)


def _kept(records: tuple[R, ...], record: R, limit: AtMost) -> tuple[R, ...]:
    is_known = any(other.id == record.id for other in records)
    return roster.put(records, record) if is_known else roster.added(records, [record], limit)


class KeepNpc(NamedTuple):
    """A new one, or a new version. Copies that are fighting stay as they are."""

    npc: Npc

    def applied(self, table: Table, _: FaceSource) -> Table:
        if all((old.id, old.name) != (self.npc.id, self.npc.name) for old in table.bestiary):
            tracking.require_name(self.npc.name)
        npc = replace(self.npc, hp=self.npc.max_hp)

        def renamed(encounter: Encounter) -> Encounter:
            stale = [p for p in encounter.packs if p.id == npc.id and p.name != npc.name]
            packs = stale and roster.put(encounter.packs, replace(stale[0], name=npc.name))
            return replace(encounter, packs=packs) if packs else encounter

        return replace(
            table,
            bestiary=_kept(table.bestiary, npc, prepared.BESTIARY),
            encounters=tuple(map(renamed, table.encounters)),
        )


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


class KeepEncounter(NamedTuple):
    encounter: Encounter

    def applied(self, table: Table, _: FaceSource) -> Table:
        for pack in self.encounter.packs:
            roster.find(table.bestiary, pack.id)
        encounters = _kept(table.encounters, self.encounter, prepared.ENCOUNTERS)
        return replace(table, encounters=encounters)


class RemoveEncounter(NamedTuple):
    encounter: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        return replace(table, encounters=roster.removed(table.encounters, self.encounter))


class Enlist(NamedTuple):
    """More of a prepared NPC for an encounter."""

    encounter: str
    npc: str
    more: int = 1

    def applied(self, table: Table, source: FaceSource) -> Table:
        encounter = roster.find(table.encounters, self.encounter)
        npc = roster.find(table.bestiary, self.npc)
        before = next((p for p in encounter.packs if p.id == npc.id), Pack(npc.id, npc.name, 0))
        pack = replace(before, count=before.count + self.more)
        packs = _kept(encounter.packs, pack, prepared.PACKS)
        return KeepEncounter(replace(encounter, packs=packs)).applied(table, source)


class HidePack(NamedTuple):
    encounter: str
    npc: str
    hidden: bool

    def applied(self, table: Table, source: FaceSource) -> Table:
        encounter = roster.find(table.encounters, self.encounter)
        pack = replace(roster.find(encounter.packs, self.npc), hidden=self.hidden)
        packs = roster.put(encounter.packs, pack)
        return KeepEncounter(replace(encounter, packs=packs)).applied(table, source)


class BringPack(NamedTuple):
    """Copies of one NPC, each with a name of its own."""

    npc: Npc
    size: int
    new_id: str  # the copies' ids are made from it
    side: Side = Side.ENEMY
    ambush: bool = False
    hidden: bool = False

    def applied(self, table: Table, source: FaceSource) -> Table:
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
