"""The two things that carry JSON data out of a browser and back: a link and a file."""

import json
from typing import Any, NamedTuple

from rulebook.errors import DataError
from rulebook.stored.carriers import file, link


class Carried(NamedTuple):
    data: dict[str, Any]
    by_link: bool


def read_pasted(text: str) -> Carried:
    if file.is_in(text):
        return Carried(file.read(text), by_link=False)
    return Carried(link.read(text), by_link=True)


def read_picked(content: bytes) -> Carried:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise DataError("not_unicode") from None
    # An export comes first, because its notes may hold a link.
    if file.is_in(text) or not link.is_in(text):
        return Carried(file.read(text), by_link=False)
    return Carried(link.read(text), by_link=True)
