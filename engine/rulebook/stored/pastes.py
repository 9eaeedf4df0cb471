"""The scenes that were pasted on this device, as checksums. They tell an edit from a paste."""

from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost

REMEMBERED = AtMost(2_000, "items")


@dataclass(frozen=True)
class PastedScene:
    heading: str
    lines: str  # with a space between
    over: str  # of the scene that it changed. Where that stands again, the paste was undone


@dataclass(frozen=True)
class Pastes:
    scenes: Annotated[tuple[PastedScene, ...], REMEMBERED] = ()  # the latest first
    # Those from other GMs' links are apart, so that a link drops no line that the reader pasted.
    sent: Annotated[tuple[PastedScene, ...], REMEMBERED] = ()
