"""A text file that the reader picks, in whichever encoding their program saved it."""

from base64 import b64decode
from math import inf

import htpy as h
from htpy import Node

from rulebook import libraries
from rulebook.errors import DataError, RulesError
from rulebook.stored.campaign import T
from rulebook.view.call import Call

MAX_MB = 1
_ENCODINGS = ["utf_8", "utf_16", "cp1251"]
# A few Russian words can pass for accented Latin ones, so the Russian site leaves those out.
_ALSO = {"en": ["cp1252"]}


def picker(caption: str) -> Node:
    """Picking a file performs the action `preview`."""
    accept = ".csv,.tsv,.txt,.md,text/csv,text/tab-separated-values,text/plain,text/markdown"
    file = h.input(".unseen", type="file", accept=accept, name="file", data_max_bytes=MAX_MB << 20)
    return h.label(".button")[file, caption]


def picked(call: Call[T]) -> str:
    if "file_size" in call.values:  # the page sends a file past the limit as its size alone
        raise DataError("file_too_large", limit=MAX_MB)
    try:
        content = b64decode(call.values.get("file", ""))
    except ValueError:  # an address can fill any field
        raise RulesError("not_text") from None
    encodings = _ENCODINGS + _ALSO.get(call.words.language, [])
    decode = libraries.load("charset_normalizer").from_bytes
    # Rows and emoji look like noise to it: it would refuse the first, and misread the second.
    readings = decode(content, cp_isolation=encodings, threshold=inf)
    found = min(readings, key=lambda each: each.encoding != "utf_8", default=None)
    if not found or "\0" in str(found):
        raise RulesError("not_text")
    return str(found)
