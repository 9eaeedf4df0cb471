"""A record that has come from somebody else, laid out for reading. It knows no game."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

import htpy as h
from htpy import Node

from rulebook.strings import Words
from rulebook.view.table.differences import field_name, in_words


def portrait(words: Words, game: str, record: object) -> Node:
    return h.dl(".portrait")[list(_entries(words, game, record))]


def _entries(words: Words, game: str, holder: object) -> Iterator[Node]:
    fields: dict[str, Any] = {k: v for k, v in vars(holder).items() if k not in ("id", "name")}
    for name, value in sorted(fields.items(), key=lambda pair: type(pair[1]) is not int):
        label = field_name(words, game, name)
        if type(value) is int:
            yield h.div(".figure")[h.dt[label], h.dd[words.number(value)]]
        elif is_dataclass(value):
            yield from _entries(words, game, value)
        elif value:
            items = value if isinstance(value, tuple) else [value]
            texts = (i if type(i) is str else in_words(words, game, i) for i in items)
            yield h.div[h.dt[label], [h.dd[text] for text in texts]]
