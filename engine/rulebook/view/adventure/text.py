"""The adventure as it is stored, and this device's place in it."""

from collections.abc import Mapping

from rulebook.errors import RulesError
from rulebook.stored.campaign import NOTES, T
from rulebook.stored.codec import load
from rulebook.stored.journal.commands import WriteCampaignNotes
from rulebook.stored.library import BOOKMARK, PASTES
from rulebook.stored.pastes import Pastes
from rulebook.stored.reading import read_json, write_json
from rulebook.systems.prose import Edit
from rulebook.view import scenes
from rulebook.view.adventure import editions
from rulebook.view.call import Call
from rulebook.view.scenes import Scene


def all_scenes(call: Call[T]) -> tuple[Scene, ...]:
    return scenes.of(call.notes)


def place(call: Call[T]) -> int:
    kept = call.documents.get(BOOKMARK + call.key) or ""
    return max(0, min(int(kept) if kept.isdecimal() else 0, len(all_scenes(call)) - 1))


def turn_to(call: Call[T], index: int) -> None:
    call.documents.put(BOOKMARK + call.key, str(max(0, index)))


def write(call: Call[T], text: str, subject: str = "") -> None:
    NOTES.check(text)
    if text != call.notes:
        call.do(WriteCampaignNotes(Edit.between(call.notes, text)), subject)


def _pastes(call: Call[T]) -> Pastes:
    """With a damaged document every line counts as the GM's own, so none is lost."""
    try:
        return load(Pastes, read_json(call.documents.get(PASTES + call.key) or "{}"))
    except RulesError:
        return Pastes()


def fates(call: Call[T], pasted: str) -> list[editions.Fate]:
    return editions.fates(call.notes, scenes.tidy(pasted), _pastes(call))


def add(call: Call[T], pasted: str, ways: Mapping[int, editions.Way] | None = None) -> int:
    """Gives the number of the scene that it begins with."""
    NOTES.check(pasted)
    if not (found := fates(call, pasted)):
        return place(call)
    if scenes.tidy(pasted) not in call.notes:
        write(
            call, editions.written(call.notes, found, ways or {}, call.words("adventure.untitled"))
        )
    call.documents.put(PASTES + call.key, write_json(editions.remembered(_pastes(call), found)))
    first = (found[0].merged or found[0].pasted.text).strip()[: scenes.PAGE // 2]
    return next((n for n, scene in enumerate(all_scenes(call)) if first in scene.text), 0)
