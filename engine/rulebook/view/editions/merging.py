"""Pasting an adventure again. It brings what changed at its source, and edits made here stay."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rulebook.stored.pastes import REMEMBERED, PastedScene, Pastes
from rulebook.view import scenes
from rulebook.view.editions import pairing
from rulebook.view.scenes import Scene

_LATEST = 10  # scenes that were pasted under one heading
_Key = tuple[str, int]  # a line's checksum, and which of those it is in its scene


class Way(StrEnum):
    MERGE = "merge"
    REPLACE = "replace"
    ADD = "add"


class Fate(NamedTuple):
    """What becomes of one pasted scene."""

    pasted: Scene
    at: int | None = None  # the place of the GM's scene that it is an edition of
    own: Scene | None = None
    merged: str = ""
    kept: Sequence[str] = ()  # lines of `own` that no paste brought
    dropped: Sequence[str] = ()  # lines that an earlier paste brought and this one lacks

    @property
    def differs(self) -> bool:
        return self.own is not None and self.own.text.strip() != self.pasted.text.strip()


def checksum(text: str) -> str:
    return f"{scenes.mark(text.strip()):x}"


def _keys(marks: Iterable[str]) -> list[_Key]:
    seen, keys = Counter[str](), []
    for each in marks:
        seen[each] += 1
        keys.append((each, seen[each]))
    return keys


def _marks(scene: Scene) -> list[str]:
    return [checksum(line) for line in scene.body.split("\n") if line.strip()]


def _lines(scene: Scene) -> dict[_Key, str]:
    """Each with the empty lines before it."""
    lines, gap = [], ""
    for line in scene.body.split("\n"):
        if line.strip():
            lines.append(gap + line)
        gap = "" if line.strip() else gap + "\n"
    return dict(zip(_keys(_marks(scene)), lines, strict=True))


def _merged(at: int, own: Scene, new: Scene, heading: str, known: set[_Key]) -> Fate:
    """`known` are the lines as they were pasted before. One that the GM has cut stays out."""
    mine, theirs = _lines(own), _lines(new)
    above, below = defaultdict[_Key, list[str]](list), defaultdict[_Key | None, list[str]](list)
    kept, dropped, waiting = list[str](), list[str](), list[str]()
    place = below[None]
    for key, line in mine.items():
        if key in theirs:
            above[key], waiting, place = waiting, [], below[key]
        elif key in known:  # the GM's next lines follow whatever takes its place
            dropped.append(line.strip())
            place = waiting
        else:
            kept.append(line.strip())
            place.append(line)
    lines = [heading] * bool(heading) + below[None]
    for key, line in theirs.items():
        lines += [*above[key], *[line] * (key in mine or key not in known), *below[key]]
    return Fate(new, at, own, "\n".join([*lines, *waiting]), kept, dropped)


@lru_cache(maxsize=1)
def fates(notes: str, text: str, pastes: Pastes) -> list[Fate]:
    mine, pasted = scenes.whole(notes), scenes.whole(text)
    editions = defaultdict[str, list[PastedScene]](list)
    for each in pastes.scenes:
        editions[each.heading].append(each)

    holders = {line: each for each in pastes.scenes[::-1] for line in each.lines.split()}

    def was_renamed(own: Scene, new: Scene) -> bool:
        return bool(editions[checksum(new.title)]) and not editions[checksum(own.title)]

    def fate(new: Scene, at: int | None) -> Fate:
        if at is None:
            return Fate(new)
        own, marks = mine[at], _marks(mine[at])
        if own.text.strip() == new.text.strip():
            return Fate(new, at, own, own.text)
        standing, lines = checksum(own.text), set(_keys(marks))
        holding = list(dict.fromkeys(holders[line] for line in marks if line in holders))
        named = [*editions[checksum(new.title)][:_LATEST], *editions[checksum(own.title)][:_LATEST]]
        is_common = len(editions[checksum(new.title)]) > _LATEST
        earlier = [*named, *holding] if is_common or not named else named
        bases = (set(_keys(each.lines.split())) for each in earlier if each.over != standing)
        known = min(bases, key=lambda base: len(base ^ lines), default=set[_Key]())
        is_own_title = holding and not editions[checksum(own.title)]
        heading = (own if is_own_title else new).heading if new.title else f"{own.heading}\n"
        return _merged(at, own, new, heading.lstrip("\n"), known)

    pairs = pairing.paired(mine, pasted, was_renamed)
    return [fate(new, pairs.get(index)) for index, new in enumerate(pasted)]


def written(notes: str, found: Sequence[Fate], ways: Mapping[int, Way], untitled: str) -> str:
    """A new scene stands by its neighbours in the pasted text, or else after all that are here."""
    texts = [[scene.text] for scene in scenes.whole(notes)]
    opening = list[str]()
    last, start = opening, len(texts)
    for index, fate in enumerate(found):
        text, way = fate.pasted.text, ways.get(index, Way.MERGE)
        if fate.at is None or fate.own is None:
            last.append(text)
            continue
        start, last = fate.at if last is opening else start, texts[fate.at]
        if way is Way.ADD:
            last.append(text if fate.pasted.title else f"# {untitled}\n\n{text}")
        elif way is Way.REPLACE:
            last[0] = text if fate.pasted.title else f"{fate.own.heading}\n\n{text}".lstrip()
        elif fate.merged.strip() != fate.own.text.strip():
            last[0] = fate.merged
    if opening and start and not found[0].pasted.title:
        opening[0] = f"# {untitled}\n\n{opening[0]}"
    return scenes.joined(
        [text for own in (*texts[:start], opening, *texts[start:]) for text in own]
    )


def remembered(pastes: Pastes, found: Sequence[Fate]) -> Pastes:
    def over(fate: Fate) -> str:
        is_changed = fate.own and fate.merged.strip() != fate.own.text.strip()
        return checksum(fate.own.text) if fate.own and is_changed else ""

    new = [
        PastedScene(checksum(f.pasted.title), " ".join(_marks(f.pasted)), over(f)) for f in found
    ]
    return replace(pastes, scenes=tuple(dict.fromkeys([*new, *pastes.scenes]))[: REMEMBERED.limit])
