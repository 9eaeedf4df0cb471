"""Writing one scene. Until Save the words are a draft, so no keystroke rewrites a long text."""

from collections.abc import Callable
from dataclasses import dataclass

import htpy as h
from htpy import Node

from rulebook.errors import RulesError
from rulebook.stored.campaign import NOTES, T
from rulebook.systems.prose import Edit
from rulebook.view import parts, scenes
from rulebook.view.actions import Action, takes
from rulebook.view.adventure import text
from rulebook.view.call import Call
from rulebook.view.fields import Text
from rulebook.view.scenes import mark

_EDITOR = "editor"


@dataclass(frozen=True)
class Writing:
    campaign: str = ""  # empty while the editor is closed
    index: int = 0
    base: str = ""  # the scene as it was when the editor opened; empty for a new one


def _field(writing: Writing) -> Text:
    """It is named after the scene, so that a draft comes back to its own."""
    name, opening = f"scene-{mark(writing.base)}", writing.base.strip("\n")
    return Text(name, "adventure.scene_text", opening, lines=14, wide=True, remembered=False)


def _of(call: Call[T], index: int) -> Writing:
    found = text.all_scenes(call)
    return Writing(call.key, index, found[index].text if 0 <= index < len(found) else "")


def under_way(call: Call[T]) -> Writing | None:
    """What was opened, or else what a page that has since closed left as a draft."""
    if (writing := call.state(Writing)).campaign:
        return writing if writing.campaign == call.key else None
    if call.is_building:
        return None
    left = (_of(call, text.place(call)), _of(call, len(text.all_scenes(call))))
    return next((each for each in left if call.values.get(_field(each).name)), None)


def _close(call: Call[T]) -> None:
    if writing := under_way(call):
        call.fill(_field(writing).name, "")
    call.set_state(Writing())


def _save(call: Call[T]) -> None:
    """What another tab or device has written in the meantime stays."""
    if (writing := under_way(call)) is None:
        raise RulesError("wrong_moment")
    typed, found = scenes.tidy(call[_field(writing)]), text.all_scenes(call)
    NOTES.check(typed)
    was = scenes.of(writing.base)
    alike = [n for n, s in enumerate(found) if was and s.text == writing.base] or [
        n for n, s in enumerate(found) if was and s.title == was[0].title
    ]
    if alike:
        at = min(alike, key=lambda n: abs(n - writing.index))
        edit = Edit.between(writing.base.strip("\n"), typed)
        texts = [scene.text for scene in found]
        own = scenes.joined([edit.made_to(texts[at].strip("\n"), NOTES)])
        texts[at : at + 1] = [own + "\n" * (at + 1 < len(texts))] if own else []
        text.write(call, "\n".join(texts), found[at].title)
    else:
        at = len(found)
        is_untitled = found and typed.strip() and not scenes.of(typed)[0].title
        typed = f"# {call.words('adventure.untitled')}\n\n{typed}" if is_untitled else typed
        text.write(call, scenes.joined([call.notes, typed]))
    text.turn_to(call, at)
    call.fill(_field(writing).name, "")
    call.set_state(Writing())


def _remove(call: Call[T]) -> None:
    if writing := under_way(call):
        call.set_state(writing)
        call.fill(_field(writing).name, "")
    _save(call)


def _insert(call: Call[T], lines: list[str], wanted: int) -> None:
    writing = under_way(call)
    if writing is None or not (line := next((n for n in lines if mark(n) == wanted), "")):
        raise RulesError("gone")
    field = _field(writing)
    call.set_state(writing)
    call.fill(field.name, scenes.joined([call.text(field), line]))


def drawn(call: Call[T], writing: Writing, lines: list[str]) -> Node:
    """`lines` can each be added by a tap."""
    words = call.words
    chips = [parts.button(f"+ {line}", f"insert/{mark(line)}") for line in lines]
    return h.div(".scene-editor", data_show=call.scroll_to == _EDITOR)[
        call.show(_field(writing)),
        parts.buttons(
            parts.button(words("adventure.save"), "save", "primary"),
            parts.button(words("adventure.cancel"), "cancel", "bare"),
            writing.base and parts.button(words("adventure.remove_scene"), "remove_scene", "bare"),
        ),
        parts.note(words("adventure.how_to_write")),
        bool(chips) and h.div(".chips")[chips],
    ]


def actions(lines: Callable[[Call[T]], list[str]] | None) -> dict[str, Action[T]]:
    def write(call: Call[T], index: int) -> None:
        call.set_state(_of(call, index))
        call.scroll_to = _EDITOR

    def insert(call: Call[T], wanted: int) -> None:
        _insert(call, lines(call) if lines else [], wanted)

    return {
        "write": takes(write, int),
        "save": _save,
        "remove_scene": _remove,
        "cancel": _close,
        **({"insert": takes(insert, int)} if lines else {}),
    }
