"""Commands for the clock: time, combat phases, countdowns and long actions."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulebook.dice import FaceSource
from rulebook.errors import RulesError
from rulebook.systems import roster, tracking
from rulebook.systems.commands import require
from rulebook.systems.three_d6.clock import LONG_ACTIONS, SECONDS, Clock, LongAction
from rulebook.systems.three_d6.table import Table
from rulebook.systems.three_d6.time import EXACT_STEPS, PHASE
from rulebook.systems.tracking import Beat, Effect


class Advance(NamedTuple):
    seconds: int

    def applied(self, table: Table, _: FaceSource) -> Table:
        clock = table.clock
        if clock.moment and self.seconds != PHASE:
            raise RulesError("combat_runs_in_phases")
        SECONDS.check(clock.now + self.seconds)
        table = _counted_down(table, self.seconds)
        return table.with_clock(replace(clock, now=clock.now + self.seconds, acted=()))


def _aged(effect: Effect, seconds: int) -> tuple[Effect, ...]:
    """Without it, once it has run out. Its time runs from when it began."""
    if effect.beat is None or effect.beat is Beat.HAND:
        return (effect,)
    beats, elapsed = divmod(effect.elapsed + seconds, EXACT_STEPS[effect.beat])
    return tracking.counted_down([replace(effect, elapsed=elapsed)], beats)


def _counted_down(table: Table, seconds: int) -> Table:
    for sheet in table.sheets_on_clock:
        if any(effect.beat for effect in sheet.effects):
            left = chain.from_iterable(_aged(effect, seconds) for effect in sheet.effects)
            table = table.updated(replace(sheet, effects=tuple(left)))
    return table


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


class MarkActed(NamedTuple):
    """Ruling: everyone acts once a phase, so having acted is a yes or a no."""

    actor: str
    acted: bool

    def applied(self, table: Table, _: FaceSource) -> Table:
        require(table.clock.moment)
        actor = roster.find(table.actors, self.actor).id
        acted = {*table.clock.acted, actor} if self.acted else {*table.clock.acted} - {actor}
        return table.with_clock(replace(table.clock, acted=tuple(sorted(acted))))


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
        tracking.require_name(self.name)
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
