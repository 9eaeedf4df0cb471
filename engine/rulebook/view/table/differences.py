"""How two versions of a record differ, in words."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from enum import Enum
from typing import NamedTuple

from rulebook.stored.campaign import Secret
from rulebook.stored.stamps import Trail, differing_fields
from rulebook.strings import Words, catalogue
from rulebook.view.game import games

LONGEST_TEXT = 160
_NOTHING = "—"
_IDS = ("id", "usual", "raises", "reward", "from_level", "elapsed")  # nothing to a reader


class Line(NamedTuple):
    label: str
    mine: str
    theirs: str


def field_name(words: Words, game: str, field: str) -> str:
    """A stored field is named in `fields.json`, or else among its game's strings."""
    return words.stored(
        f"{'fields' if field in catalogue(words.language, 'fields') else game}.{field}"
    )


def label_of(words: Words, game: str, trail: Trail) -> str:
    """A record's name stands for its list, unless the record itself is what came or went."""
    names: list[str] = []
    for step in trail:
        if isinstance(step, str):
            names.append(field_name(words, game, step))
        elif step.name and step is not trail[-1]:
            names[-1] = step.name
    return " · ".join(names)


def lines(words: Words, game: str, label: str, mine: object, theirs: object) -> Iterator[Line]:
    if is_dataclass(mine) and is_dataclass(theirs) and not _summary(words, game, mine):
        for field in differing_fields(mine, theirs):
            name = " · ".join(filter(None, [label, field_name(words, game, field)]))
            yield from lines(words, game, name, getattr(mine, field), getattr(theirs, field))
    elif type(mine) is type(theirs) is str:
        yield Line(label, *_from_where_they_part(mine, theirs))
    else:
        yield Line(label, in_words(words, game, mine), in_words(words, game, theirs))


def _summary(words: Words, game: str, value: object) -> str:
    if isinstance(value, Secret):
        return words("sending.secret_waits")  # and nothing more of it
    return games()[game].summary(words, value)


def _shortened(text: str) -> str:
    return text[:LONGEST_TEXT] + "…" * (len(text) > LONGEST_TEXT) or _NOTHING


def _from_where_they_part(mine: str, theirs: str) -> tuple[str, str]:
    pairs = enumerate(zip(mine, theirs, strict=False))
    shared = next((index for index, (a, b) in pairs if a != b), min(len(mine), len(theirs)))
    start = shared - 30 if shared > LONGEST_TEXT // 2 else 0
    lead = "…" * bool(start)
    return _shortened(lead + mine[start:]), _shortened(lead + theirs[start:])


def in_words(words: Words, game: str, value: object) -> str:
    if summary := _summary(words, game, value):
        return summary
    match value:
        case bool():
            return words("sending.yes" if value else "sending.no")
        case int():
            return words.number(value)
        case Enum():
            return field_name(words, game, value.value)
        case str():
            return _shortened(value)
        case tuple():
            return _shortened("; ".join(in_words(words, game, item) for item in value))
        case None:
            return _NOTHING
    shown = (v for k, v in vars(value).items() if k not in _IDS and v and not isinstance(v, bool))
    return _shortened(", ".join(in_words(words, game, item) for item in shown))


def _repeats_its_maximum(holder: object, field: str) -> bool:
    return bool(getattr(holder, f"max_{field}", None) == getattr(holder, field))


def brief(words: Words, game: str, record: object) -> str:
    """What a new record holds: every field that is not empty."""

    def said(holder: object) -> Iterator[str]:
        for name, value in vars(holder).items():
            if is_dataclass(value):
                yield from said(value)
            elif value and name not in ("id", "name") and not _repeats_its_maximum(holder, name):
                yield f"{field_name(words, game, name)}: {in_words(words, game, value)}"

    return " · ".join(said(record))
