"""The adventure as it is stored, and this device's place in it."""

from collections.abc import Mapping

from rulebook.stored.campaign import NOTES, T
from rulebook.stored.journal.commands import WriteCampaignNotes
from rulebook.stored.library import BOOKMARK
from rulebook.systems.prose import Edit
from rulebook.view import scenes
from rulebook.view.call import Call
from rulebook.view.editions import memory, merging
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


def fates(call: Call[T], pasted: str) -> list[merging.Fate]:
    return merging.fates(call.notes, scenes.tidy(pasted), memory.read(call.documents, call.key))


def add(call: Call[T], pasted: str, ways: Mapping[int, merging.Way] | None = None) -> int:
    """Gives the number of the scene that it begins with."""
    NOTES.check(pasted)
    pastes = memory.read(call.documents, call.key)
    if not (found := merging.fates(call.notes, scenes.tidy(pasted), pastes)):
        return place(call)
    if scenes.tidy(pasted) not in call.notes:
        write(
            call, merging.written(call.notes, found, ways or {}, call.words("adventure.untitled"))
        )
    memory.keep(call.documents, call.key, merging.remembered(pastes, found))
    first = (found[0].merged or found[0].pasted.text).strip()[: scenes.PAGE // 2]
    return next((n for n, scene in enumerate(all_scenes(call)) if first in scene.text), 0)
