"""A hero's potions and coins on the GM's screen, for a player who has no device of their own."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h
from htpy import Node

from rulebook.systems import roster
from rulebook.systems.commands import require
from rulebook.systems.ddj.character import Character, Fighter
from rulebook.systems.ddj.entries import Entry
from rulebook.systems.ddj.item_commands import UseEntry
from rulebook.systems.ddj.rolls import modifier_for
from rulebook.systems.ddj.table import Table
from rulebook.view import parts
from rulebook.view.actions import Action, takes
from rulebook.view.call import Call
from rulebook.view.cast import Cast
from rulebook.view.ddj import check
from rulebook.view.ddj.things import facts, rolling
from rulebook.view.widgets import counters, instruments

_NOBODY, _FOR_CHECK = "-", "+"  # in place of a target's id


def _targets(table: Table, owner: Character, entry: Entry) -> Sequence[Fighter]:
    return rolling.targets(table, owner.id, entry.does) if rolling.changes_hp(entry) else ()


def _ways(call: Call[Table], owner: Character, entry: Entry) -> dict[str, str]:
    words, ways = call.words, {}
    if entry.runs_out and (bonus := facts.bonus(words, entry)):
        ways[_FOR_CHECK] = words("things.use_for", check=bonus)
    targets = {each.id: f"→ {each.name}" for each in _targets(call.table, owner, entry)}
    return ways | targets | {_NOBODY: words("things.only_roll" if targets else "things.use")}


def draw(call: Call[Table], owner: Character) -> Node:
    words = call.words

    def chip(entry: Entry) -> Node:
        name, ways = entry.name or words(f"ddj.{entry.kind}"), _ways(call, owner, entry)
        buttons = [parts.button(ways[way], f"use_on/{owner.id}/{entry.id}/{way}") for way in ways]
        return instruments.popup(
            f"{call.uid}-use-{owner.id}-{entry.id}",
            [h.bdi[name], " ", h.small[facts.left(words, entry) or entry.formula]],
            h.p(".subtitle")[h.bdi[" · ".join(filter(None, [name, facts.roll(words, entry)]))]],
            h.div(".chips")[buttons],
            style="usable",
        )

    chips = [chip(entry) for entry in owner.usable if entry.quantity and entry.left]
    return [
        bool(chips) and h.div(".chips")[chips],
        bool(owner.counters)
        and h.div(".tallies")[counters.draw(call, owner.id, owner.counters, editing=False)],
    ]


def _check(call: Call[Table], owner: Character, entry: Entry) -> Node:
    modifier = modifier_for(owner, entry.check) + entry.bonus
    record = check.record(check.thrown(call, entry.check, owner.name, modifier))
    label = check.helped_by(call.words, owner, entry.check, entry)
    return call.log(replace(record, label=label, verdict=""), Cast((owner.id,)))


def _use(call: Call[Table], owner_id: str, entry_id: str, way: str) -> Node:
    owner = call.table.character(owner_id)
    entry = roster.find(owner.usable, entry_id)
    require(way in _ways(call, owner, entry))
    if entry.runs_out:
        call.do(UseEntry(owner_id, entry_id), entry.name)
    if way == _FOR_CHECK:
        return _check(call, owner, entry)
    if not entry.formula:
        return rolling.spent(call.words, entry)
    record, amount = rolling.thrown(call, owner, entry)
    if way == _NOBODY:
        return call.log(record, Cast((owner.id,)))
    before = roster.find(_targets(call.table, owner, entry), way)
    table = call.do(rolling.on(entry.does, way, amount), entry.name, what="commands.UseEntry")
    after = roster.find(_targets(table, table.character(owner_id), entry), way)
    return [
        h.p(".whose.line")[h.span[h.bdi[before.name], f": {before.hp} → {after.hp} HP"]],
        h.div(".in-brief")[call.log(record, Cast(at=(way,), amount=amount))],
    ]


ACTIONS: dict[str, Action[Table]] = {
    "use_on": takes(_use, str, str, str),
    "count": counters.ACTIONS["count"],
}
