"""What a live table's link holds beyond the campaign's name."""

import re
from dataclasses import dataclass
from typing import Annotated

from rulebook.bounds import AtMost
from rulebook.errors import DataError, RulesError
from rulebook.systems.roster import Id

RELAYS = AtMost(3, "relays")
_KEY = re.compile("[0-9a-f]{64}")
# A page on HTTPS can open only wss://, loopback aside.
_RELAY = re.compile(
    r"(wss://[a-z0-9]([a-z0-9.-]*[a-z0-9])?|ws://(127\.0\.0\.1|localhost))(:\d{1,5})?(/[\w./~-]*)?",
    re.ASCII,
)

Relays = Annotated[tuple[Annotated[str, AtMost(200)], ...], RELAYS]


def checked_relay(address: str) -> str:
    if not _RELAY.fullmatch(address):
        raise RulesError("not_a_relay", address=address[:80])
    return address


def relays_in(text: str) -> tuple[str, ...]:
    """As people paste them: in any case, with or without a scheme, between spaces or commas."""

    def meant(word: str) -> str:
        scheme, _, rest = word.rpartition("://")
        host, slash, path = rest.partition("/")
        is_local = host.lower().partition(":")[0] in ("127.0.0.1", "localhost")
        own = {"": "ws" if is_local else "wss", "https": "wss", "http": "ws"}
        return f"{own.get(scheme.lower(), scheme.lower())}://{host.lower()}{slash}{path}".rstrip(
            "/"
        )

    words = re.findall(r"[^\s,;]+", text)
    found = tuple(dict.fromkeys(checked_relay(meant(word)) for word in words))
    RELAYS.check(found)
    return found


@dataclass(frozen=True)
class Address:
    gm: str  # their public key
    password: Id
    relays: Relays  # none means the site's

    def __post_init__(self) -> None:
        if not _KEY.fullmatch(self.gm):
            raise DataError("link_altered")
        for relay in self.relays:
            checked_relay(relay)
