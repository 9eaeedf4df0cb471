"""The 3d6 game at a live table: the clock's phase, and a bare roll with a whisper."""

from typing import Any

from rulebook.sharing.live.seats import Guest
from rulebook.systems.three_d6 import time
from rulebook.systems.three_d6.checks import DICE
from rulebook.systems.three_d6.clock import Moment
from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call
from rulebook.view.live.seating import Glance, Seating


class _ThreeD6(Seating):
    def scene(self, call: Call[Table]) -> Moment | None:
        return call.table.clock.moment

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
