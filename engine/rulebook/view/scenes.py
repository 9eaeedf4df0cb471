"""Cutting a text into scenes. It reads lines only, so a long text costs no Markdown parsing."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

MOST_SCENES = 1_000  # later headings stay inside their scene
PAGE = 8_000  # characters: a longer scene goes on from its next empty line
_LONGEST_TITLE = 100

TREASURE = "(?:treasures?|loot|rewards?|сокровищ[еа]|добыча|наград[аы]|клад)"
BULLET = r"(?:[-*+•–—]|[0-9]{1,2}[.)]) "
_TREASURE_LIST = re.compile(rf"(?:#{{1,6}} ?)?[*_]*{TREASURE}[*_: ]*\n\n?{BULLET}", re.IGNORECASE)
_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")
_HASHES = re.compile(r" {0,3}#{1,6}(?:\s+|(?=[^\W\d_]))(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})\s*")
_NUMBERED = re.compile(
    r"(?i:scene|chapter|part|act|room|сцена|глава|часть|акт|комната) (?:[0-9]+|[IVX]+)"
    r"(?:[.:)]|\s[-–—]|$).*"
)
_CAPITALS = re.compile(r"(?:[0-9]+[.)] )?[^\W\d_]{3}[^\d|:;]*[^\W\d_]")


class Scene(NamedTuple):
    title: str  # empty for what comes before the first heading
    text: str  # as it is stored, with its heading
    body: str
    page: int = 1

    @property
    def heading(self) -> str:
        return self.text.removesuffix(self.body).strip("\n")


def mark(text: str) -> int:
    """A short name for a text, which changes when the text does."""
    return crc32(text.encode(errors="replace"))


def tidy(text: str) -> str:
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text).lstrip("\ufeff").strip("\n")


def unfenced(lines: Sequence[str]) -> Iterator[bool]:
    """For each line, whether it is outside any block of code."""
    fence = ""
    for line in lines:
        found = _FENCE.match(line[:_LONGEST_TITLE])
        yield not (fence or found)
        if found and found[1].startswith(fence):
            fence = "" if fence else found[1]


def _heading(lines: Sequence[str], at: int) -> tuple[str, int]:
    """Its words, and how many lines it takes. Plain text has headings too."""
    line = lines[at].rstrip()
    if found := _HASHES.match(line):
        return found[1], 1
    if not line or len(line) > _LONGEST_TITLE or (at and lines[at - 1].strip()):
        return "", 0
    if line[0].isalnum() and at + 1 < len(lines) and _UNDERLINE.fullmatch(lines[at + 1]):
        return line, 2
    is_one = _NUMBERED.fullmatch(line.strip("*")) or (line.isupper() and _CAPITALS.fullmatch(line))
    return (line, 1) if is_one else ("", 0)


@lru_cache(maxsize=3)
def of(text: str) -> tuple[Scene, ...]:
    """Their texts, joined by line breaks, are the whole text."""
    lines, scenes = text.split("\n"), list[Scene]()
    title, page, start, height, size = "", 1, 0, 0, 0

    def close(end: int) -> None:
        own = lines[start:end]
        scenes.append(Scene(title, "\n".join(own), "\n".join(own[height:]), page))

    for at, is_prose in enumerate(unfenced(lines)):
        words, tall = _heading(lines, at) if is_prose and len(scenes) < MOST_SCENES else ("", 0)
        if tall and size and _TREASURE_LIST.match("\n".join(lines[at : at + 3])):
            tall = 0  # it belongs to the scene above
        is_full = size > (2 * PAGE if lines[at - 1].strip() else PAGE) and lines[at].strip()
        if tall or is_full:
            if size:
                close(at)
                start = at
            title = words.rstrip("# ").strip("*_ ")[:_LONGEST_TITLE] if tall else title
            page, height, size = 1 if tall else page + 1, at - start + tall, 0
        size += len(lines[at].strip())
    if size:
        close(len(lines))
    return tuple(scenes)


def joined(texts: Sequence[str]) -> str:
    """With an empty line between, which a heading of plain text needs."""
    kept = [text for text in texts if text.strip()]
    return "\n".join([*(t if t.endswith("\n") else f"{t}\n" for t in kept[:-1]), *kept[-1:]])


def whole(text: str) -> list[Scene]:
    """With the pages of a long scene together again."""
    found = list[Scene]()
    for scene in of(text):
        if scene.page > 1:
            first = found.pop()
            scene = Scene(first.title, f"{first.text}\n{scene.text}", f"{first.body}\n{scene.text}")
        found.append(scene)
    return found
