"""What a screen has open, from one request to the next: the engine itself keeps nothing.

A screen's state is a frozen dataclass whose fields all have defaults. It travels in one hidden
field under the name of its class, so a widget that several screens share can have its own.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, cast
from zlib import crc32

from markupsafe import Markup

from rulebook.errors import RulesError
from rulebook.stored.codec import load
from rulebook.stored.reading import read_json, write_json

S = TypeVar("S")

FIELD = "screen-state"
_INPUT = Markup(f'<input type="hidden" id="%s-state-%s" name="{FIELD}" value="%s">')

_BRIEF = "~"  # before the name of a state that lasts only while it is shown


class WhileShown:
    """Such a state ends with the first drawing that doesn't pass it to `Call.still_shows`."""


def _name(kind: type) -> str:
    return _BRIEF * issubclass(kind, WhileShown) + kind.__name__


def _by_kind(text: str) -> dict[str, object]:
    try:
        found = read_json(text or "{}")
    except RulesError:
        return {}
    return found if isinstance(found, dict) else {}


@lru_cache(maxsize=32)
def _loaded(kind: Any, text: str) -> object:
    try:
        return load(kind, _by_kind(text).get(_name(kind)))
    except RulesError:
        return kind()


def read(kind: type[S], text: str) -> S:
    """The default, if it is absent, damaged or of another edition's shape."""
    return cast("S", _loaded(cast("Any", kind), text))


def written(state: object, text: str) -> str:
    return write_json({**_by_kind(text), _name(type(state)): state})


def carried(text: str, shown: Iterable[type]) -> str:
    """What is left of it after a drawing."""
    if f'"{_BRIEF}' not in text:
        return text
    names = set(map(_name, shown))
    kept = {n: each for n, each in _by_kind(text).items() if n in names or n[:1] != _BRIEF}
    return write_json(kept) if kept else ""


def hidden_field(uid: str, text: str) -> Markup:
    """Its id follows its value, so the page takes the drawn one even when two taps overlap."""
    return _INPUT % (uid, crc32(text.encode(errors="replace")), text)
