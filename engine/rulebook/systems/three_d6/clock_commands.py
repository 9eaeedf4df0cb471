"""Commands for the clock: time, combat phases, countdowns and long actions."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.three_d6.character import Character
from rulebook.systems.three_d6.clock import LONG_ACTIONS, SECONDS, Beat, Clock, LongAction
from rulebook.systems.three_d6.table import Table
from rulebook.systems.three_d6.time import PHASE


class Advance(NamedTuple):
    seconds: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        clock = table.clock
        if clock.moment and self.seconds != PHASE:
            raise RulesError("combat_runs_in_phases")
        SECONDS.check(clock.now + self.seconds)
        if beats := clock.beats_in(self.seconds):
            table = _counted_down(table, beats)
        return table.with_clock(replace(clock, now=clock.now + self.seconds, acted=()))


def _counted_down(table: Table, beats: int) -> Table:
    counting = {c.id for c in table.sheets_on_clock if any(e.countdown for e in c.effects)}

    def later(sheets: tuple[Character, ...]) -> tuple[Character, ...]:
        return tuple(
            replace(c, effects=tracking.counted_down(c.effects, beats)) if c.id in counting else c
            for c in sheets
        )

    return replace(table, characters=later(table.characters), npcs=later(table.npcs))


class SetCombat(NamedTuple):
    """The extras leave when combat ends."""

    on: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        clock = table.clock
        if self.on == bool(clock.moment):
            return table
        if self.on:
            return table.with_clock(replace(clock, combat_since=clock.now, acted=()))
        return table.with_clock(replace(clock, combat_since=None, acted=(), extras=()))


class ToggleActed(NamedTuple):
    """Ruling: everyone acts once a phase, so having acted is a yes or a no."""

    actor: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.clock.moment)
        acted = {*table.clock.acted} ^ {roster.find(table.actors, self.actor).id}
        return table.with_clock(replace(table.clock, acted=tuple(sorted(acted))))


class SetBeat(NamedTuple):
    beat: Beat

    def applied(self, table: Table, _: FaceSource) -> Table:
        return table.with_clock(replace(table.clock, beat=self.beat))


class RemoveExtra(NamedTuple):
    extra: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        extras = roster.removed(table.clock.extras, self.extra)
        return table.with_clock(replace(table.clock, extras=extras)).mended()


class StartLongAction(NamedTuple):
    id: str
    name: str
    seconds: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        clock = table.clock
        action = LongAction(self.id, self.name, clock.now + self.seconds)
        SECONDS.check(action.ends_at)
        actions = roster.added(clock.long_actions, [action], LONG_ACTIONS)
        return table.with_clock(replace(clock, long_actions=actions))


class RemoveLongAction(NamedTuple):
    action: str

    def applied(self, table: Table, _: FaceSource) -> Table:
        actions = roster.removed(table.clock.long_actions, self.action)
        return table.with_clock(replace(table.clock, long_actions=actions))


class ResetClock(NamedTuple):
    def applied(self, table: Table, _: FaceSource) -> Table:
        fresh = Clock(beat=table.clock.beat)
        require(table.clock != fresh)
        return table.with_clock(fresh)
