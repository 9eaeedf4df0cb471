"""An id for each line of loot. It is the same on every device, and outlives a rewording."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from zlib import crc32

from rulebook.systems.ddj.prepared import Given
from rulebook.view import word_forms
from rulebook.view.ddj.things import loot_text, money
from rulebook.view.ddj.things.loot_text import Piece
from rulebook.view.ddj.things.money import NO_METAL

_ALIKE = 0.5
_WORD = re.compile(r"\b(?!the\b|and\b|with\b|для\b)\w{3,}")


def _shared(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(min(len(one), len(other)), 1)


def _likeness(piece: Piece, given: Given) -> float:
    """By their words, or, since one may have been mistyped, by their pairs of letters."""
    if piece.is_plain:
        return 0
    kind = money.kind(given.name)
    if piece.item is None or kind:
        is_money = bool(kind and piece.money)
        return 1 if kind == piece.money else _ALIKE * (is_money and NO_METAL in (kind, piece.money))
    names = piece.item.name.casefold(), given.name.casefold()
    words = _shared(*({word_forms.stem(word) for word in _WORD.findall(name)} for name in names))
    letters = _shared(*({a + b for a, b in pairwise(f" {name} ")} for name in names))
    return words + letters if max(words, letters) >= _ALIKE else 0


def pieces(given: Sequence[Given], source: str, text: str) -> dict[str, Piece]:
    """What was given under words that have since gone passes to the line that is most like it."""
    found, seen, ids = loot_text.read(text), Counter[str](), list[str]()
    for piece in found:
        seen[piece.text] += 1
        ids.append(
            f"{crc32(f'{source} {seen[piece.text]} {piece.text}'.encode(errors='replace')):08x}"
        )
    own = {each.id: each for each in given if each.source == source}
    lost = [each for each in own.values() if each.id not in ids]
    pairs = [
        (_likeness(piece, each), at, each.id) for each in lost for at, piece in enumerate(found)
    ]
    for likeness, at, loot in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness and ids[at] not in own and loot not in ids:
            ids[at] = loot
    return dict(zip(ids, found, strict=True))
