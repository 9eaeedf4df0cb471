"""The two things that carry JSON data out of a browser and back: a link and a file."""

import json
from typing import Any

from rulebook.errors import DataError
from rulebook.sharing.carriers import file, link


def read_pasted(text: str) -> dict[str, Any]:
    if file.is_in(text):
        return file.read(text)
    return link.read(text)


def read_picked(content: bytes) -> dict[str, Any]:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise DataError("not_unicode") from None
    # An export comes first, because its notes may hold a link.
    if file.is_in(text) or not link.is_in(text):
        return file.read(text)
    return link.read(text)
