"""The engine's reply to every equally likely roll of a page's examples, to use before Python."""

import json
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from hooks.project import words_of, write
from rulebook.api import Message, handle
from rulebook.stored.reading import write_json
from rulebook.view.roller.outcomes import MOST_OUTCOMES

_files: dict[str, str] = {}


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: Any) -> None:
    language = words_of(config).language
    tables = {
        uid: table
        for uid, example in page.meta["examples"].items()
        if (table := _replies({"language": language, "uid": uid, **example}))
    }
    if tables:
        page.meta["scene"] = f"scenes/{language}/{page.file.src_uri.removesuffix('.md')}.json"
        _files[page.meta["scene"]] = write_json(tables)


def publish(folder: Path) -> None:
    for name, text in _files.items():
        write(folder / name, text)


def _replies(example: Message) -> list[Message] | None:
    """None where they are many, unequally likely or more than a roll: those wait for the engine."""
    _, dice = _roll(example, ())
    if prod(dice) > MOST_OUTCOMES:
        return None
    rolled = [_roll(example, faces) for faces in product(*(range(1, n + 1) for n in dice))]
    if all(used == dice and reply.get("rolls") and not reply["store"] for reply, used in rolled):
        return [reply for reply, _ in rolled]
    return None


def _roll(example: Message, faces: tuple[int, ...]) -> tuple[Message, list[int]]:
    """The reply, and the sides of the dice that it took. Any past the given faces show 1."""
    dice: list[int] = []
    unused = iter(faces)

    def source(sides: int) -> int:
        dice.append(sides)
        return next(unused, 1)

    request = {"ask": "tool", "action": "roll", "stored": {}, **example}
    return json.loads(handle(write_json(request), source)), dice
