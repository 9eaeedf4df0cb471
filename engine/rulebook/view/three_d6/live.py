"""The 3d6 game at a live table: the clock's phase, and a bare roll with a whisper."""

from typing import Any

from rulebook.sharing.live.letters import Asked
from rulebook.sharing.live.seats import Guest
from rulebook.stored.record import Record
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.character import plain
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.clock import Moment
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.live.seating import Glance, Seating


class _ThreeD6(Seating):
    shows_real_dice = False

    def scene(self, call: Call[Table]) -> Moment | None:
        return call.table.clock.moment

    def about(self, record: Record, side: int) -> str:
        """Of an opposed roll, their own traits and never an NPC's."""
        if len(record.throws) == 1:
            return super().about(record, side)
        sides = record.label.split(" / ")
        return sides[side] if len(sides) == len(record.throws) else ""

    def answers(self, record: Record, asked: Asked) -> bool:
        """By its traits, which follow the purpose if the GM gave one."""
        traits = asked.about.rpartition(" · ")[2]
        return bool(traits) and plain(record.label) == plain(traits)

    def covert(self, sheet: Any) -> tuple[str, str]:
        """No rule names a skill for it, so the GM adds the one that fits."""
        return "live.secret_roll", DICE

    def glance(self, call: Call[Table], guest: Guest) -> Glance:
        match guest.table.scene:
            case [int(minute), int(round_), int(phase)]:
                counts = Moment(minute, round_, phase)._asdict()
                reading = call.words("3d6.moment", **counts, phases=time.PHASES_IN_ROUND)
                return Glance(controls=reading)
        return Glance()


SEATING = _ThreeD6()
