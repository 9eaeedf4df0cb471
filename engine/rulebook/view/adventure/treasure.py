"""The lines of a scene that list treasure."""

import re
from collections.abc import Collection, Sequence

from rulebook.view import scenes
from rulebook.view.scenes import Scene, mark

_CAPTION = rf"(?:[-*+] )?[*_]*{scenes.TREASURE}[*_]*:[*_]*"
_TREASURE = re.compile(rf"{_CAPTION} (\S.*)", re.IGNORECASE)
_LISTED_TREASURE = re.compile(
    rf"^(?:#{{1,6}} ?|[-*+] (?=.*:))?[*_]*({scenes.TREASURE})[*_: ]*\n\n?"
    rf"({scenes.BULLET}.*(?:\n{scenes.BULLET}.*)*)",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_TREASURE = 4_000
_TELLING_LINES = 3
_NEXT = "\r- "  # keeps a list's bullets apart within one line


def in_line(line: str) -> str:
    found = _TREASURE.fullmatch(line.strip()) if len(line) <= _LONGEST_TREASURE else None
    return found[1] if found else ""


def as_sentence(things: str) -> str:
    return things.removeprefix("- ").replace(_NEXT, "; ")


def lines(scene: Scene) -> list[str]:
    """A treasure that is written as a list counts as one line."""

    def joined(found: re.Match[str]) -> str:
        things = (line.partition(" ")[2].strip(" .,;") for line in found[2].split("\n"))
        line = f"{found[1]}: - {_NEXT.join(things)}"
        return line if in_line(line) else found[0]

    return _LISTED_TREASURE.sub(joined, scene.body).split("\n")


def places(texts: Sequence[str]) -> set[int]:
    """Which of these lines are a treasure's, its caption and its bullets included."""
    whole, found = "\n".join(texts), {at for at, line in enumerate(texts) if in_line(line)}
    line = reached = 0
    for listed in _LISTED_TREASURE.finditer(whole):
        line, reached = line + whole.count("\n", reached, listed.start()), listed.start()
        found.update(range(line, line + listed[0].count("\n") + 1))
    return found


def under(title: str, found: Sequence[Scene]) -> list[str]:
    """What there is to give, a treasure to a line, in all the scenes with this heading."""
    own = (lines(scene) for scene in found if scene.title == title)
    return [
        things
        for each in own
        for line, is_prose in zip(each, scenes.unfenced(each), strict=True)
        if is_prose and (things := in_line(line))
    ]


def source(title: str, found: Sequence[Scene], used: Collection[str]) -> str:
    """An id for a scene's loot: checksums of its heading and of its longest lines.

    One that is `used` already stays the scene's, if either its heading or such a line stays.
    """
    own = {line for scene in found if scene.title == title for line in scene.body.split("\n")}
    longest = sorted(own - {""}, key=lambda line: (-len(line), line))
    heading, *marks = (f"{mark(each):x}" for each in (title, *longest))
    headings, known = {f"{mark(scene.title):x}" for scene in found}, [u.split("-") for u in used]
    same = [each for each in known if each[0] == heading]
    renamed = [each for each in known if each[0] not in headings and set(each[1:]) & set(marks)]
    return "-".join([*same, *renamed, [heading, *marks[:_TELLING_LINES]]][0])
