"""The quotations that a GM has shown, newest first. The oldest make room."""

from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost

ALL = AtMost(8_000)  # characters in all of them, so that they fit a live table's letter
FEW = AtMost(30, "items")
Passages = Annotated[tuple[Annotated[str, ALL], ...], FEW]


@dataclass(frozen=True)
class Shown:
    passages: Passages
