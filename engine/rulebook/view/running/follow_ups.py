"""State that rides on a follow-up button, since the engine keeps none between requests."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import TypeVar

from htpy import Node

from rulebook.stored.codec import load
from rulebook.stored.reading import read_json, write_json
from rulebook.view import parts

T = TypeVar("T")


def follow_up(caption: str, verb: str, state: object = None, style: str = "") -> Node:
    """A button that works once, so that a double tap can't take the same step twice."""
    if state is not None:
        verb += "/" + urlsafe_b64encode(write_json(state).encode(errors="surrogatepass")).decode()
    return parts.button(caption, verb, style, data_once=True)


def unpack(kind: type[T], packed: str) -> T:
    return load(kind, read_json(urlsafe_b64decode(packed).decode(errors="surrogatepass")))
