"""What has been spent of one turn."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Part(StrEnum):
    MOVE = "move"
    ACTION = "action"
    LONGER_MOVE = "longer_move"
    PASSIVE = "passive"


@dataclass(frozen=True)
class Turn:
    spent: tuple[Part, ...] = ()
    swapped_gear: bool = False

    def allows(self, part: Part) -> bool:
        """What the rules leave. The GM may still override it."""
        if self.swapped_gear:
            return False
        return not {part, _given_up_for(part)} & set(self.spent)

    def spending(self, part: Part) -> "Turn":
        spent = {*self.spent} - {_given_up_for(part)} | {part}
        if part is Part.LONGER_MOVE:
            spent.add(Part.MOVE)
        return replace(self, spent=tuple(p for p in Part if p in spent))

    def without(self, part: Part) -> "Turn":
        return replace(self, spent=tuple(p for p in self.spent if p is not part))

    @property
    def allows_swap(self) -> bool:
        return self == FRESH_TURN

    def swapping_gear(self) -> "Turn":
        """A swap takes the whole turn."""
        return replace(self, swapped_gear=True)


FRESH_TURN = Turn()


def _given_up_for(part: Part) -> Part | None:
    """The longer move is what one gets instead of the active action."""
    return {Part.ACTION: Part.LONGER_MOVE, Part.LONGER_MOVE: Part.ACTION}.get(part)
