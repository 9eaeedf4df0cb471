"""State that rides on a follow-up button, since the engine keeps none between requests."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import TypeVar

from rulebook.stored.codec import load
from rulebook.stored.reading import read_json, write_json

S = TypeVar("S")


def pack(state: object) -> str:
    """A record as one argument of an action."""
    return urlsafe_b64encode(write_json(state).encode(errors="surrogatepass")).decode()


def packed(kind: type[S]) -> Callable[[str], S]:
    """Reads such an argument: `takes(reroll, packed(Check))`."""

    def unpack(text: str) -> S:
        return load(kind, read_json(urlsafe_b64decode(text).decode(errors="surrogatepass")))

    return unpack
