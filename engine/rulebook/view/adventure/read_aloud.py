"""The quotations that the GM has shown, kept apart so that players never read the adventure."""

from collections.abc import Sequence
from textwrap import shorten

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import T
from rulebook.stored.codec import load
from rulebook.stored.library import READ_ALOUD
from rulebook.stored.passages import ALL, FEW, Shown
from rulebook.stored.reading import read_json, write_json
from rulebook.strings import Words
from rulebook.view.call import Call

_BEGINNING = 120  # characters, for a phone's strip


def shown(call: Call[T]) -> tuple[str, ...]:
    """Newest first. One tap shows a passage again, so a damaged document counts as empty."""
    text = call.documents.get(READ_ALOUD + call.key)
    try:
        return load(Shown, read_json(text)).passages if text else ()
    except RulesError:
        return ()


def _keep(call: Call[T], passages: list[str]) -> None:
    while sum(map(len, passages)) > ALL.limit or len(passages) > FEW.limit:
        passages.pop()
    call.documents.put(READ_ALOUD + call.key, write_json(Shown(tuple(passages))))


def show(call: Call[T], passage: str) -> None:
    ALL.check(passage)
    _keep(call, [passage, *(each for each in shown(call) if each != passage)])


def take_back(call: Call[T], passage: str) -> None:
    _keep(call, [each for each in shown(call) if each != passage])


def take_all_back(call: Call[T]) -> None:
    """Also those that have since been edited, and so have no button of their own."""
    _keep(call, [])


def drawn(words: Words, passages: Sequence[str]) -> Node:
    return (
        bool(passages)
        and h.div(
            ".read-aloud", role="group", tabindex=0, aria_label=words("adventure.read_aloud")
        )[[h.blockquote(".aloud.plate")[h.p(".jotted")[passage]] for passage in passages]]
    )


def in_brief(words: Words, passage: str) -> str:
    beginning = shorten(passage, _BEGINNING, placeholder="…")
    return words("adventure.gm_reads", text=beginning)
