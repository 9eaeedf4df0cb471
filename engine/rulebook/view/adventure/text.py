"""The adventure as it is stored, and this device's place in it."""

from rulebook.stored.campaign import NOTES, T
from rulebook.stored.journal.commands import WriteCampaignNotes
from rulebook.stored.library import BOOKMARK
from rulebook.systems.prose import Edit
from rulebook.view.adventure import scenes
from rulebook.view.adventure.scenes import Scene
from rulebook.view.call import Call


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


def add(call: Call[T], pasted: str) -> int:
    """Gives the number of the scene that it begins with."""
    NOTES.check(pasted)
    pasted = scenes.tidy(pasted)
    if not pasted.strip():
        return place(call)
    write(call, scenes.with_pasted(call.notes, pasted, call.words("adventure.untitled")))
    first = scenes.of(pasted)[0].text.strip()
    return next((n for n, scene in enumerate(all_scenes(call)) if first in scene.text), 0)
