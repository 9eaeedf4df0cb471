"""An envelope in a link, where it travels in shorthand."""

from collections.abc import Mapping
from typing import Any

from rulebook.stored.campaign import Table
from rulebook.stored.carriers import link
from rulebook.stored.sending import envelope
from rulebook.stored.sending.envelope import Envelope
from rulebook.stored.sending.shorthand import lengthened, shortened


def as_fragment(sent: Envelope) -> str:
    return link.write(shortened(envelope.as_data(sent)))


def from_data(data: dict[str, Any], kinds: Mapping[str, type[Table]]) -> Envelope:
    return envelope.from_data(lengthened(data, kinds), kinds)
