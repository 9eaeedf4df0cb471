"""The state of a list of people in which one at a time shows their details."""

from dataclasses import dataclass

from rulebook.systems.three_d6.table import Table
from rulebook.view.call import Call


@dataclass(frozen=True)
class Unfolded:
    who: str = ""


def toggle(call: Call[Table], who: str) -> None:
    call.set_state(Unfolded("" if call.state(Unfolded).who == who else who))
    call.scroll_to = who
